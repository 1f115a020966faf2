"""Follows a student's moves in an interval search, accepting any move that ties."""

from collections.abc import Sequence

import numpy as np

from labeltrace.base.ties import TOLERANCE
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching.allocation import Allocation
from labeltrace.grades.searching.matrix import BestIntervals, Interval

Move = int | None
"""The label to widen, or None to stop."""


def allocation_after(table: GradeTable, beta: float, widened: Sequence[int]) -> Allocation:
    state = Allocation(BestIntervals(np.array(table.rows)), beta)
    for label in widened:
        state.widen(label)
    return state


def right_moves(state: Allocation) -> list[Move]:
    """Return the moves that greedy search may make next."""
    bids = state.bids()
    if bids.max() <= state.price() + TOLERANCE:
        return [None]
    return [int(label) for label in np.flatnonzero(bids >= bids.max() - TOLERANCE)]


def mass_of(table: GradeTable, label: int, interval: Interval) -> float:
    return sum(table.rows[label][interval[0] : interval[1] + 1])
