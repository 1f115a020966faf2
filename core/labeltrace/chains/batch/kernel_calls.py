"""How each search's kernel is called. Numba is imported by the first call, not by this file."""

import math
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from labeltrace.base.numbers import log
from labeltrace.base.progress import growing_slices, report_rows
from labeltrace.chains.batch.answers import Answers, blank_answers
from labeltrace.chains.batch.curvature import curvature_of
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.counting_tables import counting_table
from labeltrace.chains.trees.linear import Floats, LabelWeights

KernelCall = Callable[[Floats, LabelWeights, Method, int, Any], Answers]

_FIRST_BUDGET = 1 << 17
"""A kernel sets aside room for its whole budget, so a larger one is granted only on need."""
_NO_TABLE = np.empty((0, 2, 1))
_ONLY_LEVELS = (_NO_TABLE, np.empty(0), np.empty((0, 0)))


def greedy(
    scores: Floats, weights: LabelWeights, method: Method, max_nodes: int, order: Any
) -> Answers:
    kernel = _kernel("greedy", "greedy")
    return _within_budget(kernel, scores, (weights.effect,), (), max_nodes, order)


def beam(
    scores: Floats, weights: LabelWeights, method: Method, max_nodes: int, order: Any
) -> Answers:
    kernel, width = _kernel("beam", "beam"), int(min(method.number, 2**40))
    return _within_budget(kernel, scores, (weights.effect, width), (), max_nodes, order)


def epsilon_approximate(
    scores: Floats, weights: LabelWeights, method: Method, max_nodes: int, order: Any
) -> Answers:
    kernel, log_epsilon = _kernel("epsilon", "epsilon_approximate"), log(method.number)
    return _within_budget(kernel, scores, (weights.effect, log_epsilon), (), max_nodes, order)


def astar(
    scores: Floats, weights: LabelWeights, method: Method, max_nodes: int, order: Any
) -> Answers:
    ranked = rank_scores(scores, weights, method.number, 1, max_nodes, order)
    return Answers(ranked.predictions[:, 0], ranked._results[:, 0])


def counting(
    scores: Floats, weights: LabelWeights, method: Method, max_nodes: int, order: Any
) -> Answers:
    table = counting_table(weights, int(method.number))
    ranked = rank_scores(scores, weights, math.inf, 1, max_nodes, order, table)
    return Answers(ranked.predictions[:, 0], ranked._results[:, 0])


def branch_and_bound(
    scores: Floats,
    weights: LabelWeights,
    method: Method,
    max_nodes: int,
    order: Any,
    count: int = 8,
) -> Answers:
    """Run both passes of the exact kernel. With a `count` of 0 the second has only ĥ∞."""
    answers = blank_answers(scores.shape[:1], scores.shape[1])
    budget, values, results = min(max_nodes, 2**62), answers.predictions, answers._results
    first_pass = _kernel("exact", "exact_by_odds")
    if not first_pass(scores, weights.factors, weights.reach, budget, order, values, results):
        report_rows(answers.certified)
        return answers
    table = counting_table(weights, count)
    bounds = _ONLY_LEVELS if table is None else (table, *curvature_of(weights))
    second_pass, hard = _kernel("exact", "exact_by_bound"), np.flatnonzero(~answers.certified)
    report_rows(answers.certified[answers.certified])
    for part in growing_slices(len(hard)):
        span = slice(hard[part][0], hard[part][-1] + 1)  # the kernel skips the settled rows
        second_pass(
            scores[span], weights.stacked, *bounds, budget, order, values[span], results[span]
        )
        report_rows(answers.certified[hard[part]])
    return answers


def rank_scores(
    scores: Floats,
    weights: LabelWeights,
    depth: float,
    count: int,
    max_nodes: int,
    order: Any,
    table: Floats | None = None,
) -> Answers:
    """Return A*'s first `count` leaves, as a second axis. `table` is the counting bound's."""
    levels = int(min(depth, scores.shape[1]))
    model = (
        weights.stacked,
        weights.factors,
        _NO_TABLE if table is None else table,
        weights.reach,
        levels,
    )
    return _within_budget(_kernel("astar", "astar"), scores, model, (count,), max_nodes, order)


@cache
def _kernel(module: str, name: str) -> Any:
    return getattr(import_module(f"labeltrace.chains.batch.kernels.{module}"), name)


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
    for part in growing_slices(len(scores)):
        values, results = answers.predictions[part], answers._results[part]
        kernel(scores[part], *model, min(room, max_nodes), order, values, results)
        by_row = results.reshape(len(results), -1)
        short = by_row["budget_reached"].any(axis=1) & (room < max_nodes)
        report_rows(by_row["certified"][~short, -1])
        if short.any():
            again = _within_budget(
                kernel, scores[part][short], model, leaves, max_nodes, order, 8 * room
            )
            values[short], results[short] = again.predictions, again._results
    return answers
