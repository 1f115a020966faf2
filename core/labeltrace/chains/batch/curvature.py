"""What `kernels/relaxation.py` needs to know of a model, worked out when first needed."""

import math
from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from labeltrace.chains.trees.linear import Floats, LabelWeights

_USUAL_SIGMOID_SLOPE = 0.12
_CELLS_FOR_EACH_DEPTH = 20_000
"""A larger chain shares one eigenvalue among several depths."""


class Curvature(NamedTuple):
    concave_at: Floats
    """For each depth, a d that makes the labels from there on concave."""
    bends: Floats
    """Roughly the second derivatives of a label set's log probability."""


_KNOWN: WeakKeyDictionary[LabelWeights, Curvature] = WeakKeyDictionary()
_BUILDING = Lock()


def curvature_of(weights: LabelWeights) -> Curvature:
    with _BUILDING:
        if weights not in _KNOWN:
            _KNOWN[weights] = _compute(weights.effect)
        return _KNOWN[weights]


def _compute(effect: Floats) -> Curvature:
    n_labels, pairs = len(effect), effect + effect.T
    stride = math.ceil(n_labels**2 / _CELLS_FOR_EACH_DEPTH)
    # Leaving labels out never raises the largest eigenvalue, so one holds for all later depths.
    largest = [np.linalg.eigvalsh(pairs[at:, at:])[-1] for at in range(0, n_labels, stride)]
    above_rounding = np.repeat(largest, stride)[:n_labels] / 2 + 1e-6
    pairs -= _USUAL_SIGMOID_SLOPE * (effect @ effect.T)
    return Curvature(above_rounding, pairs)
