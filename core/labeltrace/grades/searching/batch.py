"""The interval searches for many examples at once, without traces."""

from typing import Any

import numpy as np

from labeltrace.base.errors import InputError
from labeltrace.base.ties import TOLERANCE
from labeltrace.grades.posteriors.checking import Floats, Integers, normalised
from labeltrace.grades.searching.knapsack import budget_widths
from labeltrace.grades.searching.matrix import (
    best_masses,
    expected_f,
    first_best,
    grade_price,
    running_totals,
)
from labeltrace.grades.searching.methods import Method, checked_beta, parse_method

_CELLS_AT_ONCE = 160_000
"""Few enough for the processor's cache, which makes time linear in the size of the batch."""


def batch_intervals(posteriors: Any, method: str = "exact", beta: float = 1.0) -> Integers:
    """What `search_intervals` gives for each row, vectorised.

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
        intervals[first : first + step] = _locate(
            totals, _widths(best_masses(totals), parsed, beta)
        )
    return intervals


def _widths(mass: Floats, method: Method, beta: float) -> Integers:
    """From S of shape (grades, rows, labels) to widths of shape (rows, labels)."""
    match method.name:
        case "br":
            return first_best(expected_f(mass, _every_width(mass), 1, beta)) + 1
        case "greedy":
            return _greedy(mass, beta)
        case "exact":
            return _exact(mass, beta)
        case "budget":
            return budget_widths(mass, method.budget)
    return np.ones(mass.shape[1:], dtype=np.intp)


def _every_width(mass: Floats) -> Floats:
    return np.arange(1.0, len(mass) + 1)[:, None, None]


def _greedy(mass: Floats, beta: float) -> Integers:
    _, n_rows, n_labels = mass.shape
    gains = np.diff(mass, axis=0, append=-np.inf)
    widths, bids = np.ones((n_rows, n_labels), dtype=np.intp), gains[0].copy()
    total, rows, size = mass[0].sum(axis=1), np.arange(n_rows), n_labels
    while len(rows):
        winners = first_best(bids[rows].T)
        pays = bids[rows, winners] > grade_price(total[rows], size, n_labels, beta) + TOLERANCE
        rows, winners, size = rows[pays], winners[pays], size + 1
        total[rows] += bids[rows, winners]
        bids[rows, winners] = gains[widths[rows, winners], rows, winners]
        widths[rows, winners] += 1
    return widths


def _exact(mass: Floats, beta: float) -> Integers:
    _, n_rows, n_labels = mass.shape
    widths, rows = np.ones((n_rows, n_labels), dtype=np.intp), np.arange(n_rows)
    price = grade_price(mass[0].sum(axis=1), n_labels, n_labels, beta)
    while len(rows):
        bought = first_best(mass - price[:, None] * _every_width(mass))
        widths[rows] = bought + 1
        total = np.take_along_axis(mass, bought[None], axis=0)[0].sum(axis=1)
        before, price = price, grade_price(total, widths[rows].sum(axis=1), n_labels, beta)
        rising = (1 + beta**2) * (price - before) > TOLERANCE
        # The price only rises, so no label will want more than it has just bought.
        rows, price, mass = rows[rising], price[rising], mass[: bought.max() + 1, rising]
    return widths


def _locate(totals: Floats, widths: Integers) -> Integers:
    """The leftmost best interval of each chosen width."""
    # A window that runs off the scale lies within the last whole one, so it never comes first.
    ends = np.minimum(np.arange(len(totals) - 1)[:, None, None] + widths, len(totals) - 1)
    starts = first_best(np.take_along_axis(totals, ends, axis=0) - totals[:-1])
    return np.stack([starts, starts + widths - 1], axis=-1)
