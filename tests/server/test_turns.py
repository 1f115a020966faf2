import gc
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from labeltrace import InputError, load_tree, search
from labeltrace.base.caching import SharedCache
from labeltrace.base.checkpoints import checkpoint
from labeltrace.chains.trees.node import Node
from pages.server import jobs, memory, turns


@pytest.fixture(autouse=True)
def short_turns(monkeypatch):
    monkeypatch.setattr(turns, "_TURN_SECONDS", 0.01)
    monkeypatch.setattr(jobs, "GRACE_SECONDS", 0)


def until(is_so):
    for _ in range(3_000):
        if is_so():
            return
        time.sleep(0.01)
    pytest.fail("It never happened")


def forever(_):
    while True:
        checkpoint()
        time.sleep(0.001)


def test_only_one_works_at_a_time_and_none_waits_for_another_to_finish():
    queue, working, crowds, order = turns.Queue(0), set(), [], []

    def work(name):
        with queue.watching(lambda: None), queue.watching(lambda: None):
            while len(set(order)) < 5 or order.count(name) < 10:
                checkpoint()
                working.add(name)
                time.sleep(0.002)
                crowds.append(len(working))
                order.append(name)
                working.remove(name)

    with ThreadPoolExecutor(5) as pool:
        list(pool.map(work, range(5), timeout=30))
    assert (max(crowds), queue.for_turns.places) == (1, [])


def test_large_work_is_done_one_after_another_while_short_work_still_gets_its_turns():
    queue, order, is_short_done = turns.Queue(0, bounds_memory=True), [], threading.Event()

    def large(name):
        with queue.watching(lambda: None):
            while not is_short_done.is_set() or order.count(name) < 10:
                checkpoint("growing large")
                order.append(name)
                time.sleep(0.002)

    with ThreadPoolExecutor(4) as pool:
        running = [pool.submit(large, name) for name in range(4)]
        until(lambda: len(queue.for_memory.places) == 4)
        with queue.watching(lambda: None):
            checkpoint("starting big work")
        is_short_done.set()
        assert [each.result(30) for each in running] == [None] * 4
    assert order == sorted(order, key=order.index)


def test_a_finished_search_frees_its_nodes_without_a_collection():
    gc.collect()
    gc.disable()
    before = sum(type(each) is Node for each in gc.get_objects())
    try:
        search(
            load_tree({"random_chain": {"n_labels": 9, "uncertainty": 1, "seed": 0}}), "exhaustive"
        )
        assert sum(type(each) is Node for each in gc.get_objects()) == before
    finally:
        gc.enable()


def test_light_work_never_queues_behind_heavy_work():
    queue, done = turns.Queue(free_seconds=60), []

    def light():
        with queue.watching(lambda: None):
            checkpoint()
            done.append(len(queue.for_turns.places))

    with queue.watching(lambda: None):
        checkpoint("starting big work")
        thread = threading.Thread(target=light, daemon=True)
        thread.start()
        thread.join(30)
    assert done == [1]


def test_many_who_want_one_value_make_it_once_even_while_they_hold_a_turn():
    cache, queue, made = SharedCache(2), turns.Queue(0), []

    def make():
        made.append(1)
        for _ in range(20):
            checkpoint()
            time.sleep(0.002)
        if len(made) == 1:
            raise InputError("The first one's user has left")
        return "value"

    def ask(_):
        with queue.watching(lambda: None):
            checkpoint()
            try:
                return cache.get("key", make)
            except InputError:
                return "failed"

    with ThreadPoolExecutor(30) as pool:
        answers = list(pool.map(ask, range(30), timeout=60))
    assert (sorted(answers), len(made)) == (["failed"] + ["value"] * 29, 2)


def test_a_cache_drops_the_longest_unused_by_weight():
    cache = SharedCache(10, len)
    for key in ("aaaa", "bbbb", "aaaa", "cccc"):
        cache.get(key, lambda key=key: key)
    assert [key in cache for key in ("aaaa", "bbbb", "cccc")] == [True, False, True]


def test_a_shared_job_runs_until_its_last_user_cancels_or_leaves():
    running, present = jobs.Jobs(), [True]
    first = running.start("same", forever, lambda: True)
    second = running.start("same", forever, lambda: present[0])
    first.cancel()
    time.sleep(0.05)
    assert first.job is second.job
    assert second.job.is_running
    present[0] = False
    until(lambda: not second.job.is_running)
    assert (running.count, second.job.result) == (0, None)


def test_jobs_are_bounded_and_a_fault_is_told():
    running = jobs.Jobs()
    tickets = [running.start(key, forever, lambda: True) for key in range(jobs.MOST_RUNNING)]
    with pytest.raises(InputError, match="its limit"):
        running.start("one more", forever, lambda: True)
    tickets.clear()
    until(lambda: running.count == 0)
    ticket = running.start("bad", lambda _: 1 / 0, lambda: True)
    until(lambda: not ticket.job.is_running)
    assert "division by zero" in ticket.job.fault


def test_all_users_data_share_one_bound_and_what_is_freed_makes_room(monkeypatch):
    monkeypatch.setattr(memory, "LEDGER", memory.Ledger(1, elsewhere=lambda: 100_000))
    first = memory.Held({"X": np.zeros((300, 200), order="F")})
    with pytest.raises(InputError, match=r"no room for 0\.5 MB"):
        memory.Held([b"0" * 500_000])
    del first
    gc.collect()
    assert memory.Held([b"0" * 500_000]).value
