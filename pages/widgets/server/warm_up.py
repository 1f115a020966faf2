"""What takes seconds, done once while the first user reads the first screen."""

import os
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path

import streamlit as st

import labeltrace
from labeltrace.base.checkpoints import checkpoint

_KERNELS = (("beam:2", "epsilon:0"), ("greedy", "exact", "astar:1"))


@st.cache_resource(max_entries=1, show_spinner=False)
def load_slow_libraries() -> None:
    """A second caller waits for the first. Plotly needs that: it fails on a half-loaded pandas."""
    for module in ("pandas", "labeltrace.experiments.held_out"):
        import_module(module)
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)  # one user's fit must not take every core


@st.cache_resource(max_entries=1, show_spinner=False)
def compile_kernels() -> list[subprocess.Popen[bytes]]:
    """In other processes, since compiling would hold up every user. The disk keeps the result."""
    package = Path(labeltrace.__file__).parent
    if any((package / "chains" / "kernels" / "__pycache__").glob("astar.*.nbc")):
        return []
    command = [sys.executable, "-m", "labeltrace.chains.precompile"]
    paths = [str(package.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    return [subprocess.Popen([*command, *methods], env=environment) for methods in _KERNELS]


def wait_for(processes: list[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        while process.poll() is None:
            checkpoint("waiting")
            time.sleep(0.1)
