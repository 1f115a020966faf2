"""Which tabs are still open. A page says so twice a minute, and says when it is closed."""

import time

from labeltrace.server.store import Store

_SILENT_SECONDS = 150
"""A browser lets a hidden tab speak only once a minute."""
_RELOAD_SECONDS = 5
_FILES_AFTER_CLOSING_SECONDS = 120


class Presence:
    def __init__(self, store: Store, silent_hours: float) -> None:
        """A tab that falls silent, as on a sleeping laptop, keeps its files for `silent_hours`."""
        self._store, self._longest_silence = store, silent_hours * 3600
        self._last_seen: dict[str, float] = {}
        self._closed: set[str] = set()

    def see(self, tab: str, is_closing: bool = False) -> None:
        self._last_seen[tab] = time.monotonic()
        if is_closing:
            self._closed.add(tab)
        else:
            self._closed.discard(tab)

    def is_open(self, tab: str) -> bool:
        limit = _RELOAD_SECONDS if tab in self._closed else _SILENT_SECONDS
        return tab in self._last_seen and self._silence(tab) < limit

    def forget(self, tab: str) -> None:
        self._last_seen.pop(tab, None)
        self._closed.discard(tab)
        self._store.forget(tab)

    def forget_those_gone(self) -> None:
        for tab in list(self._last_seen):
            if tab in self._closed:
                limit: float = _FILES_AFTER_CLOSING_SECONDS
            else:
                limit = self._longest_silence if self._store.has_files(tab) else _SILENT_SECONDS
            if self._silence(tab) > limit:
                self.forget(tab)

    def _silence(self, tab: str) -> float:
        return time.monotonic() - self._last_seen[tab]
