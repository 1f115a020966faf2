"""For a linear chain: the least and the most that exactly t labels can add to a later score."""

from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from labeltrace.chains.trees.linear import LabelWeights

LARGEST_SCORE = 400.0
"""Scores are clipped to this, which changes no probability by more than e⁻¹⁰⁰."""
_LARGEST_REACH = 300.0
"""With that, odds stay finite."""
_MOST_BYTES = 160_100_000
"""Counts up to 4 at 2,000 labels."""

_LATEST: WeakKeyDictionary[LabelWeights, NDArray[np.float64]] = WeakKeyDictionary()
_BUILDING = Lock()


def counting_table(weights: LabelWeights, count: int) -> NDArray[np.float64] | None:
    """Return a table of factors on the odds, or None if ĥ∞ must do.

    Row `first_row(k) + i − k` is about what the labels k … i − 1 do to label i: `[0, t]` if t of
    them lower it most, and `[1, t]` if t of them raise it most. The last t stands for any number.

    It counts less far where memory demands. None means that ĥ∞ must do.
    """
    n_labels = len(weights.effect)
    affordable = _MOST_BYTES // (16 * first_row(n_labels, n_labels)) - 1
    count = min(count, n_labels, affordable)
    if count < 1 or weights.reach > _LARGEST_REACH:
        return None
    with _BUILDING:
        if weights not in _LATEST or _LATEST[weights].shape[2] != count + 1:
            _LATEST.pop(weights, None)
            _LATEST[weights] = _build(weights, count)
        return _LATEST[weights]


def first_row(depth: int, n_labels: int) -> int:
    return depth * n_labels - depth * (depth - 1) // 2


def _build(weights: LabelWeights, count: int) -> NDArray[np.float64]:
    n_labels = len(weights.effect)
    table = np.zeros((first_row(n_labels, n_labels), 2, count + 1))
    for side, (sign, widest) in enumerate([(-1, weights.least), (1, weights.most)]):
        # For each label, the strongest effects on it so far, strongest first.
        strongest = np.full((n_labels, count - 1), -np.inf)
        for depth in reversed(range(n_labels)):
            later = slice(depth + 1, None)
            candidates = np.column_stack([strongest[later], sign * weights.effect[depth, later]])
            strongest[later] = -np.sort(-candidates, axis=1)[:, : count - 1]
            rows = table[first_row(depth, n_labels) : first_row(depth + 1, n_labels), side]
            rows[:, 1:count] = sign * np.nan_to_num(strongest[depth:], neginf=0).cumsum(axis=1)
            rows[:, count] = widest[depth, depth:]
    return np.exp(table, out=table)
