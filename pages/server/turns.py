"""Heavy work takes turns, so that it never uses more than one core for each queue."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition

from labeltrace.base.checkpoints import Doing, is_watched, watched_by

_TURN_SECONDS = 0.5
_PULSE_SECONDS = 0.1


class Queue:
    """Work that has had its turn goes to the back, so a short job never waits out a long one."""

    def __init__(self, free_seconds: float) -> None:
        """Work queues only once it has used `free_seconds` of processor time."""
        self.free_seconds = free_seconds
        self.line: list[_Place] = []
        self.moved = Condition()

    @contextmanager
    def watching(self, pulse: Callable[[], object]) -> Iterator[None]:
        """Queues this thread at its checkpoints. `pulse` is called often, and may raise."""
        if is_watched():  # two places for one thread would wait for each other
            yield
            return
        place = _Place(self, pulse)
        try:
            with watched_by(place.arrive):
                yield
        finally:
            place.leave()


class _Place:
    def __init__(self, queue: Queue, pulse: Callable[[], object]) -> None:
        self._queue, self._pulse = queue, pulse
        self._free_until = time.thread_time() + queue.free_seconds
        self._turn_ends: float | None = None

    def arrive(self, doing: Doing) -> None:
        self._pulse()
        if doing == "waiting":  # perhaps for the very work that is behind it in the line
            self.leave()
        elif self._turn_ends is None:
            if doing == "starting big work" or time.thread_time() >= self._free_until:
                self._wait_for_turn()
        elif time.monotonic() > self._turn_ends:
            self.leave()
            self._wait_for_turn()

    def leave(self) -> None:
        with self._queue.moved:
            if self in self._queue.line:
                self._queue.line.remove(self)
                self._queue.moved.notify_all()
        self._turn_ends = None

    def _wait_for_turn(self) -> None:
        line, moved = self._queue.line, self._queue.moved
        with moved:
            line.append(self)
        while True:
            with moved:
                if moved.wait_for(lambda: line[0] is self, _PULSE_SECONDS):
                    break
            self._pulse()
        self._turn_ends = time.monotonic() + _TURN_SECONDS
