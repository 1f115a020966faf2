"""Lesson files."""

import json
import re
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import parse_versioned, versioned_json
from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.base.numbers import read_probability
from labeltrace.base.phrases import file_stem
from labeltrace.grades.posteriors.editing import with_bar
from labeltrace.scenarios.examples import compare_trees, example_of
from labeltrace.scenarios.fields import Paragraph, Record, Title
from labeltrace.scenarios.grade_scenario import GradeScenario, Posteriors, table_fields
from labeltrace.scenarios.scenario import (
    Scenario,
    changed,
    check_fits_page,
    place_of,
    scenario_from,
)
from labeltrace.sharing.fixed_scenes import board_of
from labeltrace.teaching.lessons.facts import check_placeholders, fill

FORMAT = 1
KIND = "lesson"
LIMIT_MB = 2
MAX_STEPS = 60
MAX_CHOICES = 6
LONGEST_CHOICE = 80
TEXT = "text"
"""The kind of view of a step that has no picture."""
_DIAL = "{dial}"
_CODE = re.compile(r"\b(node|leaf) [01]\b|(?<![\w.,])[01]{2,}(?![\w%]|[.,]\d)", re.IGNORECASE)

Short = Annotated[str, Field(min_length=1, max_length=LONGEST_CHOICE)]


class Dial(Record):
    """Buttons whose value stands in for `{dial}` anywhere in the step."""

    label: Short
    values: Annotated[tuple[Short, ...], Field(min_length=1, max_length=8)]
    start: str = ""
    """One of the values; by default the first."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.start and self.start not in self.values:
            raise InputError(
                f"The dial starts at {quote(self.start)}, which is not among its values."
            )
        return self

    def position(self, chosen: int | None) -> int:
        return self.values.index(self.start or self.values[0]) if chosen is None else chosen

    @property
    def tour(self) -> list[int]:
        """Return the positions in a clicker's order: from the start to the last, then the first."""
        start = self.position(None)
        return [*range(start, len(self.values)), *reversed(range(start))]


class LessonStep(Record):
    ask: Paragraph
    choices: Annotated[tuple[Short, ...], Field(max_length=MAX_CHOICES)] = ()
    right: Paragraph = ""
    answer: Paragraph = ""
    dial: Dial | None = None
    view: dict[str, Any] = Field(default={})
    """Laid over the lesson's view, unless it has a "kind" of its own."""
    then: dict[str, Any] = Field(default={})
    """Laid over that at the reveal."""
    keeps_veil: bool = False
    """The reveal still hides what the searches have not worked out, for a later question."""


class Lesson(Record):
    title: Title
    view: dict[str, Any] = Field(default={})
    steps: Annotated[tuple[LessonStep, ...], Field(min_length=1, max_length=MAX_STEPS)]

    def has_picture(self, index: int) -> bool:
        return _view(self, self.steps[index]).get("kind") != TEXT

    def has_reveal(self, index: int) -> bool:
        """Return whether a step is a question. A picture always has results to reveal."""
        step = self.steps[index]
        return bool(step.answer or step.choices) or self.has_picture(index)


@dataclass(frozen=True)
class WorkedStep:
    """A step with its views set up and its numbers filled in."""

    ask: str
    choices: tuple[str, ...]
    right: str
    answer: str
    asked: Scenario | None
    revealed: Scenario | None
    """Both are None in a step of text alone."""
    keeps_veil: bool

    @property
    def has_codes(self) -> bool:
        """Return whether its words name a node in digits, so that the tree must show those."""
        return any(map(_CODE.search, (self.ask, self.answer, *self.choices)))

    @property
    def is_same_replay(self) -> bool:
        """Whether the reveal is only a later place in the same replay."""
        if not (self.asked and self.revealed):
            return False
        unmoved = self.revealed.model_copy(update=place_of(self.asked))
        return unmoved.written() == self.asked.written()


def read_lesson(content: str | bytes) -> Lesson:
    return checked_lesson(parse_versioned(content, KIND, FORMAT, Lesson))


def checked_lesson(lesson: Lesson) -> Lesson:
    """Return the lesson, having checked all that can be checked without running a search."""
    for number, step in enumerate(lesson.steps, start=1):
        try:
            for position in range(len(step.dial.values) if step.dial else 1):
                dialled, asked, revealed = _set_up(lesson, step, position)
                for text in (dialled.ask, *dialled.choices):
                    check_placeholders(text, asked)
                for text in (dialled.right, dialled.answer):
                    check_placeholders(text, revealed)
        except InputError as error:
            raise InputError(f"Step {number}: {error}") from error
    return lesson


def lesson_json(lesson: Lesson) -> str:
    return versioned_json(KIND, FORMAT, lesson.written())


