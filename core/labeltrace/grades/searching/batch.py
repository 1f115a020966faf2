"""The interval searches for many examples at once, without traces."""

from typing import Any

import numpy as np

from labeltrace.base.errors import InputError
from labeltrace.grades.posteriors.checking import Floats, Integers, normalised
from labeltrace.grades.searching.catalogue import SEARCHES
from labeltrace.grades.searching.matrix import (
    best_masses,
    first_best,
    running_totals,
)
from labeltrace.grades.searching.methods import checked_beta, parse_method

_CELLS_AT_ONCE = 160_000
"""Few enough for the processor's cache, which makes time linear in the size of the batch."""


def batch_intervals(posteriors: Any, method: str = "exact", beta: float = 1.0) -> Integers:
    """Return what `search_intervals` gives for each row, vectorised.

    Parameters
    ----------
    posteriors : array-like of shape (rows, labels, grades)

    Returns
    -------
    ndarray of shape (rows, labels, 2)
        The first and the last position on the scale, inclusive.
    """
    try:
        values = np.asarray(posteriors, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"The posteriors are not an array of numbers: {error}") from error
    if values.ndim != 3 or 0 in values.shape[1:]:
        raise InputError(f"Posteriors need the shape (rows, labels, grades), not {values.shape}.")
    n_rows, n_labels, n_grades = values.shape
    parsed, beta = parse_method(method, n_labels, n_grades), checked_beta(beta)
    intervals = np.empty((n_rows, n_labels, 2), dtype=np.intp)
    step = max(1, _CELLS_AT_ONCE // (n_labels * max(n_grades, (parsed.budget - n_labels) // 16)))
    for first in range(0, n_rows, step):

        def place(index: tuple[int, ...], first: int = first) -> str:
            row = f"Row {first + index[0]}, label {index[1]}"
            return f"{row} at position {index[2]}" if len(index) == 3 else row

        totals = running_totals(normalised(values[first : first + step], place))
        widths = SEARCHES[parsed.name].batch_widths(best_masses(totals), beta, parsed.budget)
        intervals[first : first + step] = _locate(totals, widths)
    return intervals


def _locate(totals: Floats, widths: Integers) -> Integers:
    """Return the leftmost best interval of each chosen width."""
    # A window that runs off the scale lies within the last whole one, so it never comes first.
    ends = np.minimum(np.arange(len(totals) - 1)[:, None, None] + widths, len(totals) - 1)
    starts = first_best(np.take_along_axis(totals, ends, axis=0) - totals[:-1])
    return np.stack([starts, starts + widths - 1], axis=-1)
