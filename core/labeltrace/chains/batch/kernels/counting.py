"""The counting bound, from the odds of the labels below a node."""

import math
from typing import Any

from labeltrace.chains.batch.kernels.compiling import helper, vectorised
from labeltrace.chains.trees.counting_tables import LARGEST_SCORE

_LEVELS_AT_ONCE = 256
"""The best value falls by at most half on each, so it does not underflow."""


@helper
def fill_odds(odds: Any, scores: Any) -> None:
    for at in range(len(scores)):
        odds[at] = math.exp(min(max(scores[at], -LARGEST_SCORE), LARGEST_SCORE))


@vectorised
def log_counting_bound(odds: Any, depth: int, table: Any, room: Any) -> float:
    """Return the log bound for the labels from `depth` on. `room` has two numbers per count."""
    values, switching, last = room[0], room[1], table.shape[2] - 1
    first = depth * (depth + len(odds)) - depth * (depth - 1) // 2
    for count in range(last + 1):
        values[count] = 0.0
    values[0], total = 1.0, 0.0
    for level in range(len(odds)):
        row, own = first + level, odds[level]
        for count in range(last + 1):
            raised = own * table[row, 1, count]
            switching[count] = values[count] * (raised / (1.0 + raised))
            values[count] /= 1.0 + own * table[row, 0, count]
        values[last] = max(values[last], switching[last])
        for count in range(last):
            values[count + 1] = max(values[count + 1], switching[count])
        if (level + 1) % _LEVELS_AT_ONCE == 0 or level + 1 == len(odds):
            best = 0.0
            for count in range(last + 1):
                best = max(best, values[count])
            for count in range(last + 1):
                values[count] /= best
            total += math.log(best)
    return total
