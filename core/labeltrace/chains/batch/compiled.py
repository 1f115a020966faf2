"""Hands a linear chain's rows to the kernel for their method."""

from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from labeltrace.base.progress import counting_rows
from labeltrace.chains.batch.answers import Answers
from labeltrace.chains.searching.catalogue import record_of
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.linear import Floats, LabelWeights


@cache
def has_numba() -> bool:
    try:
        import_module("labeltrace.chains.batch.kernels.compiling")
    except (ImportError, OSError):  # as with a NumPy that is too new for it
        return False
    return True


def has_kernel(method: Method) -> bool:
    """Return whether a kernel can run the method. None of them scales its bound."""
    return record_of(method).kernel is not None and method.scale == 1 and has_numba()


def load_kernels(method: Method) -> None:
    """Compile the method's kernels or load them. The large scores reach `exact`'s second pass."""
    if has_kernel(method):
        scores, weights = np.full((1, 2), 1e3), LabelWeights(np.zeros((2, 2)))
        with counting_rows(lambda finished, proved: None):  # this row is nobody's progress
            search_scores(scores, weights, method, 1, np.arange(2))


def search_scores(
    scores: Floats, weights: LabelWeights, method: Method, max_nodes: int, order: Any
) -> Answers:
    kernel = record_of(method).kernel
    if kernel is None:
        raise ValueError(f"{method} has no kernel.")
    return kernel(scores, weights, method, max_nodes, order)
