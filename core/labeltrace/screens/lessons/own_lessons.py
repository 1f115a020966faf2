"""The lessons that a lecturer builds from views, without an editor."""

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import checked_shape
from labeltrace.screens.common.controls import Part, Select
from labeltrace.screens.common.screen import NEW, Context
from labeltrace.screens.common.work import Item
from labeltrace.screens.lessons.state import LessonState
from labeltrace.teaching.lessons.lesson import (
    LONGEST_CHOICE,
    MAX_CHOICES,
    MAX_STEPS,
    TEXT,
    Lesson,
    LessonStep,
    work_out,
)

SCREEN = "lessons"
_FIRST_TITLE = "My lesson"
_FIRST_TEXT = "Your text goes here."


def lesson_in(item: Item) -> Lesson:
    return checked_shape(item.content | {"title": item.name}, Lesson)


def target(context: Context) -> str:
    """Return the id of the lesson to add to: the chosen or last changed, or "" for a new one."""
    own = context.work.items(SCREEN)
    chosen = context.ui.choice("into", [*own, NEW], next(iter(own), NEW))
    return "" if chosen == NEW else chosen


def target_box(context: Context) -> list[Part]:
    titles = {id_: item.name for id_, item in context.work.items(SCREEN).items()}
    if not titles:
        return []
    return [
        Select("Add to", "into", target(context) or NEW, titles | {NEW: "A new lesson"}, local=True)
    ]


def with_steps(state: LessonState, added: Lesson, *, is_new: bool) -> LessonState:
    """Append steps and turn to the first. Steps that were just added are not added again."""
    earlier, steps = state.own.steps if state.own else (), added.steps
    if earlier == steps or (not is_new and earlier[-len(steps) :] == steps):
        return state.turned_to(len(earlier) - len(steps))
    if is_new or not state.own:
        return LessonState(own=added.but(title=added.title or _FIRST_TITLE), work=NEW)
    return _inserted(state, steps, len(earlier))


def with_text_step(state: LessonState) -> LessonState:
    """Add a step of text alone after the present one, and turn to it."""
    if not state.own:
        return state
    step = LessonStep(ask=_FIRST_TEXT, view={"kind": TEXT})
    return _inserted(state, (step,), state.at.step + 1).but(work=state.work or NEW)


def _inserted(state: LessonState, added: tuple[LessonStep, ...], at: int) -> LessonState:
    steps = state.lesson.steps
    if len(steps) + len(added) > MAX_STEPS:
        raise InputError(f"A lesson has up to {MAX_STEPS} steps, and yours has {len(steps)}.")
    return state.but(own=state.lesson.but(steps=(*steps[:at], *added, *steps[at:]))).turned_to(at)


def reworded(state: LessonState, at: object, field: str, text: str) -> LessonState:
    if not state.own or not isinstance(at, int) or at not in range(len(state.own.steps)):
        return state
    steps = list(state.own.steps)
    steps[at] = _edited(steps[at], field, text.strip())
    lesson = state.own.but(steps=tuple(steps))
    work_out(lesson, at)  # which refuses a placeholder that it cannot fill
    return state.but(own=lesson, work=state.work or NEW)


def _edited(step: LessonStep, field: str, text: str) -> LessonStep:
    if field != "choices":
        return step.but(**{field: text})
    choices = tuple(dict.fromkeys(line.strip() for line in text.splitlines() if line.strip()))
    if len(choices) > MAX_CHOICES:
        raise InputError(f"A question has up to {MAX_CHOICES} choices, not {len(choices)}.")
    if too_long := [choice for choice in choices if len(choice) > LONGEST_CHOICE]:
        raise InputError(f"The choice {quote(too_long[0])} has over {LONGEST_CHOICE} characters.")
    is_kept = step.right in choices or (bool(choices) and set(step.choices) <= set(choices))
    return step.but(choices=choices, right=step.right if is_kept else "")


def rearranged(state: LessonState, side: int | None) -> LessonState:
    """Move the present step one place to a `side`, or remove it if that is None."""
    steps, at = list(state.lesson.steps), state.at.step
    step = steps.pop(at)
    if side is not None:
        at = min(max(at + side, 0), len(steps))
        steps.insert(at, step)
    if not state.own or not steps or (side is not None and at == state.at.step):
        return state
    edited = state.but(own=state.own.but(steps=tuple(steps)), work=state.work or NEW)
    return edited.turned_to(min(at, len(steps) - 1))
