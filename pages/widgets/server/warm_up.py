"""What takes seconds, done once while the first user reads the first screen."""

import gc
import time
from importlib import import_module

import streamlit as st

from labeltrace.base.checkpoints import checkpoint
from labeltrace.chains.batch.precompile import Compilers, start_compiling


@st.cache_resource(max_entries=1, show_spinner=False)
def load_slow_libraries() -> None:
    """A second caller waits for the first. Plotly needs that: it fails on a half-loaded pandas."""
    for module in ("pandas", "labeltrace.experiments.held_out"):
        import_module(module)
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)  # one user's fit must not take every core
    gc.freeze()  # or each full collection would walk through these libraries, and stall everyone


@st.cache_resource(max_entries=1, show_spinner=False)
def compile_kernels() -> Compilers:
    return start_compiling()


def wait_for(compilers: Compilers) -> None:
    while any(process.poll() is None for process in compilers):
        checkpoint("waiting")
        time.sleep(0.1)
