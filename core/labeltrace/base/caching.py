"""Caches that many threads share, and that may pass checkpoints while they work a value out."""

import hashlib
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cached_property
from threading import Event, Lock
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from labeltrace.base.checkpoints import checkpoint

Value = TypeVar("Value")


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class slow_property(cached_property[Value]):
    """Python 3.11's holds one lock for all instances, which waiting at a checkpoint would jam."""

    if not TYPE_CHECKING:  # the inherited signature is the right one

        def __get__(self, instance: Any, owner: Any = None) -> Any:
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))


class SharedCache(Generic[Value]):
    """Those who want the same thing wait for one of them."""

    def __init__(self, room: float, weight: Callable[[Value], float] = lambda _: 1) -> None:
        """Once the weights add up to more than `room`, the longest unused values go."""
        self._room, self._weight = room, weight
        self._values: OrderedDict[Hashable, Value] = OrderedDict()
        self._making: dict[Hashable, Event] = {}
        self._lock = Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._values

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """If the thread that makes the value fails or is stopped, the next one takes over."""
        while True:
            with self._lock:
                if key in self._values:
                    self._values.move_to_end(key)
                    return self._values[key]
                if (made := self._making.get(key)) is None:
                    self._making[key] = Event()
                    break
            while not made.wait(0.05):
                checkpoint("waiting")
        try:
            value = make()
            with self._lock:
                self._store(key, value)
            return value
        finally:
            with self._lock:
                self._making.pop(key).set()

    def _store(self, key: Hashable, value: Value) -> None:
        self._values[key], self._room = value, self._room - self._weight(value)
        while self._room < 0 and len(self._values) > 1:
            self._room += self._weight(self._values.popitem(last=False)[1])


class LruCache(Generic[Value]):
    """Drops the least recently used values once their weights add up to more than `room`."""

    def __init__(self, room: float) -> None:
        self._room = room
        self._entries: OrderedDict[Hashable, tuple[Value, float]] = OrderedDict()

    def find(self, key: Hashable) -> Value | None:
        if key not in self._entries:
            return None
        self._entries.move_to_end(key)
        return self._entries[key][0]

    def put(self, key: Hashable, value: Value, weight: float) -> None:
        """Keep a value. The newest always stays, whatever its weight."""
        if key in self._entries:
            self._room += self._entries.pop(key)[1]
        self._entries[key] = value, weight
        self._room -= weight
        while self._room < 0 and len(self._entries) > 1:
            _, (_, dropped_weight) = self._entries.popitem(last=False)
            self._room += dropped_weight
