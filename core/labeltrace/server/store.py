"""The bytes that the server keeps between requests, in bounded memory and never on disk.

It lives in the main process. Workers call it from other threads, through `main_process.py`.
"""

import hashlib
from collections import OrderedDict
from collections.abc import Sequence
from threading import RLock

from labeltrace.base.errors import InputError

EVERYONE = ""
"""In place of a tab's token, this owns the values that all users share."""


class Store:
    """Holds each tab's files, which only that tab can lose, and values that can be made again."""

    def __init__(self, total_mb: float = 3_000) -> None:
        self._total_mb = total_mb
        self._room_for_files = self._room_for_values = total_mb * 1e6 / 2
        self._room_for_one_tab = self._room_for_files / 4
        self._files: dict[str, OrderedDict[str, bytes]] = {}
        self._values: OrderedDict[tuple[str, str], bytes] = OrderedDict()
        self._file_bytes = self._value_bytes = 0
        self._lock = RLock()
        self.has_forgotten_files = False
        """Workers may then still hold what was made from them."""

    def write_file(self, tab: str, content: bytes) -> str:
        """Keep a file and return its id. The tab's least recently read files make room for it."""
        id_ = hashlib.sha256(content).hexdigest()[:32]
        with self._lock:
            if self.has_file(tab, id_):
                return id_
            has_room = self._file_bytes + len(content) <= self._room_for_files
            if not has_room or len(content) > self._room_for_one_tab:
                raise self._no_room(len(content))
            files = self._files.setdefault(tab, OrderedDict())
            files[id_] = content
            self._file_bytes += len(content)
            while sum(map(len, files.values())) > self._room_for_one_tab:
                self._file_bytes -= len(files.popitem(last=False)[1])
        return id_

    def has_files(self, tab: str) -> bool:
        return tab in self._files

    def has_file(self, tab: str, id_: str) -> bool:
        """Return whether the tab has this file, and count that as a use of it."""
        return self.read_file(tab, id_) is not None

    def read_file(self, tab: str, id_: str) -> bytes | None:
        with self._lock:
            files = self._files.get(tab, OrderedDict())
            if id_ in files:
                files.move_to_end(id_)
            return files.get(id_)

    def put(self, tab: str, key: str, value: bytes) -> None:
        """Keep a value. The least recently used values of any tab make room for it."""
        if len(value) > self._room_for_values:
            raise self._no_room(len(value))
        with self._lock:
            self._value_bytes += len(value) - len(self._values.pop((tab, key), b""))
            self._values[tab, key] = value
            while self._value_bytes > self._room_for_values:
                self._value_bytes -= len(self._values.popitem(last=False)[1])

    def get(self, tab: str, key: str) -> bytes | None:
        with self._lock:
            if (tab, key) in self._values:
                self._values.move_to_end((tab, key))
            return self._values.get((tab, key))

    def forget(self, tab: str, ids: Sequence[str] | None = None) -> None:
        """Drop a tab's values and its files: those with these ids, or else all."""
        with self._lock:
            files = self._files.pop(tab, OrderedDict())
            self.has_forgotten_files |= bool(files)
            for id_ in list(files) if ids is None else ids:
                self._file_bytes -= len(files.pop(id_, b""))
            if files:
                self._files[tab] = files
            for key in [key for key in self._values if key[0] == tab]:
                self._value_bytes -= len(self._values.pop(key))

    def _no_room(self, nbytes: int) -> InputError:
        return InputError(
            f"There is no room for {nbytes / 1e6:,.1f} MB more: all users' data may take "
            f"{self._total_mb:,g} MB on this server. Use a smaller file, or try again later."
        )
