"""A lesson's steps as still pictures, and the whole lesson as a deck of slides."""

from collections.abc import Iterator
from dataclasses import replace

from labeltrace.base.errors import InputError
from labeltrace.display.pictures.parts import Options
from labeltrace.display.pictures.picture import text_slide
from labeltrace.sharing.pictures import picture_of
from labeltrace.teaching.lessons.lesson import Lesson, WorkedStep, work_out


def step_picture(step: WorkedStep, options: Options, *, revealed: bool) -> str:
    """Return what the class sees before or after the reveal."""
    view = step.revealed if revealed else step.asked
    if view is None:
        return text_slide(options)
    veiled = step.keeps_veil or (not revealed and step.is_same_replay)
    options = replace(options, veiled=veiled, needs_numbers=not revealed)
    return picture_of(view, options, named=step.has_codes)


def lesson_slides(lesson: Lesson) -> list[str]:
    """Return a slide for each question and each reveal, and one for each turn of a dial."""
    slides: list[str] = []
    for index in range(len(lesson.steps)):
        try:
            slides += _step_slides(lesson, index)
        except InputError as error:
            raise InputError(f"Step {index + 1} cannot be exported. {error}") from error
    return slides


def _step_slides(lesson: Lesson, index: int) -> Iterator[str]:
    title, dial = f"{lesson.title} ({index + 1}/{len(lesson.steps)})", lesson.steps[index].dial
    step = work_out(lesson, index)
    has_reveal = lesson.has_reveal(index)
    if has_reveal or not dial:
        choices = "  /  ".join(step.choices)
        options = Options(title=title, question=step.ask, answer=choices)
        yield step_picture(step, options, revealed=False)
    for position in dial.tour if dial else [None] if has_reveal else []:
        step = work_out(lesson, index, position)
        setting = f", {dial.label} {dial.values[position]}" if dial and position is not None else ""
        options = Options(
            title=title + setting, question=step.ask, answer=step.answer or step.right
        )
        yield step_picture(step, options, revealed=True)
