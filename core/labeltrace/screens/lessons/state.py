"""What the page "Lessons" remembers."""

from typing import Self

from pydantic import Field, model_validator

from labeltrace.base.caching import fingerprint
from labeltrace.base.errors import InputError
from labeltrace.scenarios.fields import Count
from labeltrace.screens.common.screen import State
from labeltrace.screens.lessons.presenting import Bookmark, choice_keys
from labeltrace.teaching.lessons.course import offered_lessons
from labeltrace.teaching.lessons.lesson import MAX_STEPS, Lesson


class LessonState(State):
    number: int = 1
    """The number of the built-in lesson that is shown."""
    course: str = ""
    """The id of a lecturer's lesson, shown in its place on a site that has it."""
    own: Lesson | None = None
    """Shown in place of both."""
    at: Bookmark = Bookmark()
    hands: dict[str, tuple[Count, ...]] = Field(default={})
    """The hands that went up for each choice, by question."""

    @classmethod
    def of(cls, id_: str) -> Self:
        return cls(number=int(id_)) if id_.isdecimal() else cls(course=id_)

    @property
    def id(self) -> str:
        return self.course or str(self.number)

    @property
    def lesson(self) -> Lesson:
        return self.own or offered_lessons()[self.id]

    def neighbour(self, side: int) -> str | None:
        """Return the id of the offered lesson before (-1) or after (+1) this one, if any."""
        if self.own:
            return None
        ids = list(offered_lessons())
        place = ids.index(self.id) + side
        return ids[place] if place in range(len(ids)) else None

    @model_validator(mode="after")
    def _check(self) -> Self:
        """Refuse a step that the course lacks, as in a state from an earlier build of a site."""
        if self.course and not self.own:
            lesson = offered_lessons().get(self.course)
            if lesson is None or not self.at.lies_in(lesson):
                raise InputError("That step is no longer in the course.")
        return self

    @property
    def choice(self) -> int | None:
        """The position that the user's choice has now, or None if the step no longer offers it."""
        at = self.at
        keys = choice_keys(self.lesson.steps[at.step])
        if at.choice is None:
            return None
        if at.choice_key:
            return keys.index(at.choice_key) if at.choice_key in keys else None
        # Some states and links have only the position, and a site's lesson may have changed since.
        may_have_changed = self.course and not self.own
        return None if may_have_changed or at.choice >= len(keys) else at.choice

    def turned_to(self, step: int) -> Self:
        return self.but(at=Bookmark(step=step))

    @property
    def tally(self) -> tuple[int, ...]:
        """The count of hands for each choice at this step."""
        return self.hands.get(self._question, (0,) * len(self.lesson.steps[self.at.step].choices))

    def with_tally(self, counts: tuple[int, ...]) -> Self:
        if len(counts) != len(self.tally):
            return self
        others = [each for each in self.hands.items() if each[0] != self._question]
        return self.but(hands=dict(others[-MAX_STEPS:]) | {self._question: counts})

    @property
    def _question(self) -> str:
        step = self.lesson.steps[self.at.step]
        return fingerprint(repr((step.ask, step.choices)))
