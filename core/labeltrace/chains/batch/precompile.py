"""Compiles the kernels onto the disk, in other processes, so that this one is not held up."""

import os
import signal
import subprocess
import sys
from pathlib import Path

_SLOW_TO_COMPILE = ("exact", "counting:8", "astar:inf")
Compilers = list[subprocess.Popen[bytes]]


def start_compiling() -> Compilers:
    """Start the compiling processes and return them; none if the kernels are on disk already."""
    here = Path(__file__).resolve().parent
    if all(any(here.glob(f"kernels/__pycache__/{name}.*.nbc")) for name in ("astar", "greedy")):
        return []
    paths = [str(here.parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    command = [sys.executable, "-m", "labeltrace.chains.batch.precompile"]
    return [subprocess.Popen([*command, *methods], env=environment) for methods in _method_groups()]


def _method_groups() -> list[list[str]]:
    """Return each process's methods. A* and greedy are last: their files show that all is done."""
    from labeltrace.chains.searching.catalogue import SEARCHES

    methods = [search.example for search in reversed(SEARCHES.values()) if search.kernel]
    return [[method for method in methods if method not in _SLOW_TO_COMPILE], [*_SLOW_TO_COMPILE]]


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it without a traceback
    if hasattr(os, "nice"):
        os.nice(10)
    from labeltrace.chains.batch.compiled import load_kernels
    from labeltrace.chains.searching.methods import parse_method

    for method in sys.argv[1:]:
        load_kernels(parse_method(method))
