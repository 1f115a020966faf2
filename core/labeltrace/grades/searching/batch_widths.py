"""Each search for many examples at once.

They go from S, of shape (grades, rows, labels), to widths of shape (rows, labels).
"""

import numpy as np

from labeltrace.base.ties import TOLERANCE
from labeltrace.grades.posteriors.checking import Floats, Integers
from labeltrace.grades.searching.matrix import expected_f, first_best, grade_price


def one_grade_each(mass: Floats) -> Integers:
    return np.ones(mass.shape[1:], dtype=np.intp)


def binary_relevance(mass: Floats, beta: float) -> Integers:
    return first_best(expected_f(mass, _every_width(mass), 1, beta)) + 1


def greedy(mass: Floats, beta: float) -> Integers:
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


def exact(mass: Floats, beta: float) -> Integers:
    _, n_rows, n_labels = mass.shape
    widths, rows = np.ones((n_rows, n_labels), dtype=np.intp), np.arange(n_rows)
    price = grade_price(mass[0].sum(axis=1), n_labels, n_labels, beta)
    while len(rows):
        bought = first_best(mass - price[:, None] * _every_width(mass))
        widths[rows] = bought + 1
        total = np.take_along_axis(mass, bought[None], axis=0)[0].sum(axis=1)
        before = price
        price = grade_price(total, widths[rows].sum(axis=1), n_labels, beta)
        rising = (1 + beta**2) * (price - before) > TOLERANCE
        # The price only rises, so no label will want more than it has just bought.
        rows, price, mass = rows[rising], price[rising], mass[: bought.max() + 1, rising]
    return widths


def _every_width(mass: Floats) -> Floats:
    return np.arange(1.0, len(mass) + 1)[:, None, None]
