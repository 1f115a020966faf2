"""The one process that holds language models, which are too large and slow to load in each worker.

This lives in the main process. Workers call it from other threads.
"""

from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from threading import Lock
from typing import Any

from labeltrace.base.errors import InputError
from labeltrace.server.processes import Worker


class ModelProcess:
    """It starts on first use, and runs one call at a time."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._lock = Lock()

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        with self._lock:
            worker = self._worker = self._worker or Worker(_set_up)
            try:
                return worker.call(function, *arguments)
            except BrokenProcessPool as error:
                self.close()
                raise InputError(
                    "The language model's process has ended, perhaps for lack of memory. "
                    "Try it again."
                ) from error

    def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            worker.kill()


def _set_up() -> None:
    """A model loads on its first call, so there is nothing to do ahead."""
