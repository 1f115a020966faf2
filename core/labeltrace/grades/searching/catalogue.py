"""One record for each interval search: all that the rest of `grades` needs to know of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from labeltrace.base.errors import InputError
from labeltrace.base.numbers import read_number
from labeltrace.grades.posteriors.checking import Floats, Integers
from labeltrace.grades.searching import batch_widths, searches
from labeltrace.grades.searching.allocation import Allocation
from labeltrace.grades.searching.events import Event
from labeltrace.grades.searching.knapsack import budget_widths

MAX_BUDGET_CELLS = 50_000_000


@dataclass(frozen=True, kw_only=True)
class IntervalSearch:
    """No part has a default, so a new search cannot behave like another by oversight."""

    form: str
    """How messages list it."""
    read_setting: Callable[[str, str, int, int], int] | None
    """Takes what follows the colon, the quoted text, and the numbers of labels and of grades.
    None if nothing may follow the name, and then the setting is 0."""
    start: Callable[[Allocation, int], Iterable[Event]]
    """Takes the allocation of one grade each, and the setting."""
    batch_widths: Callable[[Floats, float, int], Integers]
    """Takes S for many examples, β and the setting."""
    is_exact: bool
    """Whether it always finds the best expected F."""


def _read_budget(setting: str, quoted: str, n_labels: int, n_grades: int) -> int:
    budget = read_number(setting)
    if budget is None or not budget.is_integer() or not 1 <= budget / n_labels <= n_grades:
        raise InputError(
            f"{quoted} is impossible: each label takes 1 to {n_grades} grades, so the budget "
            f"must be a whole number from {n_labels} to {n_labels * n_grades}."
        )
    if n_labels * (budget - n_labels + 1) > MAX_BUDGET_CELLS:
        raise InputError(
            f"{quoted} is too large: labels × spare grades is over {MAX_BUDGET_CELLS:,}."
        )
    return int(budget)


SEARCHES = {
    "point": IntervalSearch(
        form="point",
        read_setting=None,
        start=lambda state, _: (),  # where every search starts is its answer
        batch_widths=lambda mass, beta, _: batch_widths.one_grade_each(mass),
        is_exact=False,
    ),
    "br": IntervalSearch(
        form="br",
        read_setting=None,
        start=lambda state, _: searches.binary_relevance(state),
        batch_widths=lambda mass, beta, _: batch_widths.binary_relevance(mass, beta),
        is_exact=False,
    ),
    "greedy": IntervalSearch(
        form="greedy",
        read_setting=None,
        start=lambda state, _: searches.greedy(state),
        batch_widths=lambda mass, beta, _: batch_widths.greedy(mass, beta),
        is_exact=False,
    ),
    "exact": IntervalSearch(
        form="exact",
        read_setting=None,
        start=lambda state, _: searches.exact(state),
        batch_widths=lambda mass, beta, _: batch_widths.exact(mass, beta),
        is_exact=True,
    ),
    "budget": IntervalSearch(
        form="budget:N",
        read_setting=_read_budget,
        start=searches.fixed_budget,
        batch_widths=lambda mass, beta, budget: budget_widths(mass, budget),
        is_exact=False,
    ),
}
