"""Where a class stands in a lesson, and what it is shown there."""

from labeltrace.scenarios.fields import Count, Record
from labeltrace.scenarios.scenario import place_of
from labeltrace.screens.common.controls import Button, Tone
from labeltrace.screens.common.view import Group, Prompt
from labeltrace.teaching.lessons.lesson import Lesson, WorkedStep


class Bookmark(Record):
    step: int = 0
    revealed: bool = False
    choice: Count | None = None
    dial: Count | None = None

    def lies_in(self, lesson: Lesson) -> bool:
        if self.step >= len(lesson.steps):
            return False
        step = lesson.steps[self.step]
        choices, dials = range(len(step.choices)), range(len(step.dial.values) if step.dial else 0)
        return self.choice in (None, *choices) and self.dial in (None, *dials)

    def after(self, action: str, value: object, lesson: Lesson) -> "Bookmark":
        """Its step may then lie just outside the lesson."""
        step = lesson.steps[self.step]
        match action, value:
            case "next", _ if self.revealed or not step.answer:
                return Bookmark(step=self.step + 1)
            case "next", _:
                return self.but(revealed=True)
            case "back", _ if self.revealed:
                return Bookmark(step=self.step)
            case "back", _:
                earlier = self.step > 0 and bool(lesson.steps[self.step - 1].answer)
                return Bookmark(step=self.step - 1, revealed=earlier)
            case "choose", int(choice) if choice in range(len(step.choices)):
                return self.but(revealed=True, choice=choice)
            case "dial", int(position) if step.dial and position in range(len(step.dial.values)):
                return self.but(dial=position, choice=None)
        return self


def lesson_prompt(
    lesson: Lesson, worked: WorkedStep, at: Bookmark, *, is_first: bool, is_last: bool
) -> Prompt:
    """`is_first` and `is_last` say whether a lesson comes before and after this one."""
    step, final = lesson.steps[at.step], at.step == len(lesson.steps) - 1
    asking = not at.revealed and bool(step.answer)
    onward = "Reveal" if asking else "Next lesson" if final else "Next"
    can_go_back = at.revealed or at.step > 0 or not is_first
    moves = [
        Button("Explore this view", "explore"),
        Button("Back", "back", enabled=can_go_back),
        Button(onward, "next", look="primary", enabled=asking or not (final and is_last)),
    ]
    groups = [Group("", moves)]
    if step.dial and not asking:
        dial = [
            Button(
                value,
                "dial",
                position,
                look="pressed" if position == step.dial.position(at.dial) else "",
            )
            for position, value in enumerate(step.dial.values)
        ]
        groups.insert(0, Group(step.dial.label, dial))
    elif worked.choices:
        groups.insert(0, Group("Predict:", _choices(worked, at)))
    tone: Tone = ""
    if at.choice is not None and worked.right:
        tone = "right" if worked.choices[at.choice] == worked.right else "wrong"
    remark = {"": "", "right": "Right. ", "wrong": "Not quite. "}[tone]
    return Prompt(
        f"{lesson.title} ({at.step + 1}/{len(lesson.steps)})",
        worked.ask,
        remark + worked.answer if at.revealed else "",
        groups,
        tone,
        veiled=asking and _only_moves(worked),
        walk_to=_walk_to(worked, at),
    )


def _choices(worked: WorkedStep, at: Bookmark) -> list[Button]:
    def look(position: int) -> Tone:
        if not (at.revealed and worked.right):
            return ""
        is_right = worked.choices[position] == worked.right
        return "right" if is_right else "wrong" if position == at.choice else ""

    return [
        Button(choice, "choose", position, look=look(position), enabled=not at.revealed)
        for position, choice in enumerate(worked.choices)
    ]


def _walk_to(worked: WorkedStep, at: Bookmark) -> int | str:
    """A clicker walks the replay up to the reveal, unless that shows something else."""
    return worked.revealed.step if not at.revealed and _only_moves(worked) else 0


def _only_moves(worked: WorkedStep) -> bool:
    """Whether the reveal is a later place in the same replay."""
    unmoved = worked.revealed.model_copy(update=place_of(worked.asked))
    return unmoved.written() == worked.asked.written()
