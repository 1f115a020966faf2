"""Long loops pause here, so that whoever started them can make them wait, or stop them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

Doing = Literal["working", "starting big work", "growing large", "waiting"]
Watcher = Callable[[Doing], None]
"""It may block, and stops the work by raising."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def checkpoint(doing: Doing = "working") -> None:
    if watcher := _watcher.get():
        watcher(doing)


def is_watched() -> bool:
    return _watcher.get() is not None


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """For work in this thread."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
