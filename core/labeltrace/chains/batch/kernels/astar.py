"""A*, which may go on past its first leaf.

A node is queued by g alone, and gets its ĥ only when it reaches the top. As ĥ ≤ 1, nodes are
still taken in the same order, and the many that never come near the top cost nothing.
"""

import math
from typing import Any

import numpy as np

from labeltrace.chains.batch.kernels.bound import (
    LARGEST_SAFE_SCORE,
    largest_size,
    log_bound_from_odds,
    log_bound_from_scores,
    multiply,
)
from labeltrace.chains.batch.kernels.compiling import compiled, helper
from labeltrace.chains.batch.kernels.counting import fill_odds, log_counting_bound
from labeltrace.chains.batch.kernels.heap import drop_top, push, replace_top
from labeltrace.chains.batch.kernels.nodes import (
    EXPLORED,
    NODE,
    TALLY,
    complete_best_open,
    explore,
    sibling,
    start,
    write_answer,
    write_leaf,
)

_REMEMBERED_PATHS = 64


@compiled
def astar(
    scores: Any,
    weights: Any,
    factors: Any,
    table: Any,
    reach: float,
    levels: int,
    budget: int,
    order: Any,
    values: Any,
    results: Any,
) -> None:
    """Run A* on each row, with the counting bound unless `table` is empty.

    `values` has shape (rows, leaves wanted, labels), and `results` (rows, leaves wanted).
    """
    n_labels, effect = scores.shape[1], weights[0]
    room = 2 * (budget + n_labels + 2)
    nodes, tallies, heap = np.empty(room, NODE), np.empty(1, TALLY), np.empty(room, np.int32)
    # The odds below recent nodes, by their last label that is on. Row 0 has the root's.
    odds = np.empty((_REMEMBERED_PATHS + 1, n_labels))
    owners = np.empty(_REMEMBERED_PATHS + 1, np.int32)
    for row in range(len(scores)):
        tally, own, found = tallies[0], scores[row], 0
        safe = largest_size(own) + reach < LARGEST_SAFE_SCORE
        owners[:] = 0
        for label in range(n_labels if safe and levels else 0):
            odds[0, label] = math.exp(own[label])
        start(nodes, tally)
        heap[0], size = 0, 1
        while found < values.shape[1] and tally.explored < budget:
            top = heap[0]
            if not nodes[top].bounded:
                _add_bound(nodes, top, own, weights, factors, table, levels, safe, odds, owners)
                size = replace_top(nodes, heap, size, top)
                continue
            likelier = explore(nodes, tally, top, own, effect)
            if likelier:
                size = replace_top(nodes, heap, size, likelier)
                size = push(nodes, heap, size, sibling(likelier))
            else:
                size = drop_top(nodes, heap, size)
                write_leaf(nodes, top, order, values[row, found])
                result = results[row, found]
                result.log_probability, result.explored = nodes[top].log_g, tally.explored
                result.certified = True
                found += 1
        for missing in range(found, values.shape[1]):
            results[row, missing].log_probability = np.nan
            results[row, missing].budget_reached = True
        for turn in range(0 if found else 2):  # before the completion, and for its proof
            for at in range(tally.nodes):
                if nodes[at].state != EXPLORED and not nodes[at].bounded:
                    _add_bound(nodes, at, own, weights, factors, table, levels, safe, odds, owners)
            if turn == 0:
                complete_best_open(nodes, tally, own, effect)
            else:
                write_answer(nodes, tally, True, order, values[row, 0], results[row, 0])
        results[row, 0].evaluations = _evaluations(nodes, tally, levels, table.shape[2], n_labels)


@helper
def _evaluations(nodes: Any, tally: Any, levels: int, n_counts: int, n_labels: int) -> Any:
    """Count evaluations as the traced search does, which bounds every node that it meets."""
    if not levels:
        return tally.nodes // 2
    count = 1
    for at in range(1, tally.nodes):
        below = min(levels, n_labels - nodes[at].depth)
        reached = min(n_counts, below)  # one more count on each level
        count += reached * below - reached * (reached - 1) // 2
    return count


@helper
def _add_bound(
    nodes: Any,
    at: int,
    scores: Any,
    weights: Any,
    factors: Any,
    table: Any,
    levels: int,
    safe: bool,
    odds: Any,
    owners: Any,
) -> None:
    node = nodes[at]
    node.bounded = True
    depth = node.depth
    end = min(node.depth + levels, len(scores))
    on = node.last_on
    if depth == end:
        return
    if not safe:
        ahead = scores[depth:end].copy()
        while on:
            for label in range(depth, end):
                ahead[label - depth] += weights[0, nodes[on].depth - 1, label]
            on = nodes[nodes[on].parent].last_on
        if len(table):
            fill_odds(ahead, ahead)
            node.priority += log_counting_bound(ahead, depth, table, np.empty((2, table.shape[2])))
        else:
            most, least = weights[1, depth, depth:end], weights[2, depth, depth:end]
            node.priority += log_bound_from_scores(ahead, most, least)
        return
    slot = 1 + (on >> 1) % _REMEMBERED_PATHS if on else 0
    if owners[slot] != on:
        owners[slot], first = on, nodes[on].depth
        for label in range(first, len(scores)):
            odds[slot, label] = odds[0, label]
        while on:
            multiply(odds[slot, first:], factors[0, nodes[on].depth - 1, first:])
            on = nodes[nodes[on].parent].last_on
    if len(table):
        room = np.empty((2, table.shape[2]))
        node.priority += log_counting_bound(odds[slot, depth:], depth, table, room)
    else:
        node.priority += log_bound_from_odds(odds[slot], factors[1], factors[2], depth, end)
