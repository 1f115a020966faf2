"""What interval methods, intervals and amounts are called on screen."""

from collections.abc import Sequence

from labeltrace.base.ties import TOLERANCE
from labeltrace.display.look import Look
from labeltrace.grades.searching.matrix import Interval

_LOOKS = {
    "point": Look("Point", "one grade each", "#8C8C8C", "Takes each label's most probable grade."),
    "br": Look("BR_nd", "each label alone", "#3A9BD9", "Gives each label the best F of its own."),
    "greedy": Look("GML_nd", "greedy", "#E69F00", "Sells one grade at a time to the highest bid."),
    "exact": Look("Optimal", "(not in the paper)", "#009E73", "Puts a price on a grade."),
    "budget": Look("Budget {}", "grades in all", "#CC79A7", "Holds the most mass in {} grades."),
}


def look_of(method: str) -> Look:
    name, _, budget = method.partition(":")
    look = _LOOKS[name]
    return look._replace(title=look.title.format(budget), rule=look.rule.format(budget))


def width_of(interval: Interval) -> int:
    return interval[1] - interval[0] + 1


def span(interval: Interval, grades: Sequence[str]) -> str:
    """As in "2–3", or "low to high" where a dash would be hard to read."""
    first, last = grades[interval[0]], grades[interval[1]]
    if interval[0] == interval[1]:
        return first
    return f"{first}–{last}" if (first + last).isdigit() else f"{first} to {last}"


def amount(value: float, places: int = 3) -> str:
    """Two decimals, or up to `places` where they are needed."""
    whole, _, decimals = f"{value + 1e-12:.{places}f}".partition(".")
    return f"{whole}.{decimals.rstrip('0'):0<2}".replace("-", "−")


def amounts(a: float, b: float, places: int = 3) -> tuple[str, str]:
    """Two values under comparison, with enough decimals to tell them apart unless they tie."""
    while places < 10 and amount(a, places) == amount(b, places) and abs(a - b) > TOLERANCE:
        places += 1
    return amount(a, places), amount(b, places)


def f_name(beta: float) -> str:
    return "F₁" if beta == 1 else f"F (β = {beta:g})"
