"""A class on a new server, over HTTP on loopback: its waits, and the server's memory and time.

python -m benchmarks.lecture_hall [page] [class] [time] [hard]
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from statistics import median, quantiles
from threading import Event

import psutil

from benchmarks.report import Report
from benchmarks.size import size
from benchmarks.students import Student, hardest_search
from labeltrace.screens.dispatch import answer
from tests.browser.app_page import AppPage
from tests.browser.harness import CLASSROOM, open_browser, start_app
from tests.screens import tab as local
from tests.server.http_tab import HttpTab

LARGE_CLASS, SMALL_CLASS, HARD_SEARCHES = size((200, 30, 5), (3, 2, 1))
CHANGES, PAUSE_SECONDS, ARRIVAL_SECONDS = size((30, 3, 10), (2, 0.1, 0.1))
_BYTES_TRANSFERRED = "performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)"


class Hall:
    def __init__(self, address: str, server: psutil.Process) -> None:
        self.address, self._server = address, server
        self.faults: list[str] = []
        self.most_megabytes = 0.0
        self._numbers = count()

    def lecture(self, n_students: int) -> list[float]:
        """Return the milliseconds that each response took."""
        with ThreadPoolExecutor(n_students) as threads:
            delays = [ARRIVAL_SECONDS * place / n_students for place in range(n_students)]
            students = [threads.submit(self._attend, next(self._numbers), at) for at in delays]
            while not all(student.done() for student in students):
                self.most_megabytes = max(self.most_megabytes, self._megabytes())
                time.sleep(PAUSE_SECONDS)
        return [wait for student in students for wait in student.result()]

    def search_hard(self, is_over: Event) -> int:
        """Open one hardest search after another, and return how many were answered."""
        tab, answered = HttpTab(self.address, patience_seconds=900), 0
        while not is_over.is_set():
            tab.go("", hardest_search(next(self._numbers)))
            answered += 1
        self.faults += tab.faults
        return answered

    def cpu_seconds(self) -> float:
        return float(sum(sum(process.cpu_times()[:4]) for process in self._processes()))

    def _attend(self, number: int, delay: float) -> list[float]:
        """Return the waits. Each counts from when its change was due, however late that came."""
        student, start = Student(HttpTab(self.address), number), time.monotonic() + delay
        waits = []
        for turn in range(CHANGES + 1):
            due = start + turn * PAUSE_SECONDS
            time.sleep(max(due - time.monotonic(), 0))
            student.next_change()[1]() if turn else student.arrive()
            waits.append(1000 * (time.monotonic() - due))
        self.faults += student.tab.faults
        return waits

    def _processes(self) -> list[psutil.Process]:
        return [self._server, *self._server.children(recursive=True)]

    def _megabytes(self) -> float:
        """Count pages that processes share once, where the system tells which they are."""
        total = 0
        for process in self._processes():
            with suppress(psutil.Error):
                memory = process.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
        return total / 1e6


def percentile_95(waits: list[float]) -> float:
    return quantiles(waits, n=20)[-1]


def measure_first_page(hall: Hall, report: Report) -> None:
    with open_browser() as browser:
        page = AppPage(browser.new_page(), hall.address).page
        kilobytes = page.evaluate(_BYTES_TRANSFERRED) / 1000
    report.add_ratio(f"A student's first page: {kilobytes:.0f} of 300 KB", kilobytes / 300, 1)


def measure_large_class(hall: Hall, report: Report) -> None:
    waits = hall.lecture(LARGE_CLASS)
    name = f"{LARGE_CLASS} users: 95% of {len(waits):,} responses (median {median(waits):.0f} ms)"
    report.add(name, [percentile_95(waits)], 500)
    megabytes = hall.most_megabytes
    report.add_ratio(f"Most memory ({megabytes:.0f} MB), against 1.5 GB", megabytes / 1500, 1)


def measure_hard_searches(hall: Hall, report: Report) -> None:
    alone, is_over = percentile_95(hall.lecture(SMALL_CLASS)), Event()
    with ThreadPoolExecutor(HARD_SEARCHES) as threads:
        searchers = [threads.submit(hall.search_hard, is_over) for _ in range(HARD_SEARCHES)]
        try:
            beside = percentile_95(hall.lecture(SMALL_CLASS))
        finally:
            is_over.set()
    name = f"{SMALL_CLASS} users beside hard searches: 95% in {beside:.0f} ms, against {alone:.0f}"
    report.add_ratio(name, beside / alone, 2)
    answered = sum(searcher.result() for searcher in searchers)
    print(f"  {answered} hard searches were answered. Most memory: {hall.most_megabytes:.0f} MB.")


def measure_overhead(hall: Hall, report: Report) -> None:
    """Make the same changes on the server and, in this process, through `answer` alone."""
    in_answer = [0.0]

    def timed_answer(*arguments: object) -> object:
        start = time.process_time()
        reply = answer.answer(*arguments)  # type: ignore[arg-type]
        in_answer[0] += time.process_time() - start
        return reply

    vars(local)["answer"] = timed_answer
    on_server, n_changes = 0.0, 5 * CHANGES
    for number in range(10**6, 10**6 + 10):
        if number == 10**6 + 2:  # the first two only warm this process up
            on_server = in_answer[0] = 0.0
        before = hall.cpu_seconds()
        for tab in (HttpTab(hall.address), local.Tab()):
            student = Student(tab, number)
            student.arrive()
            for _ in range(n_changes):
                student.next_change()[1]()
            if isinstance(tab, HttpTab):
                on_server += hall.cpu_seconds() - before
    each, alone = (1000 * seconds / (8 * n_changes) for seconds in (on_server, in_answer[0]))
    name = f"Processor time for a change: {each:.1f} ms, against {alone:.1f} in answer"
    report.add_ratio(name, each / alone, 1.3)


def main(*names: str) -> int:
    report = Report(f"Each user changes something every {PAUSE_SECONDS} s")
    with start_app(CLASSROOM) as (address, server):
        hall = Hall(address, psutil.Process(server.pid))
        HttpTab(address).go()
        time.sleep(ARRIVAL_SECONDS)  # the class takes out its phones
        measures = {
            "page": measure_first_page,
            "class": measure_large_class,
            "time": measure_overhead,
            "hard": measure_hard_searches,
        }
        for name in names or measures:
            measures[name](hall, report)
    if hall.faults:
        raise RuntimeError(f"{len(hall.faults)} errors: {set(hall.faults)}")
    return report.missed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
