"""Intervals with a promised coverage, by split conformal prediction. Not in the paper.

Vovk, Gammerman and Shafer, "Algorithmic Learning in a Random World", Springer 2005.
"""

import math
from numbers import Real

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.base.ties import TOLERANCE
from labeltrace.grades.posteriors.checking import Floats, Integers
from labeltrace.grades.searching.matrix import first_best

NAME = "coverage"
"""As a method, it is written `coverage:0.9`."""
USUAL_COVERAGE = 0.9
HOLD_BACK_SEED = 0
_DECIMALS = 9  # so that 100 × 0.07 is not rounded up to 8
_ROWS_FOR_ONE_HELD_BACK = 4


def checked_coverage(coverage: object) -> float:
    if isinstance(coverage, Real) and 0 < float(coverage) < 1:
        return float(coverage)
    raise InputError(
        f"coverage must be a share between 0 and 1, such as 0.9 for 90%, not {quote(coverage)}."
    )


def method_of(coverage: float) -> str:
    return f"{NAME}:{coverage}"


def surprises(posteriors: Floats) -> Floats:
    """Return each grade's ranked probability score, Σₖ (F(k) − [grade ≤ k])², on the last axis."""
    up_to = np.cumsum(posteriors, axis=-1)
    of_lowest = ((up_to - 1) ** 2).sum(axis=-1, keepdims=True)
    # From grade k to the next it changes by 2 F(k) − 1, so it falls to the median and then rises.
    changes = 2 * up_to - 1
    scores: Floats = of_lowest + np.cumsum(changes, axis=-1) - changes
    return scores


def fewest_rows(coverage: float) -> int:
    """Return the fewest held-back rows that keep the promise with less than the whole scale."""
    return max(math.ceil(round(coverage / (1 - coverage), _DECIMALS)), 1)


def hold_back(
    n_rows: int, coverage: float, rng: np.random.RandomState
) -> tuple[Integers, Integers]:
    """Return the rows to learn from, and those that set the limits: a quarter, or up to half if the
    promise needs them. If it needs more, none are held back."""
    count = max(n_rows // _ROWS_FOR_ONE_HELD_BACK, fewest_rows(coverage))
    held_back, learning = np.split(rng.permutation(n_rows), [count if 2 * count <= n_rows else 0])
    return np.sort(learning), np.sort(held_back)


def surprise_limits(posteriors: Floats, truth: Integers, coverage: float) -> Floats:
    """Return each label's limit, from rows that the model has not seen; inf if too few."""
    n_rows, n_labels = truth.shape
    rank = max(math.ceil(round((n_rows + 1) * coverage, _DECIMALS)), 1)
    if rank > n_rows:
        return np.full(n_labels, np.inf)
    of_truth = np.take_along_axis(surprises(posteriors), truth[..., None], axis=-1)[..., 0]
    limits: Floats = np.sort(of_truth, axis=0)[rank - 1]
    return limits


def promised_intervals(posteriors: Floats, limits: Floats) -> Integers:
    """Return the first and the last position within each label's limit; the median if none is."""
    scores = surprises(posteriors)
    inside = scores <= limits[..., None] + TOLERANCE
    median = first_best(np.moveaxis(-scores, -1, 0))
    inside |= np.arange(scores.shape[-1]) == median[..., None]
    first, last = inside.argmax(axis=-1), scores.shape[-1] - 1 - inside[..., ::-1].argmax(axis=-1)
    return np.stack([first, last], axis=-1)
