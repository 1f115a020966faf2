"""How good intervals turned out to be: section 3.1 of Lastra, Luaces and Bahamonde."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from labeltrace.base.errors import InputError
from labeltrace.base.names import default_names
from labeltrace.grades.posteriors.scale import as_grades, declared_scale, positions_on
from labeltrace.grades.searching.matrix import expected_f
from labeltrace.grades.searching.methods import checked_beta
from labeltrace.grades.searching.trace import IntervalTrace


@dataclass(frozen=True)
class IntervalScores:
    """The four scores are computed for each row and then averaged; the counts are summed."""

    recall: float
    precision: float
    f: float
    width: float
    """Grades for each label."""
    a: int
    """True grades inside an interval."""
    b: int
    """Other grades inside an interval."""
    c: int
    """True grades outside."""
    d: int
    """Other grades outside."""


def score_intervals(truth: Any, intervals: Any, grades: Any, beta: float = 1.0) -> IntervalScores:
    """Score intervals against the true grades.

    Parameters
    ----------
    truth : array-like of shape (labels,) or (rows, labels)
    intervals : array-like of that shape and 2, or an IntervalTrace
        The first and the last grade of each interval, as `predict_interval` gives them. A
        trace's own `intervals` are positions, not grades, so pass the trace itself.
    grades : list
        The scale, lowest first.

    >>> scores = score_intervals([9, 3, 5, 2], [(9, 9), (3, 5), (4, 5), (5, 8)], range(10))
    >>> scores.a, scores.b, scores.c, scores.d
    (3, 7, 1, 29)
    """
    scale, beta = declared_scale(grades), checked_beta(beta)
    if isinstance(intervals, IntervalTrace):
        if (count := len(intervals.posteriors[0])) != len(scale):
            raise InputError(f"The trace has {count} grades, but the scale has {len(scale)}.")
        intervals = scale[np.array(intervals.intervals)]
    hits, sizes, n_labels = hits_and_sizes(truth, intervals, scale)
    a, predicted, n_cells = int(hits.sum()), int(sizes.sum()), len(hits) * n_labels
    return IntervalScores(
        recall=float(hits.mean() / n_labels),
        precision=float((hits / sizes).mean()),
        f=float(np.mean(expected_f(hits, sizes, n_labels, beta))),
        width=float(sizes.mean() / n_labels),
        a=a,
        b=predicted - a,
        c=n_cells - a,
        d=n_cells * (len(scale) - 1) - (predicted - a),
    )


def hits_and_sizes(truth: Any, intervals: Any, scale: Any) -> tuple[Any, Any, int]:
    """Return each row's counts of true and of all grades in its intervals, and the label count."""
    actual, ends = as_grades(truth), as_grades(intervals)
    if actual.ndim not in (1, 2) or not actual.size or ends.shape != (*actual.shape, 2):
        raise InputError(
            f"Each true grade needs one interval, but the shapes are {actual.shape} and "
            f"{ends.shape}."
        )
    n_labels = actual.shape[-1]
    names = default_names(n_labels)
    actual = positions_on(scale, actual.reshape(-1, n_labels), names)
    first, last = np.moveaxis(positions_on(scale, ends.reshape(-1, n_labels, 2), names), -1, 0)
    for row, label in np.argwhere(first > last):
        raise InputError(f'The interval of label "{names[label]}" in row {row} runs backwards.')
    hits = ((first <= actual) & (actual <= last)).sum(axis=1)
    return hits, (last - first + 1).sum(axis=1), n_labels
