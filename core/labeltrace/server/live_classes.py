"""Passes a lecturer's view on to the phones of a class, and collects their votes.

The lecturer's browser owns the class and keeps sending it, and a phone sends its vote again when it
reconnects. So nothing here needs to outlast the process.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from hmac import compare_digest
from typing import Annotated, Any

from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from labeltrace.sharing.class_codes import code_of

MOST_CLASSES, MOST_PHONES = 20, 1_000
VOTES_A_SECOND, UPDATES_A_SECOND = 10, 50
_KEPT_BALLOTS = 4
_ABANDONED_SECONDS, _EMPTY_SECONDS = 3 * 3600, 120

Token = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]


class BallotForm(BaseModel):
    id: int
    n_choices: Annotated[int, Field(ge=1, le=5_000)]
    n_answers: Annotated[int, Field(ge=1, le=20)]


class Update(BaseModel):
    secret: Token
    view_id: Annotated[str, Field(max_length=32)]
    view: str | None = None
    """What the phones show, which is not looked into. It is left out once the server has it."""
    place: Annotated[dict[str, Any], Field(max_length=12)]
    ballot: BallotForm | None = None
    is_hidden: bool = False
    """Whether the tab is out of sight. It may be a copy, so it only restores a lost class."""


class Vote(BaseModel):
    code: str
    phone: Token
    ballot: int
    answers: Annotated[tuple[int, ...], Field(max_length=20)]


@dataclass
class _Ballot:
    form: BallotForm
    votes: dict[str, tuple[int, ...]] = field(default_factory=dict)
    is_closed: bool = False


class _RateLimit:
    def __init__(self, most: int, noun: str) -> None:
        self._most, self._noun = most, noun
        self._second = 0
        self._counts: dict[str, int] = {}

    def count(self, sender: str = "") -> None:
        """Refuse a sender that has had its share of this second."""
        if (second := int(time.monotonic())) != self._second:
            self._second, self._counts = second, {}
        self._counts[sender] = self._counts.get(sender, 0) + 1
        if self._counts[sender] > self._most:
            raise HTTPException(429, f"The limit is {self._most} {self._noun} a second.")


class LiveClass:
    def __init__(self, secret: str) -> None:
        self.secret, self.last_heard = secret, time.monotonic()
        self.n_phones, self.is_over = 0, False
        self.ballots: dict[int, _Ballot] = {}
        self._open_ballot: int | None = None
        self._view_id, self._view = "", ""
        self._place: dict[str, Any] = {}
        self._changed = asyncio.Event()
        self._vote_rate = _RateLimit(VOTES_A_SECOND, "votes")
        self._update_rate = _RateLimit(UPDATES_A_SECOND, "updates")

    def update(self, update: Update) -> dict[str, Any]:
        """Take the lecturer's present view, and return the counts for the lecturer's screen."""
        self._update_rate.count()
        self.last_heard = time.monotonic()
        needs_view = update.view is None and update.view_id != self._view_id
        if update.is_hidden and self._view_id:
            needs_view = False
        elif not needs_view:
            self._show(update)
        ballot = update.ballot and self.ballots.get(update.ballot.id)
        votes = len(ballot.votes) if ballot else 0
        return {"phones": self.n_phones, "votes": votes, "needs_view": needs_view}

    def vote(self, vote: Vote) -> None:
        self._vote_rate.count(vote.phone)
        ballot = self.ballots.get(vote.ballot)
        if ballot is None or ballot.is_closed or vote.ballot != self._open_ballot:
            raise HTTPException(409, "That vote has closed.")
        is_complete = len(vote.answers) == ballot.form.n_answers
        if not is_complete or not all(0 <= each < ballot.form.n_choices for each in vote.answers):
            raise HTTPException(400, "That is not one of the choices.")
        if vote.phone not in ballot.votes and len(ballot.votes) >= MOST_PHONES:
            raise HTTPException(429, f"A vote counts up to {MOST_PHONES:,} phones.")
        ballot.votes[vote.phone] = vote.answers

    async def events(self, is_stopping: asyncio.Event) -> AsyncIterator[str]:
        """Yield the present state, and again whenever it changes. A slow phone skips some."""
        self.n_phones += 1
        try:
            sent_view = ""
            while not (self.is_over or is_stopping.is_set()):
                changed = self._changed
                view = self._view if self._view_id != sent_view else '""'
                sent_view = self._view_id
                yield f'data: {{"view":{view},"place":{json.dumps(self._place)}}}\n\n'
                await changed.wait()
            if self.is_over:
                yield 'data: {"is_over":true}\n\n'
        finally:
            self.n_phones -= 1

    def wake_phones(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _show(self, update: Update) -> None:
        self._open_ballot = update.ballot.id if update.ballot else None
        if update.ballot and update.ballot.id not in self.ballots:
            self.ballots[update.ballot.id] = _Ballot(update.ballot)
            for old in list(self.ballots)[:-_KEPT_BALLOTS]:
                del self.ballots[old]
        if (update.view_id, update.place) != (self._view_id, self._place):
            if update.view is not None:
                self._view = json.dumps(update.view)
            self._view_id, self._place = update.view_id, update.place
            self.wake_phones()


class LiveClasses:
    """Workers call `votes` and `end`, from other threads."""

    def __init__(self) -> None:
        self._by_code: dict[str, LiveClass] = {}
        self._is_stopping = asyncio.Event()

    def open(self) -> None:
        self._loop = asyncio.get_running_loop()

    def update(self, update: Update) -> dict[str, Any]:
        code = code_of(update.secret)
        if code not in self._by_code:
            if sum(not each.is_over for each in self._by_code.values()) >= MOST_CLASSES:
                raise HTTPException(429, f"This server holds up to {MOST_CLASSES} live classes.")
            self._by_code[code] = LiveClass(update.secret)
        if (live := self._own(update.secret)) is None:
            raise HTTPException(403, "Another class has this code. End this one, and start again.")
        return live.update(update)

    def vote(self, vote: Vote) -> None:
        self._find(vote.code).vote(vote)

    def join(self, code: str) -> AsyncIterator[str]:
        live = self._find(code)
        if live.n_phones >= MOST_PHONES:
            raise HTTPException(429, f"This class is full: it takes {MOST_PHONES:,} phones.")
        return live.events(self._is_stopping)

    def votes(self, secret: str, ballot_id: int, close: bool) -> list[tuple[int, ...]]:
        """Return a ballot's answers, in an order that says nothing of who gave them."""
        live = self._own(secret)
        if live is None or (ballot := live.ballots.get(ballot_id)) is None:
            return []
        ballot.is_closed |= close
        return sorted(ballot.votes.copy().values())

    def end(self, secret: str) -> None:
        if live := self._own(secret):
            live.is_over = True
            self._loop.call_soon_threadsafe(live.wake_phones)

    def tidy(self) -> None:
        """Drop the classes whose lecturers have gone. The others' phones hear that all is well."""
        for code, live in list(self._by_code.items()):
            limit = _ABANDONED_SECONDS if live.n_phones else _EMPTY_SECONDS
            if time.monotonic() - live.last_heard > limit:
                live.is_over = True
                del self._by_code[code]
            live.wake_phones()

    def stop(self) -> None:
        """End every stream, which the server would otherwise wait for when it shuts down."""
        self._is_stopping.set()
        self.tidy()

    def _find(self, code: str) -> LiveClass:
        if (live := self._by_code.get(code.upper())) is None:
            raise HTTPException(404, "No class has that code just now.")
        return live

    def _own(self, secret: str) -> LiveClass | None:
        live = self._by_code.get(code_of(secret))
        return live if live and compare_digest(live.secret, secret) else None
