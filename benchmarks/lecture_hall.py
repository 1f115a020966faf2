"""A hundred users on a new server, over real websockets on loopback. It ends by itself.

python -m benchmarks.lecture_hall [SECONDS]
"""

import asyncio
import sys
from collections import defaultdict
from statistics import median, quantiles
from time import monotonic

import psutil

from benchmarks.report import Report
from benchmarks.students import Student, experiment
from tests.browser.harness import CLASSROOM, start_app

USERS, ARRIVAL_SECONDS, PAUSE_SECONDS, EXPERIMENTERS = 100, 10, 3, 3
LONGEST_SECONDS = 600


class Hall:
    def __init__(self, address: str, server: psutil.Process) -> None:
        self.address, self.server = address, server
        self.times: dict[str, list[float]] = defaultdict(list)
        self.memory: list[float] = []
        self.students = [Student(address, number) for number in range(USERS)]

    async def attend(self, student: Student, delay: float, seconds: float, *, new: bool) -> None:
        """A late answer does not slow the class down: the next change is still due on time."""
        await asyncio.sleep(delay)
        start = monotonic()
        if new:
            await student.arrive()
            self.times["arriving"].append(1000 * (monotonic() - start))
        for turn in range(1, int(seconds / PAUSE_SECONDS) + 1):
            await asyncio.sleep(start + turn * PAUSE_SECONDS - monotonic())
            began, (name, change) = monotonic(), student.change_something()
            await change
            self.times[name].append(1000 * (monotonic() - began))

    async def watch_memory(self, seconds: float) -> None:
        for _ in range(int(seconds)):
            family = [self.server, *self.server.children(recursive=True)]
            self.memory.append(sum(map(_megabytes, family)))
            await asyncio.sleep(1)

    async def lecture(self, seconds: float, *, new: bool) -> list[float]:
        self.times.clear()
        spread = ARRIVAL_SECONDS if new else PAUSE_SECONDS
        start, used = monotonic(), sum(self.server.cpu_times()[:2])
        attending = (
            self.attend(student, spread * number / USERS, seconds, new=new)
            for number, student in enumerate(self.students)
        )
        await asyncio.gather(*attending, self.watch_memory(seconds + spread))
        for name, times in sorted(self.times.items()):
            print(
                f"  {name}: {len(times)}, median {median(times):.0f} ms, worst {max(times):.0f} ms"
            )
        share = (sum(self.server.cpu_times()[:2]) - used) / (monotonic() - start)
        print(f"  The server used {share:.2f} cores.")
        return [time for times in self.times.values() for time in times]


def _megabytes(process: psutil.Process) -> float:
    try:
        return float(process.memory_info().rss / 1e6)
    except psutil.NoSuchProcess:
        return 0


async def measure(hall: Hall, seconds: float, report: Report) -> None:
    times = await hall.lecture(seconds, new=True)
    report.add(f"95% of {len(times):,} responses", [quantiles(times, n=20)[-1]], 500)
    fifth = len(hall.memory) // 5
    middle, last = median(hall.memory[2 * fifth : 3 * fifth]), median(hall.memory[-fifth:])
    report.add_ratio(
        f"Memory, last fifth against middle ({last:.0f}, {middle:.0f} MB)", last / middle, 1.1
    )
    heavy = [asyncio.create_task(experiment(hall.address, seed)) for seed in range(EXPERIMENTERS)]
    times = await hall.lecture(seconds / 5, new=False)
    faults = [repr(task.exception()) for task in heavy if task.done()]
    for task in heavy:
        task.cancel()
    report.add(
        f"95% of {len(times):,}, beside three experiments", [quantiles(times, n=20)[-1]], 1500
    )
    report.add_ratio(
        f"Most memory ({max(hall.memory):.0f} MB), against 1.5 GB", max(hall.memory) / 1500, 1
    )
    faults += [fault for student in hall.students for fault in student.tab.faults]
    print(f"Errors: {len(faults)}", *set(faults))
    report.missed += bool(faults)


def main() -> int:
    seconds = min(float(sys.argv[1]) if sys.argv[1:] else 300, LONGEST_SECONDS)
    report = Report(f"{USERS} users, each changing something every {PAUSE_SECONDS} s")
    with start_app(CLASSROOM) as (address, server):
        asyncio.run(measure(Hall(address, psutil.Process(server.pid)), seconds, report))
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
