"""Times several jobs in one run."""

import tracemalloc
from collections.abc import Callable, Mapping
from time import perf_counter

from benchmarks.size import IS_TINY


def in_turns(
    jobs: Mapping[str, Callable[[], object]],
    seconds: float = 0,
    rounds: int = 3,
    clock: Callable[[], float] = perf_counter,
) -> dict[str, list[float]]:
    """Milliseconds, after a first round to warm up. The jobs take turns, so that a busy moment
    on the machine slows them alike."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    if IS_TINY:
        seconds, rounds = 0, 1
    else:
        for job in jobs.values():
            job()
    done, deadline = 0, perf_counter() + seconds
    while done < rounds or perf_counter() < deadline:
        for name, job in jobs.items():
            start = clock()
            job()
            times[name].append(1000 * (clock() - start))
        done += 1
    return times


def peak_mb(job: Callable[[], object]) -> float:
    """The most that Python and NumPy held at once."""
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6
