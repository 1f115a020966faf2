"""Intervals, masses, prices and scores as text."""

from collections.abc import Sequence

from labeltrace.base.ties import TOLERANCE
from labeltrace.grades.searching.matrix import Interval


def width_of(interval: Interval) -> int:
    return interval[1] - interval[0] + 1


def span(interval: Interval, grades: Sequence[str]) -> str:
    """Return an interval as "2–3", or as "low to high" where a dash would be hard to read."""
    first, last = grades[interval[0]], grades[interval[1]]
    if interval[0] == interval[1]:
        return first
    return f"{first}–{last}" if (first + last).isdigit() else f"{first} to {last}"


def f_name(beta: float) -> str:
    return "F₁" if beta == 1 else f"F (β = {beta:g})"


def amount(value: float, places: int = 3) -> str:
    """Format a value with two decimals, or up to `places` where they are needed."""
    whole, _, decimals = f"{value + 1e-12:.{places}f}".partition(".")
    return f"{whole}.{decimals.rstrip('0'):0<2}".replace("-", "−")


def amounts(a: float, b: float, places: int = 3) -> tuple[str, str]:
    """Format two values with enough decimals to tell them apart, unless they tie."""
    while places < 10 and amount(a, places) == amount(b, places) and abs(a - b) > TOLERANCE:
        places += 1
    return amount(a, places), amount(b, places)
