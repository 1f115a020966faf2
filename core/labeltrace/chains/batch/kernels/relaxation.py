"""Bounds what lies below a node by letting its labels take any value from 0 to 1.

With z = scores + y·effect, a label set y has log probability Σ yᵢzᵢ − softplus(zᵢ). Adding
d·Σ yᵢ(1 − yᵢ) changes nothing at 0 and 1, and for a large enough d makes the whole concave. Then
the tangent plane at any point lies above every label set.
"""

import math
from typing import Any

from labeltrace.chains.batch.kernels.compiling import vectorised

_MOST_SWEEPS = 12
_FACTORS_AT_ONCE = 512
"""Each is at most 2, so their product is finite."""


@vectorised
def relaxed_cut(
    scores: Any, depth: int, effect: Any, bends: Any, d: float, point: Any, bar: float, room: Any
) -> tuple[bool, int]:
    """Return whether no leaf below has a log probability above `bar`, and the sweeps taken.

    It climbs from `point`, and leaves that where it stopped. `bends` only guides the climb.
    """
    n_labels = len(scores)
    z, residuals, slopes = room[0], room[1], room[2]
    for label in range(depth, n_labels):
        z[label] = scores[label]
    for label in range(depth, n_labels):
        if point[label] > 0:
            _add(z[label + 1 :], point[label], effect[label, label + 1 :])
    for sweep in range(1, _MOST_SWEEPS + 1):
        height = _height(point[depth:], z[depth:], d, residuals[depth:])
        if height > bar:
            return False, sweep
        for label in range(depth, n_labels):
            y = point[label]
            passed_on = _dot(effect[label, label + 1 :], residuals[label + 1 :])
            slopes[label] = slope = z[label] + passed_on + d * (1 - 2 * y)
            height += max(slope * (1 - y), -slope * y)
        if height <= bar:
            return True, sweep
        for label in range(depth, n_labels):
            wanted = point[label] + slopes[label] / (2 * d - bends[label, label])
            reached = min(max(wanted, 0.0), 1.0)
            move, point[label] = reached - point[label], reached
            if move != 0:
                _add(z[label + 1 :], move, effect[label, label + 1 :])
                _add(slopes[label + 1 :], move, bends[label, label + 1 :])
    return False, _MOST_SWEEPS


@vectorised
def _height(point: Any, z: Any, d: float, residuals: Any) -> float:
    """Return the relaxed log probability at `point`, and fill in each y − sigmoid(z)."""
    height, product = 0.0, 1.0
    for at in range(len(z)):
        y, small = point[at], math.exp(-abs(z[at]))
        residuals[at] = y - (1.0 if z[at] > 0 else small) / (1.0 + small)
        height += (y - 1.0 if z[at] > 0 else y) * z[at] + d * y * (1.0 - y)
        product *= 1.0 + small
        if (at + 1) % _FACTORS_AT_ONCE == 0:
            height, product = height - math.log(product), 1.0
    return height - math.log(product)


@vectorised
def _add(sums: Any, times: float, terms: Any) -> None:
    for at in range(len(terms)):
        sums[at] += times * terms[at]


@vectorised
def _dot(first: Any, second: Any) -> float:
    total = 0.0
    for at in range(len(first)):
        total += first[at] * second[at]
    return total
