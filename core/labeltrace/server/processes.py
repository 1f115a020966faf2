"""One worker process, which can be watched, slowed and stopped without harm to the others."""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec
from multiprocessing.context import BaseContext
from threading import Thread
from typing import Any, TypeVar

import psutil

from labeltrace.base.locations import PACKAGE_DIR

Result = TypeVar("Result")
_LOWEST_PRIORITY = getattr(psutil, "IDLE_PRIORITY_CLASS", 19)


class Worker:
    """An executor with a single process, since a pool of several breaks whole if one is killed."""

    def __init__(self, set_up: Callable[[], None]) -> None:
        """Start the process, and wait until it has run `set_up`."""
        self._executor = ProcessPoolExecutor(1, _context(), _start, (set_up,))
        self._process = psutil.Process(self._executor.submit(os.getpid).result())
        self.has_low_priority = False

    @property
    def is_alive(self) -> bool:
        return bool(self._process.is_running())

    def submit(self, function: Callable[..., Result], *arguments: Any) -> asyncio.Future[Result]:
        return asyncio.wrap_future(self._executor.submit(function, *arguments))

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Run a function and wait for its result, in a thread other than the event loop's."""
        return self._executor.submit(function, *arguments).result()

    def cpu_seconds(self) -> float:
        return float(sum(self._process.cpu_times()[:2]))

    def megabytes(self) -> float:
        return float(self._process.memory_info().rss / 1e6)

    def lower_priority(self) -> None:
        """Let all other work go first. Only an administrator could undo this."""
        if not self.has_low_priority:
            self._process.nice(_LOWEST_PRIORITY)
            self.has_low_priority = True

    def kill(self) -> None:
        """End the process, and any that it has started."""
        with suppress(psutil.NoSuchProcess):
            for process in (*self._process.children(recursive=True), self._process):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self._executor.shutdown(wait=False)


@cache
def _context() -> BaseContext:
    """Return the way to start workers. On Linux they fork from a process that is already warm."""
    # One user's fit must not take every core.
    for library in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"
    # Without a spec, every worker would run the `streamlit` command's imports again.
    main = sys.modules["__main__"]
    main.__spec__ = main.__spec__ or ModuleSpec("__main__", None)
    if sys.platform != "linux":
        return multiprocessing.get_context("spawn")
    # Before Python 3.12.8, the fork server does not inherit `sys.path`.
    paths = [str(PACKAGE_DIR.parent), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["labeltrace.server.warm_up"])
    return context


def _start(set_up: Callable[[], None]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it without a traceback
    Thread(target=_exit_with_parent, daemon=True).start()
    set_up()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
