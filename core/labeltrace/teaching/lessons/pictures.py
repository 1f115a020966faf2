"""A lesson's steps as still pictures, and the whole lesson as a deck of slides."""

import re
from collections.abc import Iterator
from dataclasses import replace

from labeltrace.base.errors import InputError
from labeltrace.display.pictures.parts import Options
from labeltrace.sharing.pictures import picture_of
from labeltrace.teaching.lessons.lesson import Lesson, WorkedStep, work_out

_CODE = re.compile(r"\b(node|leaf) [01]\b|(?<![\w.,])[01]{2,}(?![\w%]|[.,]\d)", re.IGNORECASE)
"""A node's name in digits, such as "node 1" or "101"."""


def step_picture(step: WorkedStep, options: Options, *, revealed: bool) -> str:
    """Return what the class sees before or after the reveal. Nodes have their codes only if the
    step's words use them."""
    is_question = not revealed and bool(step.answer or step.choices)
    veiled = step.keeps_veil or (is_question and step.is_same_replay)
    named = any(map(_CODE.search, (step.ask, step.answer, *step.choices)))
    options = replace(options, veiled=veiled, needs_numbers=is_question)
    return picture_of(step.revealed if revealed else step.asked, options, named=named)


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
    if step.answer or not dial:
        choices = "  /  ".join(step.choices)
        options = Options(title=title, question=step.ask, answer=choices)
        yield step_picture(step, options, revealed=False)
    for position in dial.tour if dial else [None] if step.answer else []:
        step = work_out(lesson, index, position)
        setting = f", {dial.label} {dial.values[position]}" if dial and position is not None else ""
        options = Options(title=title + setting, question=step.ask, answer=step.answer)
        yield step_picture(step, options, revealed=bool(step.answer))
