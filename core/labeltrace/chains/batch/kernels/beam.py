"""Beam search."""

from typing import Any

import numpy as np

from labeltrace.chains.batch.kernels.compiling import compiled, helper
from labeltrace.chains.batch.kernels.heap import drop_top, push
from labeltrace.chains.batch.kernels.nodes import (
    CUT,
    NODE,
    TALLY,
    complete_best_open,
    explore,
    start,
    write_answer,
)


@compiled
def beam(
    scores: Any, effect: Any, width: int, budget: int, order: Any, values: Any, results: Any
) -> None:
    room = 2 * (budget + scores.shape[1] + 2)
    nodes, tallies = np.empty(room, NODE), np.empty(1, TALLY)
    heap, kept = np.empty(room, np.int32), np.empty(room, np.int32)
    for row in range(len(scores)):
        tally = tallies[0]
        spent = not _search(nodes, tally, heap, kept, scores[row], effect, width, budget)
        if spent:
            complete_best_open(nodes, tally, scores[row], effect)
        write_answer(nodes, tally, spent, order, values[row], results[row])


@helper
def _search(
    nodes: Any, tally: Any, heap: Any, kept: Any, scores: Any, effect: Any, width: int, budget: int
) -> bool:
    start(nodes, tally)
    kept[0], n_kept = 0, 1
    while n_kept:
        first_child, size = tally.nodes, 0
        for at in kept[:n_kept]:
            if tally.explored >= budget:
                return False
            explore(nodes, tally, at, scores, effect)
        for child in range(first_child, tally.nodes):
            size = push(nodes, heap, size, child)
        n_kept = min(width, size)
        for place in range(n_kept):
            kept[place] = heap[0]
            size = drop_top(nodes, heap, size)
        for at in heap[:size]:
            nodes[at].state = CUT
    return True
