"""What takes seconds, done once while the first user reads the first screen."""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from threading import Event, RLock

from labeltrace.base.checkpoints import checkpoint
from labeltrace.chains.batch.precompile import Compilers, start_compiling

_WARM, _IMPORTING = Event(), RLock()
_compilers: Compilers = []


@contextmanager
def alone_until_warm() -> Iterator[None]:
    """Two threads that import scikit-learn or pandas at once can each get half of it."""
    while not _WARM.is_set():
        if _IMPORTING.acquire(timeout=0.05):
            try:
                yield
            finally:
                _IMPORTING.release()
            return
        checkpoint("waiting")
    yield


def warm_up() -> None:
    with alone_until_warm():
        if _WARM.is_set():
            return
        _compilers.extend(start_compiling())
        for module in ("pandas", "labeltrace.experiments.held_out"):
            import_module(module)
        from threadpoolctl import threadpool_limits

        threadpool_limits(1)  # one user's fit must not take every core
        gc.freeze()  # or each full collection would walk these libraries, and stall everyone
        _WARM.set()


def wait_for_kernels() -> None:
    warm_up()
    while any(process.poll() is None for process in _compilers):
        checkpoint("waiting")
        time.sleep(0.1)
