"""Depth-first branch and bound, in two passes.

The first has no bound but g, and multiplies odds, so a node costs a few nanoseconds. That settles
nearly every row of real data. A row that it gives up goes to the second, which starts from the
first one's best leaf, and prunes by the counting bound and then by the concave relaxation.
"""

import math
from typing import Any

import numpy as np

from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.batch.kernels.bound import LARGEST_SAFE_SCORE, log_bound_from_scores
from labeltrace.chains.batch.kernels.compiling import compiled
from labeltrace.chains.batch.kernels.counting import fill_odds, log_counting_bound
from labeltrace.chains.batch.kernels.relaxation import relaxed_cut

_RELAXING_FOR_EACH_NODE = 100
"""In multiplications, for each label and each node of the budget. A sweep over m labels takes m²,
so without a limit a hopeless row of a long chain would take minutes."""
_LARGEST_COST = 1e280


@compiled
def exact_by_odds(
    scores: Any, factors: Any, reach: float, budget: int, order: Any, values: Any, results: Any
) -> int:
    """Run the first pass, and return how many rows it left uncertified. A path costs 1 / g."""
    n_labels, unsettled = scores.shape[1], 0
    limit = min(budget, 200 + 2 * n_labels**2)  # beyond this, a bound is the cheaper way
    base, on, best_on = np.empty(n_labels), np.empty(n_labels, np.intp), np.empty(n_labels, np.intp)
    # The less likely children that are still to be tried.
    costs, forks = np.empty(n_labels), np.empty((n_labels, 3), np.intp)
    for row in range(len(scores)):
        safe = True
        for label in range(n_labels):
            safe &= abs(scores[row, label]) + reach < LARGEST_SAFE_SCORE
            base[label] = math.exp(scores[row, label])
        best, bar, n_best = math.inf, _LARGEST_COST, 0
        cost, depth, n_on, waiting, explored = 1.0, 0, 0, 0, 0
        settled, leaves = False, 0
        while safe and explored < limit:
            while depth < n_labels and cost < bar:
                odds = base[depth]
                for earlier in range(n_on):
                    odds *= factors[0, on[earlier], depth]
                no = cost * (1 + odds)
                if odds > 1 + TOLERANCE:
                    if no < bar:
                        costs[waiting] = no
                        forks[waiting, 0], forks[waiting, 1], forks[waiting, 2] = depth, n_on, 0
                        waiting += 1
                    cost, on[n_on] = no / odds, depth
                    n_on += 1
                else:
                    if no < bar * odds:
                        costs[waiting] = no / odds
                        forks[waiting, 0], forks[waiting, 1], forks[waiting, 2] = depth, n_on, 1
                        waiting += 1
                    cost = no
                depth += 1
                explored += 1
            if cost < bar:
                best, bar, n_best = cost, cost * (1 - TOLERANCE), n_on
                explored += 1
                leaves += 1
                for at in range(n_on):
                    best_on[at] = on[at]
            while waiting and costs[waiting - 1] >= bar:
                waiting -= 1
            if not waiting or best == math.inf:
                settled = best < math.inf
                break
            waiting -= 1
            cost, depth, n_on = costs[waiting], forks[waiting, 0] + 1, forks[waiting, 1]
            on[n_on] = depth - 1
            n_on += forks[waiting, 2]
        for at in range(n_best):
            values[row, order[best_on[at]]] = 1
        result = results[row]
        result.log_probability = -math.log(best)
        result.explored = explored
        result.certified = settled
        result.evaluations = explored - leaves
        if not settled:
            unsettled += 1
    return unsettled


@compiled
def exact_by_bound(
    scores: Any,
    weights: Any,
    table: Any,
    concave_at: Any,
    bends: Any,
    budget: int,
    order: Any,
    values: Any,
    results: Any,
) -> None:
    """Run the second pass on the uncertified rows. With an empty `table` it has only ĥ∞."""
    n_labels = scores.shape[1]
    effect, most, least = weights[0], weights[1], weights[2]
    carried = np.empty((n_labels + 1, n_labels))  # the scores below each node of the path
    path, tried = np.empty(n_labels, np.int8), np.empty(n_labels + 1, np.int8)
    log_g = np.zeros(n_labels + 1)
    points = np.zeros((n_labels + 1, n_labels))  # where each node's relaxation stopped
    room, counts = np.empty((3, n_labels)), np.empty((2, table.shape[2]))
    for row in range(len(scores)):
        result = results[row]
        if result.certified:
            continue
        for label in range(n_labels):
            carried[0, label] = scores[row, label]
        depth, tried[0], explored, certified = 0, 0, 1, True
        relaxing_left = float(_RELAXING_FOR_EACH_NODE * n_labels) * budget if len(table) else 0.0
        result.evaluations += 1
        while depth >= 0:
            if depth == n_labels:
                result.log_probability = log_g[depth]
                for label in range(n_labels):
                    values[row, order[label]] = path[label]
            if depth == n_labels or tried[depth] == 2:
                depth -= 1
                continue
            score, below = carried[depth, depth], depth + 1
            path[depth] = value = (score > TOLERANCE) != tried[depth]
            tried[depth] += 1
            lead = score if value else -score
            log_g[below] = log_g[depth] + (min(lead, 0.0) - math.log1p(math.exp(-abs(lead))))
            bar = result.log_probability + TOLERANCE
            if log_g[below] <= bar:
                continue
            for label in range(below, n_labels):
                carried[below, label] = carried[depth, label] + value * effect[depth, label]
                points[below, label] = points[depth, label]
            if below < n_labels and bar > -math.inf:
                ahead = carried[below, below:]
                result.evaluations += len(ahead)
                if len(table):
                    fill_odds(room[0], ahead)
                    log_h = log_counting_bound(room[0, : len(ahead)], below, table, counts)
                else:
                    log_h = log_bound_from_scores(ahead, most[below, below:], least[below, below:])
                if log_g[below] + log_h <= bar:
                    continue
                if relaxing_left > 0:
                    d = concave_at[below]
                    point = points[below]
                    lacking = bar - log_g[below]
                    is_cut, sweeps = relaxed_cut(
                        carried[below], below, effect, bends, d, point, lacking, room
                    )
                    result.evaluations += sweeps * len(ahead)
                    relaxing_left -= sweeps * len(ahead) ** 2
                    if is_cut:
                        continue
            if explored >= budget and bar > -math.inf:
                certified = False
                break
            depth, tried[below] = below, 0
            explored += 1
        result.explored += explored
        result.certified, result.budget_reached = certified, not certified
