"""What the server keeps between requests, and for how long."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from starlette.exceptions import HTTPException
from starlette.requests import Request

from labeltrace.base.errors import InputError
from labeltrace.server import presence
from labeltrace.server.body_limits import BodyLimits
from labeltrace.server.store import Store
from labeltrace.server.tab_memory import StoredMemory


@pytest.mark.parametrize("seed", range(5))
def test_the_store_stays_in_bounds_and_no_tab_loses_a_file_to_another(seed):
    rng, store = Random(seed), Store(total_mb=0.008)
    kept = store.write_file("lecturer", b"marks")
    files, values = set(), set()
    for _ in range(400):
        tab, content = str(rng.randrange(9)), rng.randbytes(rng.randrange(700))
        try:
            files.add((tab, store.write_file(tab, content)))
        except InputError:
            store.forget(tab)
        store.put(tab, key := str(rng.randrange(5)), content)
        values.add((tab, key))
        assert store.get(tab, key) == content
        held = [store.read_file(*each) for each in files] + [store.get(*each) for each in values]
        assert sum(map(len, filter(None, held))) <= 8_000
    assert (store.read_file("lecturer", kept), store.read_file("0", kept)) == (b"marks", None)


def test_a_value_is_made_once_for_all_workers_and_no_other_tab_finds_it():
    store, made = Store(), []
    for _ in range(2):
        assert StoredMemory(store, "a").cached(("fit", 1), lambda: made.append(1) or [7]) == [7]
    assert (made, StoredMemory(store, "b").find(("fit", 1))) == ([1], None)


@pytest.mark.parametrize(
    ("is_closing", "seconds", "is_open", "has_file"),
    [
        (True, 2, True, True),
        (True, 60, False, True),
        (True, 130, False, False),
        (False, 100, True, True),
        (False, 3_000, False, True),
        (False, 4_000, False, False),
    ],
)
def test_files_outlast_a_reload_or_a_nap_but_not_the_tab(
    is_closing, seconds, is_open, has_file, monkeypatch
):
    store, clock = Store(), [0]
    monkeypatch.setattr(presence, "time", type("Clock", (), {"monotonic": lambda: clock[0]}))
    tabs, id_ = presence.Presence(store, silent_hours=1), store.write_file("a", b"1")
    tabs.see("a", is_closing)
    clock[0] = seconds
    tabs.forget_those_gone()
    assert (tabs.is_open("a"), store.has_file("a", id_)) == (is_open, has_file)


@pytest.mark.parametrize(("file_mb", "total_mb", "status"), [(1, 9, 413), (9, 1, 507)])
def test_a_body_of_unstated_length_is_stopped_as_it_arrives(file_mb, total_mb, status):
    sent = []

    async def receive():
        sent.append(100_000)
        return {"type": "http.request", "body": b"0" * 100_000, "more_body": True}

    async def app(scope, receive, send):
        await Request(scope, receive).body()

    limited = BodyLimits(app, {"/up": file_mb}, total_mb)
    scope = {"type": "http", "method": "POST", "path": "/up", "headers": []}
    for attempt in (1, 2):  # the first must give its room back
        # In another thread, since the browser tests keep an event loop running in this one.
        with pytest.raises(HTTPException) as refusal, ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, limited(scope, receive, None)).result()
        assert (refusal.value.status_code, sum(sent)) == (status, attempt * 1_100_000)
