"""Times a search of many rows, which may take microseconds or minutes."""

import os
import time
from collections.abc import Callable

from labeltrace.chains.batch.answers import Answers

# A thread's own time leaves out what other workers do. On Windows it ticks too slowly.
_clock = time.perf_counter if os.name == "nt" else time.thread_time
_TOO_SHORT_TO_TRUST, _LONGEST_PIECE = 0.01, 0.1


def best_seconds(work: Callable[[], object]) -> float:
    """Return the shortest time of three runs."""
    times = []
    for _ in range(3):
        start = _clock()
        work()
        times.append(_clock() - start)
    return min(times)


def timed_search(search: Callable[[slice], Answers], n_rows: int) -> tuple[Answers, float]:
    """Search the rows in batches, between which it can be stopped. Return answers and seconds."""
    pieces, seconds, first, size = [], 0.0, 0, 4
    while first < n_rows:
        start = _clock()
        pieces.append(search(slice(first, first + size)))
        taken = _clock() - start
        seconds, first = seconds + taken, first + size
        size *= 4 if taken < _LONGEST_PIECE / 4 else 1
    if seconds < _TOO_SHORT_TO_TRUST:
        seconds = best_seconds(lambda: search(slice(None)))
    return Answers.joined(pieces), seconds
