"""Where a class stands in a lesson, and what it is shown there."""

from labeltrace.base.caching import fingerprint
from labeltrace.base.phrases import counted
from labeltrace.scenarios.fields import Count, Record
from labeltrace.screens.common.controls import Button, Tone
from labeltrace.screens.common.view import Group, Prompt
from labeltrace.screens.common.voting import CLICKER
from labeltrace.teaching.lessons.lesson import Lesson, LessonStep, WorkedStep


def choice_keys(step: LessonStep) -> list[str]:
    """Return an id for each of a step's choices, which stays the same if they are reordered."""
    question = (step.ask, step.view, step.then)
    return [fingerprint(repr((question, choice)))[:8] for choice in step.choices]


class Bookmark(Record):
    step: int = 0
    revealed: bool = False
    choice: Count | None = None
    choice_key: str = ""
    """Identifies the choice, since a rebuilt site may have another at its position."""
    dial: Count | None = None
    retraced: bool = False
    """Whether a clicker came here backwards."""

    def lies_in(self, lesson: Lesson) -> bool:
        if self.step >= len(lesson.steps):
            return False
        step = lesson.steps[self.step]
        return self.dial in (None, *range(len(step.dial.values) if step.dial else 0))

    def after(self, action: str, value: object, lesson: Lesson) -> "Bookmark":
        """Return the place after a move, maybe just past the lesson. A clicker turns dials too."""
        step, by_clicker = lesson.steps[self.step], value == CLICKER
        here = self.but(retraced=False)
        turned = self._turn_dial(step, 1 if action == "next" else -1) if by_clicker else None
        match action, value:
            case "next", _ if lesson.has_reveal(self.step) and not self.revealed:
                return here.but(revealed=True)
            case "next", _ if turned is not None:
                return here.but(dial=turned, choice=None)
            case "next", _:
                return Bookmark(step=self.step + 1)
            case "back", _ if turned is not None:
                return self.but(dial=turned, choice=None, retraced=True)
            case "back", _ if self.revealed:
                return Bookmark(step=self.step, retraced=by_clicker)
            case "back", _:
                return end_of_step(lesson, self.step - 1, by_clicker=by_clicker)
            case "choose", int(choice) if choice in range(len(step.choices)):
                return here.but(revealed=True, choice=choice, choice_key=choice_keys(step)[choice])
            case "dial", int(position) if step.dial and position in range(len(step.dial.values)):
                return here.but(dial=position, choice=None)
        return self

    def _turn_dial(self, step: LessonStep, side: int) -> int | None:
        if not step.dial:
            return None
        place = step.dial.tour.index(step.dial.position(self.dial)) + side
        return step.dial.tour[place] if place in range(len(step.dial.values)) else None


def end_of_step(lesson: Lesson, index: int, *, by_clicker: bool) -> Bookmark:
    """Return the place at which going back into a step arrives."""
    if index < 0:
        return Bookmark(step=index)
    step = lesson.steps[index]
    dial = step.dial.tour[-1] if step.dial and by_clicker else None
    return Bookmark(step=index, revealed=lesson.has_reveal(index), dial=dial, retraced=by_clicker)


def lesson_prompt(
    lesson: Lesson,
    worked: WorkedStep,
    at: Bookmark,
    hands: tuple[int, ...],
    *,
    is_first: bool,
    is_last: bool,
) -> Prompt:
    """Return the strip above the player. `is_first` and `is_last` are among the offered lessons."""
    step = lesson.steps[at.step]
    final = at.step == len(lesson.steps) - 1
    asking = not at.revealed and lesson.has_reveal(at.step)
    onward = "Reveal" if asking else "Next lesson" if final else "Next"
    can_go_back = at.revealed or at.step > 0 or not is_first
    moves = [
        *([Button("Explore this view", "explore", look="quiet")] if worked.asked else []),
        Button("Back", "back", enabled=can_go_back),
        Button(onward, "next", look="primary", enabled=asking or not (final and is_last)),
    ]
    groups = [Group("", moves)]
    if step.dial and not asking:
        pressed = step.dial.position(at.dial)
        dial = [
            Button(value, "dial", position, look="pressed" if position == pressed else "")
            for position, value in enumerate(step.dial.values)
        ]
        groups.insert(0, Group(step.dial.label, dial))
    elif worked.choices:
        groups.insert(0, Group("Predict:", _choices(worked, at, choice_keys(step))))
    tone: Tone = ""
    if at.choice is not None and worked.right:
        tone = "right" if worked.choices[at.choice] == worked.right else "wrong"
    remark = {"": "", "right": "Right. ", "wrong": "Not quite. "}[tone]
    tally = ""
    if any(hands) and worked.right in worked.choices:
        right = hands[worked.choices.index(worked.right)]
        tally = f" ({right} of {counted(sum(hands), 'hand')} had it.)"
    return Prompt(
        f"{lesson.title} ({at.step + 1}/{len(lesson.steps)})",
        worked.ask,
        remark + worked.answer + tally if at.revealed else "",
        groups,
        tone,
        veiled=worked.keeps_veil or (asking and worked.is_same_replay),
        walk_to=_walk_to(worked, at),
        retraced=at.retraced,
        hands=list(zip(worked.choices, hands, strict=True)) if asking or any(hands) else [],
    )


def _choices(worked: WorkedStep, at: Bookmark, keys: list[str]) -> list[Button]:
    def look(position: int) -> Tone:
        if not (at.revealed and worked.right):
            return ""
        is_right = worked.choices[position] == worked.right
        return "right" if is_right else "wrong" if position == at.choice else ""

    return [
        Button(choice, "choose", position, item=key, look=look(position), enabled=not at.revealed)
        for position, (choice, key) in enumerate(zip(worked.choices, keys, strict=True))
    ]


def _walk_to(worked: WorkedStep, at: Bookmark) -> int | str:
    """Return the step up to which a clicker plays: the reveal's, if it is in the same replay."""
    is_ahead = not at.revealed and worked.is_same_replay
    return worked.revealed.step if worked.revealed and is_ahead else 0
