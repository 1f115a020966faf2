"""Lets a caller count the fits of training and the rows of a search, as for a progress bar."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter
from typing import Any

_listener: ContextVar[Callable[[], object] | None] = ContextVar("listener", default=None)
row_listener: ContextVar[Callable[[int, int], object] | None] = ContextVar("rows", default=None)
"""It is told how many more rows are finished, and how many of those are proved optimal."""
_BRIEF_S = 0.25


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


def report_rows(certified: Any = ()) -> None:
    """Report finished rows, with an array that says which are proved. Without any, report that the
    search is still at work."""
    if listener := row_listener.get():
        listener(len(certified), int(certified.sum()) if len(certified) else 0)


@contextmanager
def counting_rows(listener: Callable[[int, int], object]) -> Iterator[None]:
    """Tell `listener` of the rows that are searched inside this."""
    token = row_listener.set(listener)
    try:
        yield
    finally:
        row_listener.reset(token)


def growing_slices(n_rows: int) -> Iterator[slice]:
    """Yield slices of the rows, between which the caller can report or be interrupted. They grow
    while the caller is quick with them, or while that makes it much quicker for each row."""
    start, size, last_pace = 0, 1, math.inf
    while start < n_rows:
        began = perf_counter()
        yield slice(start, min(start + size, n_rows))
        seconds = perf_counter() - began
        start, pace = start + size, seconds / size
        if seconds < _BRIEF_S / 16:
            size *= 16
        elif seconds < _BRIEF_S or pace < 0.75 * last_pace:
            size *= 2
        last_pace = pace
