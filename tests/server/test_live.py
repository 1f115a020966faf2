"""Live classes on a real server, on loopback."""

import asyncio
import secrets
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.exceptions import HTTPException

from labeltrace.server import live_classes
from labeltrace.server.live_classes import LiveClasses, Update, Vote
from labeltrace.sharing.class_codes import code_of
from tests.browser.harness import CLASSROOM, start_app
from tests.server.live_client import HttpLecturer, HttpPhone


@pytest.fixture(scope="module")
def address():
    with start_app([*CLASSROOM, "--server.baseUrlPath=ml"]) as (url, _):
        yield f"{url}/ml"


def run(work):
    """In another thread, since the browser tests keep an event loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, asyncio.wait_for(work, 120)).result()


def test_a_phone_has_one_vote_until_it_closes_and_all_behind_one_address_get_in(address):
    lecturer = HttpLecturer(address).go("lessons", "lesson=0")
    code = lecturer.start_class()
    phones = [HttpPhone(address, code.lower()) for _ in range(60)]

    async def take_part():
        assert await asyncio.gather(*(phone.join() for phone in phones)) == [200] * 60
        assert await asyncio.gather(*(phone.vote(1, 0) for phone in phones)) == [204] * 60
        assert [await phones[0].vote(1, *each) for each in ([1], [2], [0, 0])] == [204, 400, 400]
        assert lecturer.broadcast() == {"phones": 60, "votes": 60, "needs_view": False}
        lecturer.use("Show the votes")
        assert await phones[1].vote(1, 1) == 409
        tallies = lecturer.reply["view"]["stage"]["prompt"]["poll"]["tallies"]
        assert [each["counts"] for each in tallies] == [[59], [1]]
        lecturer.use("End the class").use("Yes, end it")
        while "is_over" not in await phones[0].next_event():
            pass

    run(take_part())


def test_a_latecomer_is_at_the_present_step_and_nobody_else_steers(address):
    lecturer, other = HttpLecturer(address).go(), HttpLecturer(address).go()
    code = lecturer.start_class()
    lecturer.step_to(3)
    other.start_class()
    other.step_to(5)

    async def come_late():
        assert await HttpPhone(address, "222222").join() == 404
        phone = HttpPhone(address, code)
        await phone.join()
        return await phone.next_event()

    assert run(come_late()) == {"view": lecturer.reply["live"]["view"], "place": {"step": 3}}
    assert lecturer.broadcast(view="0" * 1_000_000)[0] == 413
    assert lecturer.post("live/update", b"{}")[0] == 400


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [("/class", 200, "<form"), ("/k7mq2x", 200, "phone.js"), ("/K7MQ2", 200, "no class's code")],
)
def test_a_code_is_typed_in_the_address_or_in_a_form(address, path, status, words):
    tab = HttpLecturer(address)
    found, page = tab.fetch("GET", path)
    assert (found, words in page.decode()) == (status, True)
    tab.fetch("GET", "/class?code=k7m+q2x")
    assert tab.response.getheader("Location") == "/ml/K7MQ2X"


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal.")
def test_ctrl_c_does_not_wait_for_the_phones():
    async def interrupt(url, server):
        phone = HttpPhone(url, HttpLecturer(url).go().start_class())
        await phone.join()
        server.send_signal(signal.SIGINT)
        return await asyncio.to_thread(server.wait)

    with start_app(CLASSROOM) as started:
        assert run(interrupt(*started)) == 0


def update(secret):
    ballot = {"id": 1, "n_choices": 2, "n_answers": 1}
    return Update(secret=secret, view_id="a", view="", place={}, ballot=ballot)


def test_each_limit_has_a_clear_refusal(monkeypatch):
    monkeypatch.setattr(live_classes, "time", type("Clock", (), {"monotonic": lambda: 0}))
    classes, secret = LiveClasses(), secrets.token_hex(16)
    code = code_of(secret)

    def vote(phone):
        classes.vote(Vote(code=code, phone=f"{phone:032x}", ballot=1, answers=(0,)))

    attempts = [
        (50, "50 updates a second", lambda _: classes.update(update(secret))),
        (19, "20 live classes", lambda _: classes.update(update(secrets.token_hex(16)))),
        (10, "10 votes a second", lambda _: vote(0)),
        (999, "1,000 phones", lambda number: vote(number + 1)),
    ]
    for allowed, words, attempt in attempts:
        for number in range(allowed):
            attempt(number)
        with pytest.raises(HTTPException, match=words):
            attempt(allowed)
    assert (len(classes.votes(secret, 1, False)), classes.votes("0" * 32, 1, False)) == (1_000, [])


def test_a_secret_with_the_same_code_neither_steers_nor_sees(monkeypatch):
    monkeypatch.setattr(live_classes, "code_of", lambda _: "222222")
    classes = LiveClasses()
    classes.update(update("a" * 32))
    classes.vote(Vote(code="222222", phone="c" * 32, ballot=1, answers=(1,)))
    with pytest.raises(HTTPException, match="Another class"):
        classes.update(update("b" * 32))
    assert (classes.votes("b" * 32, 1, True), classes.votes("a" * 32, 1, False)) == ([], [(1,)])
