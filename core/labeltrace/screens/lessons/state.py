"""What the page "Lessons" remembers."""

from typing import Self

from labeltrace.screens.common.screen import State
from labeltrace.screens.lessons.presenting import Bookmark
from labeltrace.teaching.lessons.lesson import Lesson, built_in_lessons


class LessonState(State):
    number: int = 1
    """Of a built-in lesson, from 1."""
    own: Lesson | None = None
    """Shown in its place."""
    at: Bookmark = Bookmark()

    @property
    def lesson(self) -> Lesson:
        return self.own or built_in_lessons()[self.number - 1]

    def neighbour(self, side: int) -> int | None:
        """The built-in lesson before or after this one."""
        number = self.number + side
        return number if not self.own and 1 <= number <= len(built_in_lessons()) else None

    def turned_to(self, step: int) -> Self:
        return self.but(at=Bookmark(step=step))
