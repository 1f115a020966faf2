"""What an interval search leaves behind.

Every event has the totals over all labels after it: `mass`, `size` (the number of grades)
and `expected_f`. Labels and grades are positions, from 0.
"""

from dataclasses import dataclass

from labeltrace.grades.searching.matrix import Interval


@dataclass(frozen=True, slots=True)
class _Totals:
    mass: float
    size: int
    expected_f: float


@dataclass(frozen=True, slots=True)
class Started(_Totals):
    """Every search starts from each label's most probable grade."""

    intervals: tuple[Interval, ...]


@dataclass(frozen=True, slots=True)
class Widened(_Totals):
    """Greedy gave a grade to the label that gained most, because `gain` was above `price`."""

    label: int
    interval: Interval
    gain: float
    price: float


@dataclass(frozen=True, slots=True)
class Refused(_Totals):
    """The best gain was not above the price, so greedy stopped. The totals are what
    the refused step would have given."""

    label: int
    interval: Interval
    gain: float
    price: float


@dataclass(frozen=True, slots=True)
class Chosen(_Totals):
    """`br` or `budget` settled one label."""

    label: int
    interval: Interval


@dataclass(frozen=True, slots=True)
class Priced(_Totals):
    """One pass of `exact`: what every label bought at this price for a grade."""

    price: float
    intervals: tuple[Interval, ...]


Event = Started | Widened | Refused | Chosen | Priced
