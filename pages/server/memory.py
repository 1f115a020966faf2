"""One bound on the memory that all users' files, and what is made from them, take together."""

import gc
import pickle
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import RLock
from typing import Generic, TypeVar

from labeltrace.base.errors import InputError
from pages.server.sessions import waiting_upload_bytes

Value = TypeVar("Value")
_SECONDS_BETWEEN_COLLECTIONS = 5


class Ledger:
    def __init__(self, megabytes: float, elsewhere: Callable[[], int] = lambda: 0) -> None:
        """`elsewhere` gives further bytes that count."""
        self.megabytes, self._elsewhere = megabytes, elsewhere
        self._charged, self._next_collection, self._lock = 0, 0.0, RLock()

    def has_room(self, nbytes: int) -> bool:
        def fits() -> bool:
            return self._charged + self._elsewhere() + nbytes <= self.megabytes * 1e6

        if not fits() and time.monotonic() > self._next_collection:
            self._next_collection = time.monotonic() + _SECONDS_BETWEEN_COLLECTIONS
            gc.collect()  # a user who has left may still be held by a cycle
        return fits()

    def charge(self, held: object, nbytes: int) -> None:
        """Until `held` is freed."""
        self._take(nbytes)
        weakref.finalize(held, self._take, -nbytes)

    @contextmanager
    def holding(self, nbytes: int) -> Iterator[None]:
        self._take(nbytes)
        try:
            yield
        finally:
            self._take(-nbytes)

    def _take(self, nbytes: int) -> None:
        with self._lock:
            if nbytes > 0 and not self.has_room(nbytes):
                raise InputError(
                    f"There is no room for {nbytes / 1e6:,.1f} MB more: all users' data may take "
                    f"{self.megabytes:,g} MB on this server. Use a "
                    "smaller file, or try again later."
                )
            self._charged += nbytes


LEDGER = Ledger(3_000, waiting_upload_bytes)


@dataclass(eq=False)
class Held(Generic[Value]):
    """A value that counts against the bound for as long as this is kept."""

    value: Value

    def __post_init__(self) -> None:
        scales = _Scales()
        pickle.Pickler(scales, protocol=5).dump(self.value)
        LEDGER.charge(self, scales.nbytes)


class _Scales:
    """Pickling reaches every array in a model. The bytes are only counted, never kept or read."""

    nbytes = 0

    def write(self, data: bytes) -> None:
        self.nbytes += memoryview(data).nbytes
