"""Method strings such as `budget:7`, and β."""

from numbers import Real
from typing import NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import read_number

MAX_BETA = 1e6
MAX_BUDGET_CELLS = 50_000_000
_KNOWN = "point, br, greedy, exact or budget:N"


class Method(NamedTuple):
    name: str
    budget: int = 0

    def __str__(self) -> str:
        return f"budget:{self.budget}" if self.name == "budget" else self.name


def is_iblr(text: str) -> bool:
    return str(text).strip().lower() == "iblr"


def parse_method(text: str, n_labels: int, n_grades: int) -> Method:
    name, colon, setting = (part.strip() for part in str(text).lower().partition(":"))
    if name in ("point", "br", "greedy", "exact") and not colon:
        return Method(name)
    if is_iblr(text):
        raise InputError(
            "iblr learns from data, and searches no posteriors. Use it in IntervalClassifier or "
            "in labeltrace evaluate grades."
        )
    if name != "budget":
        raise InputError(f"Unknown method {quote(text)}. Use {_KNOWN}.")
    budget = read_number(setting)
    if budget is None or not budget.is_integer() or not 1 <= budget / n_labels <= n_grades:
        raise InputError(
            f"{quote(text)} is impossible: each label takes 1 to {n_grades} grades, so the budget "
            f"must be a whole number from {n_labels} to {n_labels * n_grades}."
        )
    if n_labels * (budget - n_labels + 1) > MAX_BUDGET_CELLS:
        raise InputError(
            f"{quote(text)} is too large: labels × spare grades is over {MAX_BUDGET_CELLS:,}."
        )
    return Method(name, int(budget))


def checked_beta(beta: object) -> float:
    if isinstance(beta, Real) and not isinstance(beta, bool) and not beta < 0 and beta <= MAX_BETA:
        return float(beta)
    raise InputError(f"β (beta) must be a number from 0 to {MAX_BETA:,.0f}, not {quote(beta)}.")
