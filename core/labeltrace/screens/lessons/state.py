"""What the page "Lessons" remembers."""

from typing import Self

from pydantic import model_validator

from labeltrace.base.errors import InputError
from labeltrace.screens.common.screen import State
from labeltrace.screens.lessons.presenting import Bookmark
from labeltrace.teaching.lessons.course import offered_lessons
from labeltrace.teaching.lessons.lesson import Lesson


class LessonState(State):
    number: int = 1
    """Of a built-in lesson, from 1."""
    course: str = ""
    """The id of a lecturer's lesson, shown in its place on a site that has it."""
    own: Lesson | None = None
    """Shown in place of both."""
    at: Bookmark = Bookmark()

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
        """The id of the offered lesson before or after this one."""
        if self.own:
            return None
        ids = list(offered_lessons())
        place = ids.index(self.id) + side
        return ids[place] if place in range(len(ids)) else None

    @model_validator(mode="after")
    def _check(self) -> Self:
        """A tab may have kept its state from an earlier build of a site."""
        if self.course and not self.own:
            lesson = offered_lessons().get(self.course)
            if lesson is None or not self.at.lies_in(lesson):
                raise InputError("That step is no longer in the course.")
        return self

    def turned_to(self, step: int) -> Self:
        return self.but(at=Bookmark(step=step))
