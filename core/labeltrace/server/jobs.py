"""Work that goes on while its user looks at other pages, and stops when nobody wants it.

This lives in the main process. Workers call its public methods from other threads.
"""

import asyncio
import logging
import pickle
from dataclasses import dataclass
from functools import partial
from threading import Lock

from labeltrace.base.errors import InputError
from labeltrace.server.pool import Lane, Pool, UnwantedError
from labeltrace.server.presence import Presence

MOST_JOBS, MOST_AT_ONCE = 6, 2


@dataclass
class Job:
    key: str
    steps: int
    steps_done: int | None = None
    """None while it waits for its turn."""
    is_over: bool = False
    fault: str = ""


class Jobs:
    """A tab has one job at a time. Tabs that ask under the same key share it."""

    def __init__(self, pool: Pool, presence: Presence) -> None:
        self._pool, self._presence = pool, presence
        self._loop, self._lanes = asyncio.get_running_loop(), [Lane(MOST_AT_ONCE)]
        self._by_tab: dict[str, Job] = {}
        self._lock = Lock()

    def start(self, tab: str, key: str, steps: int, pickled_work: bytes) -> None:
        with self._lock:
            self._by_tab = {
                other: job
                for other, job in self._by_tab.items()
                if self._presence.is_open(other) and (other != tab or job.key == key)
            }
            unfinished = self._unfinished()
            if key in unfinished:
                self._by_tab[tab] = unfinished[key]
                return
            if len(unfinished) >= MOST_JOBS:
                raise InputError(
                    f"The server has {MOST_JOBS} experiments to run, which is its limit. "
                    "Try again when one has finished."
                )
            job = self._by_tab[tab] = Job(key, steps)
        asyncio.run_coroutine_threadsafe(self._run(job, pickled_work), self._loop)

    def cancel(self, tab: str) -> None:
        with self._lock:
            self._by_tab.pop(tab, None)

    def job_of(self, tab: str) -> Job | None:
        return self._by_tab.get(tab)

    def report(self, key: str, steps_done: int) -> None:
        with self._lock:
            if job := self._unfinished().get(key):
                job.steps_done = steps_done

    def _unfinished(self) -> dict[str, Job]:
        return {job.key: job for job in self._by_tab.values() if not job.is_over}

    def _is_wanted(self, job: Job) -> bool:
        with self._lock:
            return any(
                each is job and self._presence.is_open(tab) for tab, each in self._by_tab.items()
            )

    async def _run(self, job: Job, pickled_work: bytes) -> None:
        try:
            work = partial(_run_pickled, pickled_work)
            await self._pool.run(work, partial(self._is_wanted, job), self._lanes)
        except UnwantedError:
            with self._lock:  # a tab that comes back then starts it again
                self._by_tab = {tab: each for tab, each in self._by_tab.items() if each is not job}
        except InputError as error:
            job.fault = str(error)
        except Exception as error:
            logging.getLogger(__name__).exception("A job failed")
            job.fault = f"labeltrace failed at that ({type(error).__name__})."
        finally:
            job.is_over = True


def _run_pickled(pickled_work: bytes, is_quick: bool) -> None:
    """Run, in one worker, what another pickled. The main process need not import its modules."""
    pickle.loads(pickled_work)()
