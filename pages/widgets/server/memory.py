"""One bound on the memory that all users' files, and what is made from them, take together."""

import gc
import weakref
from threading import RLock
from typing import TypeVar

from labeltrace.base.errors import InputError

Held = TypeVar("Held")


class Ledger:
    def __init__(self, megabytes: float) -> None:
        self.megabytes, self.used, self._lock = megabytes, 0, RLock()

    def check_room(self, nbytes: int) -> None:
        if self.used + nbytes > self.megabytes * 1e6:
            gc.collect()  # a user who has left may still be held by a cycle
        if self.used + nbytes > self.megabytes * 1e6:
            raise InputError(
                f"This needs {nbytes / 1e6:,.1f} MB more, and the {self.megabytes:,g} MB that all "
                "users' data may take on this server would not hold it. Use a smaller file, or "
                "try again later."
            )

    def charge(self, held: object, nbytes: int) -> None:
        """Until `held` is freed."""
        with self._lock:
            self.check_room(nbytes)
            self.used += nbytes
        weakref.finalize(held, self._refund, nbytes)

    def _refund(self, nbytes: int) -> None:
        with self._lock:
            self.used -= nbytes


LEDGER = Ledger(3_000)


def charged(held: Held, nbytes: int) -> Held:
    LEDGER.charge(held, nbytes)
    return held
