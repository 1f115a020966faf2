"""Runs an interval search by name and keeps the trace."""

from collections.abc import Iterable
from typing import Any

from labeltrace.grades.posteriors.checking import read_posteriors
from labeltrace.grades.searching.allocation import Allocation
from labeltrace.grades.searching.catalogue import SEARCHES
from labeltrace.grades.searching.events import Event, Started
from labeltrace.grades.searching.matrix import BestIntervals
from labeltrace.grades.searching.methods import checked_beta, parse_method
from labeltrace.grades.searching.trace import IntervalTrace


def search_intervals(
    posteriors: Any,
    method: str = "exact",
    beta: float = 1.0,
    *,
    labels: Iterable[str] | None = None,
) -> IntervalTrace:
    """Choose an interval of grades for each label, and record every step.

    Parameters
    ----------
    posteriors : array-like of shape (labels, grades)
        Each row sums to 1, give or take 0.02.
    method : str
        `point`, `br`, `greedy`, `exact` or `budget:N`.
    beta : float
        The β of F. A larger β values recall more, so intervals widen.
    labels : list of str, optional
        Names for the rows. The default is A, B, C …

    >>> search_intervals([[0.4, 0.1, 0.4, 0.05, 0.05]], "exact").intervals
    ((0, 2),)
    """
    rows, names = read_posteriors(posteriors, labels)
    parsed = parse_method(method, *rows.shape)
    state = Allocation(BestIntervals(rows), checked_beta(beta))
    events: list[Event] = [Started(*state.totals(), state.intervals())]
    events += SEARCHES[parsed.name].start(state, parsed.budget)
    frozen = tuple(map(tuple, rows.tolist()))
    return IntervalTrace(str(parsed), state.beta, names, frozen, tuple(events))
