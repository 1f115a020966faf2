"""log ĥ on a linear chain, from the scores or the odds of the labels below a node."""

import math
from typing import Any

from labeltrace.chains.batch.kernels.compiling import helper, vectorised

LARGEST_SAFE_SCORE = 600.0
"""Odds spare an exponential for each label, but overflow where a score can come near 710."""
_FACTORS_AT_ONCE = 512
"""Each is at most 2, so their product is finite."""


@helper
def largest_size(scores: Any) -> float:
    largest = 0.0
    for score in scores:
        largest = max(largest, abs(score))
    return largest


@helper
def log_bound_from_scores(scores: Any, most: Any, least: Any) -> float:
    total = 0.0
    for at in range(len(scores)):
        total -= math.log1p(math.exp(-max(scores[at] + most[at], -(scores[at] + least[at]))))
    return total


@vectorised
def log_bound_from_odds(odds: Any, most: Any, least: Any, depth: int, end: int) -> float:
    """Return log ĥ over labels `depth` to `end`. `most` and `least` are factors on the odds."""
    total = 0.0
    for first in range(depth, end, _FACTORS_AT_ONCE):
        last = min(first + _FACTORS_AT_ONCE, end)
        now, up, down = odds[first:last], most[depth, first:last], least[depth, first:last]
        product = 1.0
        for at in range(len(now)):
            product *= 1.0 + min(1.0 / (now[at] * up[at]), now[at] * down[at])
        total -= math.log(product)
    return total


@vectorised
def multiply(odds: Any, factors: Any) -> None:
    for at in range(len(odds)):
        odds[at] *= factors[at]