def lesson_file_name(lesson: Lesson) -> str:
    return f"{file_stem(lesson.title)}.json"


@cache
def built_in_lessons() -> tuple[Lesson, ...]:
    files = sorted((SAMPLE_DIR / "lessons").glob("*.json"))
    return tuple(read_lesson(file.read_bytes()) for file in files)


def standalone_steps(lesson: Lesson) -> tuple[LessonStep, ...]:
    """Return the steps, each with its whole view, so that they can move to another lesson."""
    return tuple(step.model_copy(update={"view": _view(lesson, step)}) for step in lesson.steps)


def step_for_view(scenario: Scenario, ask: str, answer: str) -> LessonStep:
    """Return a step for the view. One that shows the answer is asked from the replay's start."""
    view = {"kind": scenario.KIND, **scenario.written()}
    view.pop("hide_controls", None)
    then: dict[str, Any] = {}
    if _shows_the_answer(scenario):
        then = {name: view.pop(name) for name in ("step", "miss") if name in view}
    step = LessonStep(ask=ask, answer=answer, view=view, then=then)
    work_out(Lesson(title="", steps=(step,)), 0)
    return step


def _shows_the_answer(scenario: Scenario) -> bool:
    if isinstance(scenario, GradeScenario):
        lanes = {lane["name"]: lane["steps"] for lane in board_of(scenario)["lanes"]}
        return scenario.step == "end" or int(scenario.step) >= len(lanes.get(scenario.replay, ()))
    if scenario.miss:
        return True
    traces = compare_trees(scenario, example_of(scenario)).traces
    ends = [
        trace.n_explored if scenario.clock == "nodes" else trace.evaluations for trace in traces
    ]
    return isinstance(scenario.step, str) or scenario.step >= max(ends, default=0)


def work_out(lesson: Lesson, index: int, dial_position: int | None = None) -> WorkedStep:
    step, asked, revealed = _set_up(lesson, lesson.steps[index], dial_position)
    choices = tuple(fill(choice, asked) for choice in step.choices)
    right = fill(step.right, revealed)
    if right and choices and right not in choices:
        raise InputError(f"The right choice works out as {quote(right)}, which is not offered.")
    answer = fill(step.answer, revealed)
    return WorkedStep(
        fill(step.ask, asked), choices, right, answer, asked, revealed, step.keeps_veil
    )


def _view(lesson: Lesson, step: LessonStep) -> dict[str, Any]:
    return step.view if "kind" in step.view else lesson.view | step.view


def _set_up(
    lesson: Lesson, step: LessonStep, position: int | None
) -> tuple[LessonStep, Scenario | None, Scenario | None]:
    step = step.model_copy(update={"view": _view(lesson, step)})
    if step.dial:
        value = json.dumps(step.dial.values[step.dial.position(position)])[1:-1]
        step = LessonStep.model_construct(
            **json.loads(json.dumps(step.model_dump()).replace(_DIAL, value))
        )
    if "kind" not in step.view:
        raise InputError('The view needs a "kind": "tree", "intervals" or "text".')
    if step.view["kind"] == TEXT:
        return step, None, None
    asked = _dragged(scenario_from({"format": 1, **step.view}), step.view.get("drag"))
    # A tree's replay runs to its end; the board has its results at step 0.
    end = 0 if isinstance(asked, GradeScenario) else "end"
    revealed = _dragged(changed(asked, {"step": end, **step.then}), step.then.get("drag"))
    if revealed.KIND != asked.KIND:
        raise InputError('"then" cannot change the kind of view.')
    check_fits_page(asked)
    check_fits_page(revealed)
    return step, asked, revealed


def _dragged(scenario: Scenario, drag: object) -> Scenario:
    """Apply a drag such as `["A", "1", 0.65]` to one bar, with outlines at the old intervals."""
    if drag is None:
        return scenario
    if not (isinstance(scenario, GradeScenario) and isinstance(drag, list) and len(drag) == 3):
        raise InputError('"drag" is a label, a grade and a probability, on a view of intervals.')
    (label, grade, value), table = map(str, drag), scenario.table
    if label not in table.labels or grade not in table.grades:
        raise InputError(f"There is no bar for label {quote(label)} at grade {quote(grade)}.")
    probability = read_probability(value, "The height of a dragged bar")
    moved = with_bar(table, table.labels.index(label), table.grades.index(grade), probability)
    before = Posteriors(**table_fields(table), beta=scenario.beta, budget=scenario.budget)
    trial = scenario.trial and scenario.trial.but(edited=True)
    return changed(scenario, {**table_fields(moved), "before": before.written(), "trial": trial})
