"""Shows how a long search of many rows is getting on."""

import sys
from threading import Lock
from time import perf_counter
from typing import Any, Self

from labeltrace.base.progress import row_listener

QUIET_S = 2
"""Work that is over sooner shows no progress."""
_LOCK = Lock()


class SearchProgress:
    """A context in which searches draw a bar on standard error, with the share of the finished rows
    that are proved optimal. It does nothing if somebody else is counting the rows already."""

    def __init__(self, n_rows: int, delay: float = QUIET_S) -> None:
        self._n_rows, self._shown_from = n_rows, perf_counter() + delay
        self._finished = self._proved = 0
        self._bar: Any = None

    def __enter__(self) -> Self:
        self._token = row_listener.set(row_listener.get() or self._count)
        return self

    def __exit__(self, *error: object) -> None:
        row_listener.reset(self._token)
        if self._bar is not None:
            self._bar.close()

    def _count(self, finished: int, proved: int) -> None:
        with _LOCK:
            self._finished += finished
            self._proved += proved
            if perf_counter() >= self._shown_from and sys.stderr is not None:
                self._draw()

    def _draw(self) -> None:
        from tqdm import tqdm  # only now: importing it takes longer than most searches

        share = f"{100 * self._proved // self._finished}% proved optimal" if self._finished else ""
        if self._bar is None:
            settings = {"initial": self._finished, "postfix": share, "mininterval": 0.5}
            self._bar = tqdm(None, "Searching", self._n_rows, unit="row", miniters=0, **settings)
        self._bar.set_postfix_str(share, refresh=False)
        self._bar.update(self._finished - self._bar.n)
        if self._finished == self._n_rows:
            self._bar.close()
