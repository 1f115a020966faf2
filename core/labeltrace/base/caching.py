"""Caches of bounded size. A server's worker processes can share their slow values."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, ClassVar, Generic, TypeVar

Value = TypeVar("Value")
Sharing = Callable[[Hashable, Callable[[], Any], bool], Any]
"""Returns the value for a key, given a way to make it and whether that is known to be slow."""


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class LruCache(Generic[Value]):
    """Drops the least recently used values once their weights add up to more than `capacity`."""

    def __init__(self, capacity: float) -> None:
        self._free = capacity
        self._entries: OrderedDict[Hashable, tuple[Value, float]] = OrderedDict()

    def find(self, key: Hashable) -> Value | None:
        if key not in self._entries:
            return None
        self._entries.move_to_end(key)
        return self._entries[key][0]

    def put(self, key: Hashable, value: Value, weight: float) -> None:
        """Keep a value. The newest always stays, whatever its weight."""
        if key in self._entries:
            self._free += self._entries.pop(key)[1]
        self._entries[key] = value, weight
        self._free -= weight
        while self._free < 0 and len(self._entries) > 1:
            _, (_, dropped_weight) = self._entries.popitem(last=False)
            self._free += dropped_weight


class Cache(Generic[Value]):
    """Makes each value once. A key's `repr` must name all that its value depends on."""

    _sharing: ClassVar[Sharing | None] = None

    def __init__(
        self,
        name: str,
        capacity: float,
        weight: Callable[[Value], float] = lambda _: 1,
        is_slow: bool = False,
    ) -> None:
        self._name, self._weight, self._is_slow = name, weight, is_slow
        self._values: LruCache[Value] = LruCache(capacity)

    @staticmethod
    def share_through(sharing: Sharing) -> None:
        """Make every cache of this process get the values that it lacks from `sharing`."""
        Cache._sharing = sharing

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        if (found := self._values.find(key)) is not None:
            return found
        sharing = Cache._sharing
        value: Value = sharing((self._name, key), make, self._is_slow) if sharing else make()
        self._values.put(key, value, self._weight(value))
        return value
