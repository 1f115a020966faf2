"""Runs work in worker processes, so that slow work never holds up quick work.

Nobody knows beforehand how long a request will take. So each starts in the quick lane, and moves
to the next lane when its time there is up. If that lane is full, its worker is killed and it starts
again when there is room, which is safe because a request can be repeated.
"""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures.process import BrokenProcessPool
from typing import Generic, TypeVar

import psutil

from labeltrace.base.errors import InputError
from labeltrace.server.processes import Worker

Result = TypeVar("Result")

_CHECK_SECONDS = 0.05
_CLOCK_PER_CPU_SECOND = 6
"""Work that waits, as for a download, also uses its time up, but this many times more slowly."""


class UnwantedError(Exception):
    """Nobody waits for the result any more."""


class SlowWorkAhead(BaseException):
    """Work in the quick lane raises this to move on at once, which spares its worker.

    It is no `Exception`, so that it passes the handlers that turn failures into messages.
    """


class _NextLaneFullError(Exception):
    pass


class Lane:
    def __init__(self, places: int, cpu_seconds: float = math.inf, is_quick: bool = False) -> None:
        self.places = asyncio.Semaphore(places)
        self.cpu_seconds, self.is_quick = cpu_seconds, is_quick


class Pool:
    def __init__(self, n_quick: int, worker_mb: float) -> None:
        """A worker that grows beyond `worker_mb` is killed."""
        self.request_lanes = [Lane(n_quick, 0.25, is_quick=True), Lane(2, 5), Lane(1)]
        self.worker_mb = worker_mb
        self.busy: set[Worker] = set()
        self._n_ready = n_quick + 1
        self._idle: asyncio.LifoQueue[Worker | None] = asyncio.LifoQueue()
        """The last used comes first, since its caches are warmest. None is a start that failed."""
        self._starting: set[asyncio.Task[None]] = set()
        self._outdated: set[Worker] = set()
        self._n_waiting = 0
        self._is_closed = False

    def open(self, set_up: Callable[[], None]) -> None:
        """Start the first workers. Each new worker runs `set_up`."""
        self._set_up = set_up
        self._start_workers()

    async def run(
        self,
        work: Callable[[bool], Result],
        is_wanted: Callable[[], bool],
        lanes: Sequence[Lane] | None = None,
    ) -> Result:
        """Return the result of `work`, which is told whether it is in the quick lane."""
        return await _Run(self, work, is_wanted, lanes or self.request_lanes).result()

    def _start_workers(self) -> None:
        """Start workers in the background, until there are enough to take new work at once."""
        wanted = max(self._n_ready - len(self.busy), self._n_waiting + 1)
        while not self._is_closed and self._idle.qsize() + len(self._starting) < wanted:
            task = asyncio.create_task(self._start_worker())
            self._starting.add(task)
            task.add_done_callback(self._starting.discard)

    def replace_workers(self) -> None:
        """End every worker, and with it all that it has cached. A busy one finishes first."""
        self._outdated = set(self.busy)
        self._kill_idle_workers()
        self._start_workers()

    def _kill_idle_workers(self) -> None:
        while not self._idle.empty():
            if worker := self._idle.get_nowait():
                worker.kill()

    async def close(self) -> None:
        self._is_closed = True
        await asyncio.gather(*self._starting, return_exceptions=True)
        self._kill_idle_workers()
        for worker in self.busy:
            worker.kill()

    async def take(self) -> Worker:
        while True:
            self._n_waiting += 1
            try:
                if self._idle.empty():
                    self._start_workers()
                worker = await self._idle.get()
            finally:
                self._n_waiting -= 1
            if worker is None:
                raise InputError("The server could not start a process for that. Try it again.")
            if worker.is_alive:
                self.busy.add(worker)
                self._start_workers()
                return worker
            worker.kill()

    def give_back(self, worker: Worker, is_fit: bool) -> None:
        self.busy.remove(worker)
        is_fit = is_fit and worker not in self._outdated
        if is_fit and not self._is_closed and self._idle.qsize() <= self._n_ready:
            self._idle.put_nowait(worker)
        else:
            worker.kill()
            self._start_workers()

    async def _start_worker(self) -> None:
        try:
            self._idle.put_nowait(await asyncio.to_thread(Worker, self._set_up))
        except Exception:  # whoever waits must hear of it
            logging.getLogger(__name__).exception("A worker did not start")
            if self._n_waiting > self._idle.qsize():
                self._idle.put_nowait(None)


class _Run(Generic[Result]):
    """One piece of work on its way through the lanes."""

    def __init__(
        self,
        pool: Pool,
        work: Callable[[bool], Result],
        is_wanted: Callable[[], bool],
        lanes: Sequence[Lane],
    ) -> None:
        self._pool, self._work, self._is_wanted = pool, work, is_wanted
        self._lanes = list(lanes)
        """The present one, and those after it."""

    async def result(self) -> Result:
        while True:
            await self._lanes[0].places.acquire()
            try:
                if not self._is_wanted():
                    raise UnwantedError
                return await self._attempt()
            except SlowWorkAhead:
                moves_on = self._lanes[0].is_quick  # unless it has just been moved
            except _NextLaneFullError:
                moves_on = True
            except (BrokenProcessPool, psutil.NoSuchProcess) as error:
                raise InputError(
                    "The process that worked on this has ended, perhaps for lack of memory. "
                    "Nothing was changed. Try it again."
                ) from error
            finally:
                self._lanes[0].places.release()
            if moves_on:
                del self._lanes[0]

    async def _attempt(self) -> Result:
        worker, is_fit = await self._pool.take(), False
        try:
            future = worker.submit(self._work, self._lanes[0].is_quick)
            try:
                await self._watch(worker, future)
            finally:
                future.cancel()  # or asyncio would log the end of a killed worker
            has_died = isinstance(future.exception(), BrokenProcessPool)
            if not has_died and not worker.has_low_priority:
                is_fit = worker.megabytes() < self._pool.worker_mb / 2
            return future.result()
        finally:
            self._pool.give_back(worker, is_fit)

    async def _watch(self, worker: Worker, future: asyncio.Future[Result]) -> None:
        """Wait until the work is done, or raise the reason to kill its worker."""
        start, cpu_start = time.monotonic(), worker.cpu_seconds()
        while not (await asyncio.wait([future], timeout=_CHECK_SECONDS))[0]:
            if worker.megabytes() > self._pool.worker_mb:
                raise InputError(
                    f"That needs more than the {self._pool.worker_mb:,g} MB of memory that this "
                    "server gives one job. Nothing was changed. Try something smaller."
                )
            waited = (time.monotonic() - start) / _CLOCK_PER_CPU_SECOND
            if max(worker.cpu_seconds() - cpu_start, waited) > self._lanes[0].cpu_seconds:
                await self._move_on()
            if self._lanes[0].is_quick:
                continue  # it will end sooner than a new worker could start
            if not self._is_wanted():
                raise UnwantedError
            if len(self._pool.busy) > 1:
                worker.lower_priority()

    async def _move_on(self) -> None:
        if self._lanes[1].places.locked():
            raise _NextLaneFullError
        await self._lanes[1].places.acquire()
        self._lanes.pop(0).places.release()
