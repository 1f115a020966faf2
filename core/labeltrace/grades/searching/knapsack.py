"""The most mass for a fixed number of grades: a multiple-choice knapsack.

`mass` is S, of shape (grades, rows, labels). A label's first grade is compulsory, so the
knapsack holds only the spare ones.
"""

import numpy as np

from labeltrace.grades.posteriors.checking import Floats, Integers
from labeltrace.grades.searching.matrix import first_best


def best_totals(mass: Floats, spare: int) -> Floats:
    """Return, at [l, row, n], the most that labels l, l + 1 … hold with exactly n spare grades."""
    n_grades, n_rows, n_labels = mass.shape
    best = np.full((n_labels + 1, n_rows, spare + 1), -np.inf)
    best[n_labels, :, 0] = 0
    for label in reversed(range(n_labels)):
        for extra in range(min(n_grades, spare + 1)):
            taking = mass[extra, :, label, None] + best[label + 1, :, : spare + 1 - extra]
            np.maximum(best[label, :, extra:], taking, out=best[label, :, extra:])
    return best


def budget_widths(mass: Floats, budget: int) -> Integers:
    """Return the best widths, of shape (rows, labels). The earlier label wins a tie."""
    n_grades, n_rows, n_labels = mass.shape
    best = best_totals(mass, budget - n_labels)
    left, rows = np.full(n_rows, budget - n_labels), np.arange(n_rows)
    extras = np.arange(n_grades)[::-1]  # the widest first, so that it wins a tie
    widths = np.empty((n_rows, n_labels), dtype=np.intp)
    for label in range(n_labels):
        after = left - extras[:, None]
        rest = np.where(after >= 0, best[label + 1, rows, np.maximum(after, 0)], -np.inf)
        extra = extras[first_best(mass[extras, :, label] + rest)]
        widths[:, label], left = extra + 1, left - extra
    return widths
