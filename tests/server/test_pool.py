"""The lanes, with work that ends when a file appears, so that nothing here is timed."""

import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from labeltrace.base.errors import InputError
from labeltrace.server.pool import Lane, Pool, SlowWorkAhead


def wait_for(path, is_quick):
    while not path.exists():
        time.sleep(0.01)
    return path.name


def grow(is_quick):
    held = b"1" * 500_000_000
    time.sleep(60)
    return len(held)


def ask_for_time(is_quick):
    if is_quick:
        raise SlowWorkAhead
    return os.getpid()


def process_id(is_quick):
    return os.getpid()


@pytest.fixture
def with_pool(monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ.copy())

    async def opened(use):
        pool = Pool(n_quick=1, worker_mb=450)
        pool.request_lanes = [Lane(1, 0.05, is_quick=True), Lane(1)]
        pool.open(time.time)
        try:
            async with asyncio.timeout(120):
                return await use(partial(pool.run, is_wanted=lambda: True))
        finally:
            await pool.close()

    # In another thread, since the browser tests keep an event loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        yield lambda use: thread.submit(asyncio.run, opened(use)).result()


def test_quick_work_passes_more_slow_work_than_there_are_places(with_pool, tmp_path):
    async def use(run):
        slow = asyncio.gather(*(run(partial(wait_for, tmp_path / name)) for name in "abc"))
        await asyncio.sleep(0)
        assert await run(str) in ("True", "False")
        assert not slow.done()
        for name in "abc":
            (tmp_path / name).touch()
        return await slow

    assert with_pool(use) == ["a", "b", "c"]


def test_work_that_outgrows_the_limit_is_stopped_and_the_next_is_served(with_pool):
    async def use(run):
        with pytest.raises(InputError, match="450 MB"):
            await run(grow)
        return await run(process_id)

    assert with_pool(use) != os.getpid()


def test_work_that_asks_for_time_is_run_again_outside_the_quick_lane(with_pool):
    async def use(run):
        return await run(ask_for_time)

    assert with_pool(use) != os.getpid()


def test_a_worker_that_cannot_start_is_an_error_and_no_endless_wait(with_pool, monkeypatch):
    def refuse(set_up):
        raise OSError("no memory")

    async def use(run):
        with pytest.raises(InputError) as refusal:
            await run(process_id)
        return str(refusal.value)

    monkeypatch.setattr("labeltrace.server.pool.Worker", refuse)
    assert "could not start" in with_pool(use)
