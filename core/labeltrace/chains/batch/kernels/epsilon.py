"""ε-approximate search."""

from typing import Any

import numpy as np

from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.batch.kernels.compiling import compiled, helper
from labeltrace.chains.batch.kernels.heap import drop_top, push, replace_top
from labeltrace.chains.batch.kernels.nodes import (
    CUT,
    NODE,
    TALLY,
    complete_best_open,
    complete_greedily,
    explore,
    sibling,
    start,
    write_answer,
)


@compiled
def epsilon_approximate(
    scores: Any, effect: Any, log_epsilon: float, budget: int, order: Any, values: Any, results: Any
) -> None:
    room = 2 * (budget + scores.shape[1] + 2)
    nodes, tallies = np.empty(room, NODE), np.empty(1, TALLY)
    heap, parked = np.empty(room, np.int32), np.empty(room, np.int32)
    bar = log_epsilon + TOLERANCE
    for row in range(len(scores)):
        tally = tallies[0]
        spent = not _search(nodes, tally, heap, parked, scores[row], effect, bar, budget)
        if spent:
            complete_best_open(nodes, tally, scores[row], effect)
        write_answer(nodes, tally, spent, order, values[row], results[row])


@helper
def _search(
    nodes: Any,
    tally: Any,
    heap: Any,
    parked: Any,
    scores: Any,
    effect: Any,
    bar: float,
    budget: int,
) -> bool:
    """Search one row; False if the budget ran out. `parked` has parked nodes' likelier children."""
    start(nodes, tally)
    heap[0], size, n_parked = 0, 1, 0
    while size:
        if tally.explored >= budget:
            return False
        likelier = explore(nodes, tally, heap[0], scores, effect)
        if not likelier:
            return True
        other = sibling(likelier)
        if nodes[likelier].log_g > bar:
            size = replace_top(nodes, heap, size, likelier)
            if nodes[other].log_g > bar:
                size = push(nodes, heap, size, other)
            else:
                nodes[other].state = CUT
        else:
            parked[n_parked] = likelier
            n_parked += 1
            size = drop_top(nodes, heap, size)
    for likelier in parked[:n_parked]:
        nodes[sibling(likelier)].state = CUT
        if not complete_greedily(nodes, tally, likelier, scores, effect, budget):
            return False
    return True
