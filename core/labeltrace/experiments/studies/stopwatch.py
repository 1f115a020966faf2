"""Times a search of many rows, which may take microseconds or minutes."""

import os
import time
from collections.abc import Callable

from labeltrace.chains.batch.answers import Answers

# A thread's own time leaves out what other workers do. On Windows it ticks too slowly.
_clock = time.perf_counter if os.name == "nt" else time.thread_time
_TOO_SHORT_TO_TRUST = 0.01


def best_seconds(work: Callable[[], object]) -> float:
    """Return the shortest time of three runs."""
    times = []
    for _ in range(3):
        start = _clock()
        work()
        times.append(_clock() - start)
    return min(times)


def timed_search(search: Callable[[], Answers]) -> tuple[Answers, float]:
    """Return the search's answers and its seconds. A very quick one is timed again."""
    start = _clock()
    answers = search()
    seconds = _clock() - start
    return answers, best_seconds(search) if seconds < _TOO_SHORT_TO_TRUST else seconds
