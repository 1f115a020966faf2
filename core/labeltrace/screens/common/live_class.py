"""The lecturer's side of a live class: its secret, its open vote, and the record of closed ones.

The tab keeps the first two and My work the record, so a restart of the server loses none of them.
"""

import secrets
from collections import Counter
from typing import Annotated, Protocol

from pydantic import Field

from labeltrace.base.errors import InputError
from labeltrace.base.files import checked_shape, parse_versioned, versioned_json
from labeltrace.scenarios.fields import Count, Record
from labeltrace.screens.common.history import Storage
from labeltrace.screens.common.work import ItemDraft, Work
from labeltrace.sharing.class_codes import code_of

SCREEN = "live"
FORMAT, KIND = 1, "live-class"
MOST_ROUNDS = 3
_KEY = "tab/live-class"

Answers = list[tuple[int, ...]]
"""Each phone's choices: one, or else one for each thing that is rated."""


class BallotBox(Protocol):
    def votes(self, secret: str, ballot_id: int, close: bool) -> Answers: ...

    def end(self, secret: str) -> None: ...


class Question(Record):
    key: str
    """Tells it from every other question of the class."""
    text: str
    about: str = ""
    """The lesson or the tree, for the record."""
    choices: Annotated[tuple[str, ...], Field(min_length=1)]
    right: tuple[Count, ...] = ()
    things: tuple[str, ...] = ()
    """If there are any, each gets one of the choices."""
    rounds: tuple[tuple[Count, ...], ...] = ()
    """For each closed vote, the count of each choice, thing by thing."""


class ClassRecord(Record):
    questions: tuple[Question, ...]


class _Session(Record):
    secret: str
    work: str = ""
    ballot_id: int = 0
    asked: Question | None = None
    """The question whose vote is open."""
    shown: str = ""
    """The key of the question whose tally the lecturer has asked for."""


class LiveClass:
    def __init__(self, storage: Storage, work: Work, box: BallotBox | None) -> None:
        """Only a classroom's server has a ballot box."""
        self._storage, self._work, self._box = storage, work, box
        self._was_asked = False
        text = storage.get(_KEY) if box else None
        self._session = parse_versioned(text, KIND, FORMAT, _Session) if text else None

    @property
    def is_possible(self) -> bool:
        return self._box is not None

    @property
    def is_on(self) -> bool:
        return self._session is not None

    @property
    def secret(self) -> str:
        return self._present.secret

    @property
    def code(self) -> str:
        return code_of(self.secret)

    @property
    def ballot_id(self) -> int:
        """The number of the latest vote."""
        return self._present.ballot_id

    @property
    def open_question(self) -> Question | None:
        return self._session.asked if self._session else None

    def start(self) -> None:
        if self.is_possible and not self.is_on:
            self._save(_Session(secret=secrets.token_hex(16)))

    def end(self) -> None:
        if self._session and self._box:
            self.close()
            self._box.end(self.secret)
            self._session = None
            del self._storage[_KEY]

    def ask(self, question: Question, takes_votes: bool) -> Question:
        """Return the question that a view shows, with its closed votes. Open its first vote."""
        self._was_asked = True
        if self.open_question and self.open_question.key == question.key:
            self._save(self._present.but(asked=question))  # its right choice may have been edited
        else:
            self.close()
        if not takes_votes:
            self.close()
        earlier = self.recorded(question.key)
        if takes_votes and not self.open_question and (not earlier or question.things):
            self.open(question)
        return question.but(rounds=earlier.rounds) if earlier else question

    def show_tally(self, key: str) -> None:
        self.close()
        self._save(self._present.but(shown=key))

    def shows_tally(self, key: str) -> bool:
        """Return whether the tally is on screen. During a second vote it would sway the class."""
        return self._present.shown == key and not self.open_question

    def open(self, question: Question) -> None:
        self._save(
            self._present.but(asked=question.but(rounds=()), ballot_id=self.ballot_id + 1, shown="")
        )

    def answers(self, close: bool = False) -> Answers:
        """Return the answers to the open vote so far."""
        if not (self._box and self.open_question):
            return []
        return self._box.votes(self.secret, self.ballot_id, close)

    def close(self) -> None:
        """Close the open vote, and record it if anyone took part."""
        if question := self.open_question:
            if answers := self.answers(close=True):
                self._record(question, counts_of(answers, len(question.choices)))
            self._save(self._present.but(asked=None))

    def close_unless_shown(self) -> None:
        """Close a vote whose question the view of this request did not ask."""
        if not self._was_asked:
            self.close()

    def recorded(self, key: str) -> Question | None:
        return next((each for each in self._questions() if each.key == key), None)

    @property
    def _present(self) -> _Session:
        if self._session is None:
            raise InputError("That needs a live class. Start one first.")
        return self._session

    def _questions(self) -> tuple[Question, ...]:
        item = self._work.items(SCREEN).get(self._present.work)
        return checked_shape(item.content, ClassRecord).questions if item else ()

    def _record(self, question: Question, counts: tuple[int, ...]) -> None:
        questions = {each.key: each for each in self._questions()}
        earlier = questions.get(question.key, question)
        questions[question.key] = question.but(rounds=(*earlier.rounds, counts))
        content = ClassRecord(questions=tuple(questions.values())).written()
        if self._present.work in self._work.items(SCREEN):
            self._work.change(self._present.work, content)
        else:
            id_ = self._work.add(SCREEN, ItemDraft(f"Class {self.code}", content))
            self._save(self._present.but(work=id_))

    def _save(self, session: _Session) -> None:
        self._session = session
        self._storage[_KEY] = versioned_json(KIND, FORMAT, session.written())


def counts_of(answers: Answers, n_choices: int) -> tuple[int, ...]:
    """Return how many gave each choice, thing by thing."""
    by_thing = map(Counter, zip(*answers, strict=True))
    return tuple(counts[choice] for counts in by_thing for choice in range(n_choices))
