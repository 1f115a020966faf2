"""Break the algorithm: make greedy interval search stall."""

import numpy as np

from labeltrace.base.ties import TOLERANCE
from labeltrace.display.intervals.interval_words import amounts
from labeltrace.grades.judging.claims import expected_f1
from labeltrace.grades.posteriors.checking import Floats
from labeltrace.grades.posteriors.editing import with_bar
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching.batch import batch_intervals

TITLE = "Greedy intervals stall"
TASK = "Drag the bars until greedy search stops with a lower expected F than the optimal search."
START = GradeTable(
    ("A", "B"),
    ("1", "2", "3", "4", "5"),
    ((0.05, 0.2, 0.5, 0.2, 0.05), (0.4, 0.3, 0.15, 0.1, 0.05)),
)
_VALUES = tuple(twentieths / 20 for twentieths in range(19))

Drag = tuple[int, int, float]
"""A label, a grade and the bar's new height."""


def judge(table: GradeTable) -> tuple[bool, str]:
    greedy, best = (float(f[0]) for f in _expected_fs([table]))
    scores = "Greedy reaches F = {}, and the optimum is {}.".format(*amounts(greedy, best, 4))
    return best > greedy + TOLERANCE, scores


def hint(table: GradeTable) -> str:
    (label, grade, value), *rest = plan(table)
    then = "That starts a valley: two peaks with a low bar between." if rest else "That does it."
    return (
        f"Drag the bar of {table.labels[label]} at grade {table.grades[grade]} from "
        f"{table.rows[label][grade]:.2f} to {value:.2f}. {then}"
    )


def plan(table: GradeTable) -> list[Drag]:
    """Return the smallest drag that meets the goal, else the first of two that do, else a fresh
    start: a bar at 1 flattens the others."""
    if drag := _winning_drag(table):
        return [drag]
    for first in (drag for drag in _drags(table) if drag[2] in (0, 0.4, 0.9)):
        if second := _winning_drag(with_bar(table, *first)):
            return [first, second]
    tallest = [max(row) for row in table.rows]
    label = tallest.index(min(tallest))
    return [(label, 0, 1.0), (label, 2, 0.45)]


def _drags(table: GradeTable) -> list[Drag]:
    bars = [(label, grade) for label, row in enumerate(table.rows) for grade in range(len(row))]
    drags = [(label, grade, value) for label, grade in bars for value in _VALUES]
    return sorted(drags, key=lambda drag: abs(drag[2] - table.rows[drag[0]][drag[1]]))


def _winning_drag(table: GradeTable) -> Drag | None:
    drags = _drags(table)
    greedy, best = _expected_fs([with_bar(table, *drag) for drag in drags])
    # A clear gap, so that it shows in the four decimals on the board.
    return next((drags[at] for at in np.flatnonzero(best > greedy + 1e-3)), None)


def _expected_fs(tables: list[GradeTable]) -> list[Floats]:
    """Return each table's expected F under greedy search, and under the optimal one."""
    posteriors = np.array([table.rows for table in tables])
    return [
        expected_f1(posteriors, batch_intervals(posteriors, method))
        for method in ("greedy", "exact")
    ]
