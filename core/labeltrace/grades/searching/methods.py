"""Method strings such as `budget:7`, and β."""

from numbers import Real
from typing import NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import read_number
from labeltrace.grades.searching import promise
from labeltrace.grades.searching.catalogue import SEARCHES

MAX_BETA = 1e6


class Method(NamedTuple):
    name: str
    budget: int = 0

    def __str__(self) -> str:
        return f"{self.name}:{self.budget}" if self.budget else self.name


def is_iblr(text: str) -> bool:
    return str(text).strip().lower() == "iblr"


def coverage_in(text: str) -> float | None:
    """Return the coverage in a method such as `coverage:0.9`; None for any other method."""
    name, _, setting = (part.strip() for part in str(text).lower().partition(":"))
    if name != promise.NAME:
        return None
    share = read_number(setting)
    return promise.checked_coverage(setting if share is None else share)


def parse_method(text: str, n_labels: int, n_grades: int) -> Method:
    if is_iblr(text):
        raise InputError(
            "iblr learns from data, and searches no posteriors. Use it in IntervalClassifier or "
            "in labeltrace evaluate grades."
        )
    if coverage_in(text) is not None:
        raise InputError(
            "A promise of coverage needs rows to test a model on. Use "
            "IntervalClassifier(coverage=0.9), or --coverage with predict or evaluate grades."
        )
    name, colon, setting = (part.strip() for part in str(text).lower().partition(":"))
    search = SEARCHES.get(name)
    if search and search.read_setting:
        return Method(name, search.read_setting(setting, quote(text), n_labels, n_grades))
    if search and not colon:
        return Method(name)
    *others, last = (known.form for known in SEARCHES.values())
    raise InputError(f"Unknown method {quote(text)}. Use {', '.join(others)} or {last}.")


def checked_beta(beta: object) -> float:
    if isinstance(beta, Real) and not isinstance(beta, bool) and not beta < 0 and beta <= MAX_BETA:
        return float(beta)
    raise InputError(f"β (beta) must be a number from 0 to {MAX_BETA:,.0f}, not {quote(beta)}.")
