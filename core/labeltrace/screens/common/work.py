"""My work: what a user has made, kept in the browser's storage with one key for each item."""

import json
import secrets
from collections.abc import Sequence
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import parse_versioned
from labeltrace.base.phrases import clipped
from labeltrace.scenarios.fields import Record, Title
from labeltrace.screens.common.history import Storage

FORMAT = 1
KIND = "work-item"
LONGEST_NAME = 100
PREFIX = "work/"

Content = dict[str, Any]


class ItemDraft(NamedTuple):
    """The part of a state that "My work" saves as an item."""

    name: str
    """What to call it, until the user renames it."""
    content: Content


class Item(Record):
    screen: str
    name: Title
    changed: int = 0
    """Milliseconds since 1970, by the browser's clock."""
    content: Content


class Work:
    def __init__(self, storage: Storage, now: int) -> None:
        self._storage, self._now = storage, now

    @cached_property
    def _items(self) -> dict[str, Item]:
        items = {}
        for key in filter(_is_work, self._storage):
            try:
                item = parse_versioned(self._storage[key], KIND, FORMAT, Item)
            except InputError:  # as from a newer labeltrace; it is left as it is
                continue
            items[key.removeprefix(PREFIX)] = item
        return items

    @property
    def n_unreadable(self) -> int:
        return sum(map(_is_work, self._storage)) - len(self._items)

    def items(self, screen: str | None = None) -> dict[str, Item]:
        """Return the items by id, the last changed first."""
        latest_first = sorted(self._items.items(), key=lambda pair: -pair[1].changed)
        return {id_: item for id_, item in latest_first if screen in (None, item.screen)}

    def item(self, id_: str) -> Item:
        if id_ not in self._items:
            raise InputError("That is not in My work in this browser. It may have been deleted.")
        return self._items[id_]

    def minutes_since_changed(self, item: Item) -> int:
        return max(self._now - item.changed, 0) // 60_000

    def holds(self, id_: str, content: Content) -> bool:
        """Return whether the item has this content. Another tab may have changed or deleted it."""
        return id_ in self._items and self._items[id_].content == content

    def find(self, screen: str, content: Content) -> str:
        """Return the id of an item with this content, or "" if there is none."""
        return next((id_ for id_ in self.items(screen) if self.holds(id_, content)), "")

    def add(self, screen: str, draft: ItemDraft) -> str:
        id_, name = secrets.token_hex(5), self._unused_name(screen, draft.name)
        self._put(id_, Item(screen=screen, name=name, changed=self._time(), content=draft.content))
        return id_

    def merge(self, items: Sequence[Item]) -> int:
        """Add the items that are not here yet, and return how many. Nothing is replaced."""
        added = 0
        for item in items:
            alike = (here for here in self._items.values() if here.content == item.content)
            if not any(other.name.startswith(clipped(item.name, LONGEST_NAME)) for other in alike):
                name = self._unused_name(item.screen, item.name)
                self._put(secrets.token_hex(5), item.but(name=name))
                added += 1
        return added

    def change(self, id_: str, content: Content) -> None:
        self._put(id_, self.item(id_).but(content=content, changed=self._time()))

    def rename(self, id_: str, name: str) -> None:
        item, name = self.item(id_), clipped(name.strip(), LONGEST_NAME)
        if not name:
            raise InputError("It needs a name.")
        if name != item.name and name != self._unused_name(item.screen, name):
            raise InputError(f"You have another that is called {quote(name)}.")
        self._put(id_, item.but(name=name))

    def delete(self, id_: str) -> None:
        self._items.pop(id_, None)
        self._storage.pop(PREFIX + id_, None)

    def _time(self) -> int:
        """Return a time later than any item's, so that the order holds where a clock is wrong."""
        return max([self._now, *(item.changed + 1 for item in self._items.values())])

    def _unused_name(self, screen: str, name: str) -> str:
        taken = {item.name for item in self._items.values() if item.screen == screen}
        name = clipped(name, LONGEST_NAME)
        numbered = (f"{name} ({number})" for number in count(2))
        return name if name not in taken else next(each for each in numbered if each not in taken)

    def _put(self, id_: str, item: Item) -> None:
        self._items[id_] = item
        document = {"format": FORMAT, "kind": KIND, **item.model_dump()}
        self._storage[PREFIX + id_] = json.dumps(document, separators=(",", ":"))


def edited_name(title: str) -> str:
    return clipped(title.removesuffix(" (edited)"), 80) + " (edited)"


def _is_work(key: str) -> bool:
    return key.startswith(PREFIX)
