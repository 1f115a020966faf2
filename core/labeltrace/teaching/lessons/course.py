"""A lecturer's lessons, which a site lists before the built-in ones."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from labeltrace.teaching.lessons.lesson import Lesson, built_in_lessons

COURSE_SOURCE = "course-"
"""How their ids begin."""
_COURSE: ContextVar[Mapping[str, Lesson] | None] = ContextVar("course", default=None)


@contextmanager
def offering(lessons: Mapping[str, Lesson]) -> Iterator[None]:
    token = _COURSE.set(lessons)
    try:
        yield
    finally:
        _COURSE.reset(token)


def offered_lessons() -> dict[str, Lesson]:
    """Return the lessons by their ids in a link, in teaching order. Built-in ids are numbers."""
    numbered = {str(number): lesson for number, lesson in enumerate(built_in_lessons())}
    return {**(_COURSE.get() or {}), **numbered}
