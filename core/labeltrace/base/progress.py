"""Lets a caller count the fits that training does, as for a progress bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_listener: ContextVar[Callable[[], object] | None] = ContextVar("listener", default=None)


def report_fit() -> None:
    if listener := _listener.get():
        listener()


@contextmanager
def counting_fits(listener: Callable[[], object]) -> Iterator[None]:
    """Call `listener` at the start of each fit that is made inside this."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)
