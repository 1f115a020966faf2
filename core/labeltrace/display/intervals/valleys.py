"""Why greedy search fell short of the optimum: some posterior has a valley."""

from typing import NamedTuple

from labeltrace.base.phrases import counted
from labeltrace.base.ties import TOLERANCE
from labeltrace.display.intervals.interval_words import amounts, span, width_of
from labeltrace.grades.judging.comparison import Comparison
from labeltrace.grades.searching.matrix import Interval
from labeltrace.grades.searching.trace import IntervalTrace


class Shortfall(NamedTuple):
    sentence: str
    valleys: dict[int, int]
    """For each label at fault, the grade at the bottom of its valley."""


def explain_greedy(comparison: Comparison, greedy: IntervalTrace) -> Shortfall:
    best = comparison.optimum
    gap = best.expected_f - greedy.expected_f
    if gap <= TOLERANCE:
        return Shortfall("Greedy finds the optimum here.", {})
    extra = [
        width_of(b) - width_of(g) for b, g in zip(best.intervals, greedy.intervals, strict=True)
    ]
    stalled = [label for label, grades in enumerate(extra) if grades > 1]
    valleys = {}
    for label in stalled or range(len(extra)):
        mine, theirs = greedy.intervals[label], best.intervals[label]
        hull = (min(mine[0], theirs[0]), max(mine[1], theirs[1]))
        if (bottom := _deepest_dip(comparison.table.rows[label], hull)) is not None:
            valleys[label] = bottom
    if stalled:
        cause = _stall(comparison, greedy, max(stalled, key=extra.__getitem__))
    else:
        cause = _overspend(comparison, greedy, extra.index(min(extra)))
    return Shortfall(f"Greedy is {amounts(gap, 0, 4)[0]} below the optimum. {cause}", valleys)


def _stall(comparison: Comparison, greedy: IntervalTrace, label: int) -> str:
    mass, wanted = comparison.matrix.mass, comparison.optimum.intervals[label]
    held, better = width_of(greedy.intervals[label]), width_of(wanted)
    price = greedy.expected_f / (1 + comparison.beta**2)
    gain, cost = amounts(comparison.matrix.gain(label, held), price)
    added = float(mass[better - 1, label] - mass[held - 1, label])
    mean, _ = amounts(added / (better - held), price)
    return (
        f"A valley stopped it: one more grade for {comparison.table.labels[label]} adds only "
        f"{gain}, at greedy's price of {cost}; but {better - held} more "
        f"({span(wanted, comparison.table.grades)}) add {mean} each on average."
    )


def _overspend(comparison: Comparison, greedy: IntervalTrace, label: int) -> str:
    spare = width_of(greedy.intervals[label]) - width_of(comparison.optimum.intervals[label])
    return (
        f"It gave {comparison.table.labels[label]} {counted(spare, 'grade')} too many before it "
        f"crossed a valley, which raised the price; it never takes a grade back."
    )


def _deepest_dip(row: tuple[float, ...], within: Interval) -> int | None:
    first, last = within
    depths = {
        grade: min(max(row[first:grade]), max(row[grade + 1 : last + 1])) - row[grade]
        for grade in range(first + 1, last)
    }
    bottom = max(depths, key=depths.__getitem__, default=None)
    return bottom if bottom is not None and depths[bottom] > TOLERANCE else None
