"""The lessons of a site."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import file_stem
from labeltrace.experiments.models import MODELS
from labeltrace.scenarios.tree_scenario import SampleRow, TreeScenario
from labeltrace.teaching.lessons.course import COURSE_SOURCE
from labeltrace.teaching.lessons.lesson import Lesson, LessonStep, work_out


def lessons_by_id(lessons: Sequence[Lesson]) -> dict[str, Lesson]:
    """Return the lessons by ids made from their titles, so that links survive a rebuild."""
    found: dict[str, Lesson] = {}
    for given in lessons:
        lesson = given.but(title=given.title.strip() or "A lesson")
        if lesson not in found.values():
            stem = COURSE_SOURCE + file_stem(lesson.title)
            ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
            found[next(id_ for id_ in ids if id_ not in found)] = lesson
    return found


def course_json(lessons: dict[str, Lesson]) -> str:
    return json.dumps({id_: lesson.written() for id_, lesson in lessons.items()})


def sample_rows_shown(lessons: Iterable[Lesson]) -> Iterator[SampleRow]:
    """Yield the sample rows that the lessons show. A faulty step raises now, during the build."""
    for lesson in lessons:
        for index, step in enumerate(lesson.steps):
            try:
                yield from _rows_of_step(lesson, index, step)
            except InputError as error:
                raise InputError(f"{quote(lesson.title)}, step {index + 1}: {error}") from error


def _rows_of_step(lesson: Lesson, index: int, step: LessonStep) -> Iterator[SampleRow]:
    for position in range(len(step.dial.values) if step.dial else 1):
        worked = work_out(lesson, index, position)
        for view in (worked.asked, worked.revealed):
            if isinstance(view, TreeScenario) and view.sample:
                yield _checked(view.sample)


def _checked(row: SampleRow) -> SampleRow:
    if row.model != "logistic":
        raise InputError(
            f"A site carries only logistic models, and this is {quote(MODELS[row.model])}. Open "
            "the view's link for a site, under Share, and add that view to the lesson."
        )
    return row
