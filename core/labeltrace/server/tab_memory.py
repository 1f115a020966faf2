"""One tab's part of the store, as its screens see it from a worker process."""

import hashlib
import pickle
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from labeltrace.base.caching import LruCache
from labeltrace.server.store import Store

Value = TypeVar("Value")


class StoredMemory:
    """A `TabMemory`. It unpickles only what this program's own workers have pickled."""

    def __init__(self, store: Store, tab: str, recent: LruCache[Any] | None = None) -> None:
        """`recent` holds this process's unpickled values, of all tabs, weighed in bytes."""
        self._store, self._tab = store, tab
        self._recent = LruCache(100e6) if recent is None else recent

    def has_file(self, id_: str) -> bool:
        return self._store.has_file(self._tab, id_)

    def read_file(self, id_: str) -> bytes | None:
        return self._store.read_file(self._tab, id_)

    def write_file(self, content: bytes) -> str:
        return self._store.write_file(self._tab, content)

    def forget(self, ids: Sequence[str]) -> None:
        self._store.forget(self._tab, ids)

    def cached(self, key: Hashable, make: Callable[[], Value]) -> Value:
        found: Value | None = self.find(key)
        if found is not None:
            return found
        value = make()
        self.keep(key, value)
        return value

    def keep(self, key: Hashable, value: object) -> None:
        name, pickled = _name_of(key), pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        self._store.put(self._tab, name, pickled)
        self._recent.put((self._tab, name), value, len(pickled))

    def find(self, key: Hashable) -> Any:
        name = _name_of(key)
        if (value := self._recent.find((self._tab, name))) is not None:
            return value
        if (pickled := self._store.get(self._tab, name)) is None:
            return None
        value = pickle.loads(pickled)
        self._recent.put((self._tab, name), value, len(pickled))
        return value


def _name_of(key: Hashable) -> str:
    return hashlib.sha256(repr(key).encode(errors="backslashreplace")).hexdigest()
