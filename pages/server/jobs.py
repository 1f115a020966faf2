"""Work that goes on while its user looks at other pages, and stops when nobody wants it."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Hashable
from threading import Lock, Thread
from typing import Generic, TypeVar
from weakref import WeakSet

from labeltrace.base.errors import InputError
from pages.server.turns import Queue

Made = TypeVar("Made")

MOST_RUNNING = 6
GRACE_SECONDS = 5.0
"""For a user whose connection has only dropped."""


class _UnwantedError(Exception):
    pass


class Ticket(Generic[Made]):
    """One user's interest in a job. It lapses when it is cancelled or dropped."""

    def __init__(self, job: Job[Made], is_present: Callable[[], bool]) -> None:
        self.job, self._is_present, self._last_seen = job, is_present, time.monotonic()
        job.tickets.add(self)

    def cancel(self) -> None:
        self.job.tickets.discard(self)

    def is_live(self) -> bool:
        if self._is_present():
            self._last_seen = time.monotonic()
            return True
        return time.monotonic() - self._last_seen <= GRACE_SECONDS


class Job(Generic[Made]):
    def __init__(self) -> None:
        self.tickets: WeakSet[Ticket[Made]] = WeakSet()
        self.steps_done, self.is_running = 0, True
        self.result: Made | None = None
        self.fault = ""

    def tell(self, steps_done: int) -> None:
        self.steps_done = steps_done


class Jobs(Generic[Made]):
    """Users who ask under the same key share one job."""

    def __init__(self) -> None:
        self._queue, self._lock = Queue(free_seconds=0), Lock()
        self._running: dict[Hashable, Job[Made]] = {}

    @property
    def count(self) -> int:
        return len(self._running)

    def start(
        self, key: Hashable, work: Callable[[Job[Made]], Made], is_present: Callable[[], bool]
    ) -> Ticket[Made]:
        with self._lock:
            if key in self._running:
                return Ticket(self._running[key], is_present)
            if self.count >= MOST_RUNNING:
                raise InputError(
                    f"The server is running {MOST_RUNNING} experiments, which is its limit. "
                    "Try again when one has finished."
                )
            job = self._running[key] = Job[Made]()
            ticket = Ticket(job, is_present)
        Thread(target=self._run, args=(key, job, work), daemon=True).start()
        return ticket

    def _run(self, key: Hashable, job: Job[Made], work: Callable[[Job[Made]], Made]) -> None:
        try:
            with self._queue.watching(lambda: self._check(key, job)):
                job.result = work(job)
        except _UnwantedError:
            job.fault = "It was stopped, because the connection was lost."
        except InputError as error:
            job.fault = str(error)
        except Exception as error:
            logging.getLogger(__name__).exception("A job failed")
            job.fault = f"It failed: {error}"
        finally:
            with self._lock:
                self._retire(key, job)
            job.is_running = False

    def _check(self, key: Hashable, job: Job[Made]) -> None:
        with self._lock:
            if not any(ticket.is_live() for ticket in job.tickets):
                self._retire(key, job)
                raise _UnwantedError

    def _retire(self, key: Hashable, job: Job[Made]) -> None:
        if self._running.get(key) is job:
            del self._running[key]
