"""Hands a linear chain's rows to the kernel for their method."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from labeltrace.base.numbers import log
from labeltrace.chains.batch.answers import Answers, blank_answers
from labeltrace.chains.searching.methods import Method
from labeltrace.chains.trees.linear import Floats, LabelWeights

_FIRST_BUDGET = 1 << 17
"""A kernel sets aside room for its whole budget, so a larger one is granted only on need."""


@cache
def has_numba() -> bool:
    try:
        import_module("labeltrace.chains.batch.kernels.compiling")
    except (ImportError, OSError):  # as with a NumPy that is too new for it
        return False
    return True


def has_kernel(method: Method) -> bool:
    return method.name not in ("exhaustive", "sample") and method.scale == 1 and has_numba()


def load_kernels(method: Method) -> None:
    """Compiles them, or reads them from the disk. Scores this large need `exact`'s second pass."""
    if has_kernel(method):
        search_scores(np.full((1, 2), 1e3), LabelWeights(np.zeros((2, 2))), method, 1, np.arange(2))


def search_scores(
    scores: Floats, weights: LabelWeights, method: Method, max_nodes: int, order: Any
) -> Answers:
    if method.name == "exact":
        return _exact(scores, weights, max_nodes, order)
    if method.name == "astar":
        ranked = rank_scores(scores, weights, method.parameter or 0, 1, max_nodes, order)
        return Answers(ranked.predictions[:, 0], ranked._results[:, 0])
    kernel: Callable[..., None]
    setting: tuple[float, ...] = ()
    if method.name == "beam":
        kernel, setting = _kernel("beam", "beam"), (int(min(method.parameter or 1, 2**40)),)
    elif method.name == "epsilon":
        kernel, setting = _kernel("epsilon", "epsilon_approximate"), (log(method.parameter or 0),)
    else:
        kernel = _kernel("greedy", "greedy")
    return _within_budget(kernel, scores, (weights.effect, *setting), (), max_nodes, order)


def rank_scores(
    scores: Floats, weights: LabelWeights, depth: float, count: int, max_nodes: int, order: Any
) -> Answers:
    """A*'s first `count` leaves, as a second axis."""
    levels = int(min(depth, scores.shape[1]))
    model = (weights.stacked, weights.factors, weights.reach, levels)
    return _within_budget(_kernel("astar", "astar"), scores, model, (count,), max_nodes, order)


@cache
def _kernel(module: str, name: str) -> Any:
    return getattr(import_module(f"labeltrace.chains.batch.kernels.{module}"), name)


def _exact(scores: Floats, weights: LabelWeights, max_nodes: int, order: Any) -> Answers:
    answers = blank_answers(scores.shape[:1], scores.shape[1])
    rest = (min(max_nodes, 2**62), order, answers.predictions, answers._results)
    if _kernel("exact", "exact_by_odds")(scores, weights.factors, weights.reach, *rest):
        _kernel("exact", "exact_by_bound")(scores, weights.stacked, *rest)
    return answers


def _within_budget(
    kernel: Callable[..., None],
    scores: Floats,
    model: tuple[Any, ...],
    leaves: tuple[int, ...],
    max_nodes: int,
    order: Any,
    room: int = _FIRST_BUDGET,
) -> Answers:
    answers = blank_answers((len(scores), *leaves), scores.shape[1])
    kernel(scores, *model, min(room, max_nodes), order, answers.predictions, answers._results)
    if room < max_nodes:
        short = np.flatnonzero(answers.budget_reached.reshape(len(scores), -1).any(axis=1))
        if len(short):
            again = _within_budget(kernel, scores[short], model, leaves, max_nodes, order, 8 * room)
            answers.predictions[short], answers._results[short] = again.predictions, again._results
    return answers
