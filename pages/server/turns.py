"""Heavy work takes turns, so that it never uses more than one core for each queue."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition

from labeltrace.base.checkpoints import Doing, is_watched, watched_by

_TURN_SECONDS = 0.5
_PULSE_SECONDS = 0.1


class _Line:
    """First come, first served."""

    def __init__(self) -> None:
        self.places: list[object] = []
        self._moved = Condition()

    def wait_until_first(self, place: object, pulse: Callable[[], object]) -> None:
        with self._moved:
            self.places.append(place)
        while True:
            with self._moved:
                if self._moved.wait_for(lambda: self.places[0] is place, _PULSE_SECONDS):
                    return
            pulse()

    def leave(self, place: object) -> None:
        with self._moved:
            if place in self.places:
                self.places.remove(place)
                self._moved.notify_all()


class Queue:
    """Work that has had its turn goes to the back, so a short job never waits out a long one."""

    def __init__(self, free_seconds: float, *, bounds_memory: bool = False) -> None:
        """Work queues only once it has used `free_seconds` of processor time. If the queue
        `bounds_memory`, work that is growing large goes on only when the one before it is over."""
        self.free_seconds = free_seconds
        self.for_turns = _Line()
        self.for_memory = _Line() if bounds_memory else None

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
        for_memory = self._queue.for_memory
        if doing == "waiting":  # perhaps for the very work that is behind it in a line
            self.leave()
        elif doing == "growing large" and for_memory and self not in for_memory.places:
            self._queue.for_turns.leave(self)
            for_memory.wait_until_first(self, self._pulse)
            self._wait_for_turn()
        elif self._turn_ends is None:
            if doing != "working" or time.thread_time() >= self._free_until:
                self._wait_for_turn()
        elif time.monotonic() > self._turn_ends:
            self._queue.for_turns.leave(self)
            self._wait_for_turn()

    def leave(self) -> None:
        for line in filter(None, [self._queue.for_turns, self._queue.for_memory]):
            line.leave(self)
        self._turn_ends = None

    def _wait_for_turn(self) -> None:
        self._queue.for_turns.wait_until_first(self, self._pulse)
        self._turn_ends = time.monotonic() + _TURN_SECONDS
