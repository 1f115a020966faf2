"""What interval methods and intervals are called on screen."""

from collections.abc import Sequence

from labeltrace.display.intervals.catalogue import words_of
from labeltrace.display.look import Look
from labeltrace.grades.searching.matrix import Interval
from labeltrace.grades.searching.methods import coverage_in


def look_of(method: str) -> Look:
    if (coverage := coverage_in(method)) is not None:
        rule = "Takes every grade that is not too surprising."
        return Look(f"{100 * coverage:g}% sure", "a promise", "#A58FE0", rule)
    look, setting = words_of(method).look, method.partition(":")[2]
    return look._replace(title=look.title.format(setting), rule=look.rule.format(setting))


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
