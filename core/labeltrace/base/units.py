"""Centres and scales the columns whose units would spoil a linear model, and no others.

LIBLINEAR stops once its gradient has shrunk by a fixed factor, which one large column achieves
alone. Its penalty silences a small column, and one far from zero, whose intercept costs too much.
The papers take their features as given, so the limits here leave the papers' data alone.
"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Floats = NDArray[np.float64]

_LARGEST_VALUE, _LARGEST_MEDIAN = 30_000, 500
_LARGEST_RESCALED = 3_000
_SMALLEST_SPAN, _MOST_SPANS_FROM_ZERO = 1e-3, 100
_LEAST_WORD_WEIGHT = 0.02
_ROUNDING, _NOTHING = 1e-14, 1e-150
_MOST_TRIAL_COLUMNS, _MOST_TRIAL_ROWS = 300, 5_000
_RIDGE = 4.0
"""Least squares shrinks with this penalty as logistic regression does with C = 1."""
_CLEAR_GAIN = 0.2
"""The least fall in the log of a trial's error. The papers' data reach 0.15."""
_FEWEST_EXCEPTIONS = 10
"""A target with fewer rows away from its usual value could be fitted by luck."""


@dataclass(frozen=True)
class Units:
    """Each of `columns` becomes (value − centre) / size. Only a column without zeros has a
    centre, so sparse features stay sparse, and give the model that dense ones do."""

    columns: NDArray[np.intp]
    centres: Floats
    sizes: Floats

    def apply(self, features: Any) -> Any:
        if not len(self.columns):
            return features
        centres, sizes = np.zeros(features.shape[1]), np.ones(features.shape[1])
        centres[self.columns], sizes[self.columns] = self.centres, self.sizes
        if not sparse.issparse(features):
            return (features - centres) / sizes
        every_row = sparse.csr_array(np.ones((features.shape[0], 1)))
        centred = sparse.csr_array(features) - every_row @ sparse.csr_array([centres])
        centred.data /= sizes[centred.indices]
        # From its parts, since only then does SciPy take the 32-bit indices that LIBLINEAR needs.
        return sparse.csr_matrix((centred.data, centred.indices, centred.indptr), centred.shape)

    def restore(self, weights: Floats, intercepts: Floats) -> tuple[Floats, Floats]:
        """Convert a model of the rescaled features to one of the given features, so that prediction
        needs no extra step. `weights` has a row for each intercept."""
        restored = weights.copy()
        restored[:, self.columns] /= self.sizes
        return restored, intercepts - restored[:, self.columns] @ self.centres


def choose_units(features: Any, targets: Any = None) -> Units:
    """Return the rescaling of extreme columns, and of unusual ones too if that predicts some column
    of `targets` clearly better."""
    if not sparse.issparse(features):
        features = np.asarray(features, dtype=float)
    low, high = (_flat(end).astype(float) for end in (features.min(axis=0), features.max(axis=0)))
    finite = np.isfinite(low) & np.isfinite(high)  # the model names what is not
    low, high = np.where(finite, low, 0), np.where(finite, high, 0)
    largest, from_zero = np.maximum(high, -low), np.maximum(low, -high)
    with np.errstate(over="ignore"):
        span = high - low
    varies = span > _ROUNDING * largest + _NOTHING
    is_off_centre = from_zero > 0

    extreme = largest > _LARGEST_VALUE
    extreme |= varies & ((span < _SMALLEST_SPAN) | (from_zero / _MOST_SPANS_FROM_ZERO > span))
    if len(large := np.flatnonzero(largest > _LARGEST_MEDIAN)):
        amounts = abs(features[:, large])
        extreme[large] |= 2 * _count(amounts > _LARGEST_MEDIAN) > _count(amounts > 0)
    unusual = varies & ~extreme & ((span < 1) | is_off_centre)

    def units_of(chosen: Any) -> Units:
        columns = np.flatnonzero(chosen)
        shifted = (is_off_centre & chosen)[columns]
        return _median_units(features, columns, largest[columns], shifted, varies[columns])

    needed = units_of(extreme)
    fit_for_trial = finite.all() and features.shape[1] <= _MOST_TRIAL_COLUMNS
    if targets is None or not unusual.any() or not fit_for_trial:
        return needed
    is_share = (low >= 0) & (high <= 1)
    is_rare = (
        is_share & (span > _LEAST_WORD_WEIGHT) & (2 * _count(features != 0) < features.shape[0])
    )
    if 2 * (is_rare & unusual).sum() > len(span):  # as TF-IDF gives; its weights are meant
        unusual &= ~is_share
    thorough = units_of(extreme | unusual)
    return thorough if _is_clearly_better(thorough, needed, features, targets) else needed


def _median_units(features: Any, columns: Any, largest: Floats, shifted: Any, varies: Any) -> Units:
    """Return centres and sizes for these columns. They are medians, so that a long tail does not
    squash the other values. Zeros do not count, so that a rare word keeps its weight."""
    centres, sizes = np.zeros(len(columns)), np.ones(len(columns))
    by_column = sparse.csc_array(features[:, columns])
    for at, (start, end) in enumerate(pairwise(by_column.indptr)):
        shares = by_column.data[start:end] / largest[at]  # a sum of the values might overflow
        centres[at] = np.median(shares) if shifted[at] else 0
        distances = abs(shares - centres[at])
        if varies[at]:
            usual = np.median(distances[distances > 0])
            sizes[at] = max(usual, distances.max() / _LARGEST_RESCALED)
    return Units(columns, centres * largest, sizes * largest)


def _is_clearly_better(new: Units, old: Units, features: Any, targets: Any) -> bool:
    rows = slice(None, None, 1 + features.shape[0] // _MOST_TRIAL_ROWS)
    wanted = np.asarray(targets[rows], dtype=float).reshape(features[rows].shape[0], -1)
    exceptions = _count(wanted != np.median(wanted, axis=0))
    wanted = (wanted - wanted.mean(axis=0))[:, exceptions >= _FEWEST_EXCEPTIONS]
    before, after = (_trial_errors(units.apply(features[rows]), wanted) for units in (old, new))
    gain_by_chance = (15 + features.shape[1] / 3) / len(wanted)  # above any on the samples' subsets
    return bool((np.log(before / after) > max(_CLEAR_GAIN, gain_by_chance)).any())


def _trial_errors(features: Any, targets: Floats) -> Floats:
    """Return each target's error under ridge regression, by generalised cross-validation."""
    dense = features.toarray() if sparse.issparse(features) else features
    inputs = np.column_stack([dense, np.ones(len(dense))])
    products = inputs.T @ inputs
    inverse = np.linalg.inv(products + _RIDGE * np.eye(len(products)))
    residuals = targets - inputs @ (inverse @ (inputs.T @ targets))
    free_rows = len(inputs) - np.vdot(inverse, products)
    return np.asarray((residuals**2).sum(axis=0) / free_rows**2)


def _count(cells: Any) -> Any:
    return _flat(cells.sum(axis=0))


def _flat(row: Any) -> Any:
    return np.ravel(row.toarray() if sparse.issparse(row) else row)
