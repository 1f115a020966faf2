"""The matrix S: for each width and label, the most probable run of that many grades.

Lastra, Luaces and Bahamonde, "Interval prediction for graded multi-label classification",
Pattern Recognition Letters, section 4.1. Arrays here have the width, less one, as their first
axis; any axes may follow, so that one example and a batch share the code.
"""

from typing import Any, TypeVar

import numpy as np

from labeltrace.base.ties import TOLERANCE
from labeltrace.grades.posteriors.checking import Floats, Integers

Interval = tuple[int, int]
"""The first and the last position on the scale, inclusive."""

Amount = TypeVar("Amount", float, Floats)


def grade_price(mass: Amount, size: Any, n_labels: int, beta: float) -> Amount:
    """Return F / (1 + β²). One more grade raises expected F exactly if it adds more mass."""
    price: Amount = mass / (size + beta**2 * n_labels)
    return price


def expected_f(mass: Amount, size: Any, n_labels: int, beta: float) -> Amount:
    """Return (1 + β²) × mass / (size + β² × labels), even for dependent labels, by linearity."""
    return (1 + beta**2) * grade_price(mass, size, n_labels, beta)


def first_best(values: Floats) -> Integers:
    """Return the index of the largest value along the first axis; the first among equals."""
    best: Integers = (values >= values.max(axis=0) - TOLERANCE).argmax(axis=0)
    return best


def running_totals(posteriors: Floats) -> Floats:
    """Return, at entry g of the first axis, the probability of the grades before g."""
    totals = np.zeros((posteriors.shape[-1] + 1, *posteriors.shape[:-1]))
    for grade in range(posteriors.shape[-1]):
        totals[grade + 1] = totals[grade] + posteriors[..., grade]
    return totals


def best_masses(totals: Floats) -> Floats:
    return np.array([(totals[w:] - totals[:-w]).max(axis=0) for w in range(1, len(totals))])


class BestIntervals:
    """S for one example. The best interval of one width need not contain the narrower one.

    Attributes
    ----------
    mass, start : ndarray of shape (grades, labels)
        Row w − 1 holds the probability and the first position of the best interval of width w.
    """

    def __init__(self, posteriors: Floats) -> None:
        totals = running_totals(posteriors)
        self.n_labels, self.n_grades = posteriors.shape
        self.mass = best_masses(totals)
        self.start = np.array([first_best(totals[w:] - totals[:-w]) for w in range(1, len(totals))])

    def interval(self, label: int, width: int) -> Interval:
        start = int(self.start[width - 1, label])
        return start, start + width - 1

    def gain(self, label: int, width: int) -> float:
        """Return what a label of this width would gain from one grade more."""
        return float(self.mass[width, label] - self.mass[width - 1, label])
