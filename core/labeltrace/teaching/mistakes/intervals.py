"""Recognises the intervals that the known mistakes give. Any tie is allowed."""

from collections.abc import Sequence

from labeltrace.base.ties import TOLERANCE
from labeltrace.display.intervals.interval_words import width_of
from labeltrace.grades.judging.referee import Move, allocation_after, mass_of, right_moves
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching.matrix import Interval, expected_f
from labeltrace.grades.searching.run import search_intervals


def mistakes_in_intervals(
    table: GradeTable, beta: float, intervals: Sequence[Interval]
) -> tuple[str, ...]:
    """Return the ids of the mistakes that give these intervals, which are not optimal."""
    rules = {"labels-alone": _are_best_alone, "stops-in-valley": _are_greedy}
    return tuple(mistake for mistake, fits in rules.items() if fits(table, beta, intervals))


def mistakes_in_widenings(
    table: GradeTable, beta: float, steps: Sequence[tuple[int, Interval]]
) -> tuple[str, ...]:
    """Return "labels-alone" if the steps end where BR_nd does, and greedy search does not."""
    ends = dict(enumerate(allocation_after(table, beta, []).intervals())) | dict(steps)
    found = mistakes_in_intervals(table, beta, list(ends.values()))
    return found if found == ("labels-alone",) else ()


def mistakes_in_moves(table: GradeTable, moves: Sequence[Move]) -> tuple[str, ...]:
    """Return "labels-alone" if the last move, a wrong one, stops at BR_nd's intervals, or goes on
    towards them where greedy search stops."""
    *before, last = moves
    state = allocation_after(table, 1, [label for label in before if label is not None])
    if last is None:
        fits = _are_best_alone(table, 1, state.intervals())
    else:
        alone = list(map(width_of, search_intervals(table.rows, "br").intervals))
        is_within = all(state.widths <= alone) and state.widths[last] < alone[last]
        fits = is_within and right_moves(state) == [None]
    return ("labels-alone",) if fits else ()


def _are_best_alone(table: GradeTable, beta: float, intervals: Sequence[Interval]) -> bool:
    def own_f(label: int, interval: Interval) -> float:
        return expected_f(mass_of(table, label, interval), width_of(interval), 1, beta)

    best = search_intervals(table.rows, "br", beta).intervals
    return all(
        own_f(label, interval) >= own_f(label, best[label]) - TOLERANCE
        for label, interval in enumerate(intervals)
    )


def _are_greedy(table: GradeTable, beta: float, intervals: Sequence[Interval]) -> bool:
    state, widths = allocation_after(table, beta, []), list(map(width_of, intervals))
    while (moves := right_moves(state)) != [None]:
        wanted = [at for at in moves if at is not None and state.widths[at] < widths[at]]
        if not wanted:
            return False
        state.widen(wanted[0])
    return list(state.widths) == widths and all(
        mass_of(table, label, interval) >= mass_of(table, label, state.interval(label)) - TOLERANCE
        for label, interval in enumerate(intervals)
    )
