"""Greedy search."""

import math
from typing import Any

from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.batch.kernels.compiling import compiled


@compiled
def greedy(scores: Any, effect: Any, budget: int, order: Any, values: Any, results: Any) -> None:
    n_labels = scores.shape[1]
    for row in range(len(scores)):
        carried = scores[row].copy()
        log_g, log_cut = 0.0, -math.inf
        for depth in range(n_labels):
            score = carried[depth]
            if score > TOLERANCE:
                values[row, order[depth]] = 1
                for later in range(depth + 1, n_labels):
                    carried[later] += effect[depth, later]
            lead = score if score > TOLERANCE else -score
            log_g += min(lead, 0.0) - math.log1p(math.exp(-abs(lead)))
            log_cut = max(log_cut, log_g - lead)
        result = results[row]
        result.log_probability, result.explored = log_g, n_labels + 1
        result.evaluations = n_labels
        result.certified = log_cut <= log_g + TOLERANCE
        result.budget_reached = budget <= n_labels
