"""Undo and Redo: a list of a screen's states, kept in the browser's storage.

Each state is stored under a key of its own, so that a step sends one state and not all of them.
"""

import json
from collections.abc import MutableMapping
from typing import Literal, NamedTuple

from pydantic import BaseModel

from labeltrace.base.caching import fingerprint
from labeltrace.base.errors import InputError
from labeltrace.base.files import parse_versioned

FORMAT = 1
KIND = "history"
MOST_STEPS = 100
_MOST_CHARACTERS = 600_000
"""A browser gives a tab about five million for all screens."""

Storage = MutableMapping[str, str]
Effect = Literal["", "created", "changed"]


class Step(NamedTuple):
    key: str
    effect: Effect = ""
    """What it did to "My work". Undo takes a change back, but never removes an item."""
    gesture: str = ""
    address: str = ""
    """A fingerprint of the address under which its state was last shown."""


class _Index(BaseModel):
    past: list[Step] = []
    """The last is the present state."""
    future: list[Step] = []
    """The last is the one that Redo brings back."""


class History:
    def __init__(self, storage: Storage, name: str) -> None:
        self._storage, self._name = storage, name
        try:
            index = parse_versioned(storage.get(name, ""), KIND, FORMAT, _Index)
        except InputError:
            index = _Index()
        # A full storage may have refused some states.
        self._past = [step for step in index.past if self._key(step) in storage]
        self._future = [step for step in index.future if self._key(step) in storage]

    @property
    def is_empty(self) -> bool:
        return not self._past

    @property
    def can_undo(self) -> bool:
        return len(self._past) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    @property
    def step(self) -> Step:
        """The step that led to the present state."""
        return self._past[-1]

    @property
    def present(self) -> str:
        return self._storage[self._key(self.step)]

    def shown_at(self, address: str) -> str | None:
        """Return the latest state that was shown at this address, if any."""
        steps = (step for step in self._future + self._past[::-1] if step.address == address)
        return next((self._storage[self._key(step)] for step in steps), None)

    def push(self, state: str, effect: Effect = "", gesture: str = "") -> None:
        self._past.append(Step(self._store(state), effect, gesture))
        self._future.clear()
        self._save()

    def amend(self, state: str) -> None:
        """Replace the present state, without adding a step to undo."""
        self._past[-1] = self.step._replace(key=self._store(state), gesture="")
        self._save()

    def restart(self, state: str) -> None:
        self._past.clear()
        self.push(state)

    def note_address(self, address: str) -> None:
        self._past[-1] = self.step._replace(address=address)
        self._save()

    def undo(self) -> None:
        self._future.append(self._past.pop()._replace(gesture=""))
        self._save()

    def redo(self) -> None:
        self._past.append(self._future.pop())
        self._save()

    def _key(self, step: Step) -> str:
        return f"{self._name}/{step.key}"

    def _store(self, state: str) -> str:
        key = fingerprint(state)
        self._storage[f"{self._name}/{key}"] = state
        return key

    def _save(self) -> None:
        del self._past[: -MOST_STEPS - 1]
        size = sum(len(self._storage[self._key(step)]) for step in self._past)
        while size > _MOST_CHARACTERS and len(self._past) > 2:
            size -= len(self._storage[self._key(self._past.pop(0))])
        wanted = set(map(self._key, self._past + self._future))
        for key in [key for key in self._storage if key.startswith(f"{self._name}/")]:
            if key not in wanted:
                del self._storage[key]
        index = {"format": FORMAT, "kind": KIND, "past": self._past, "future": self._future}
        self._storage[self._name] = json.dumps(index, separators=(",", ":"))
