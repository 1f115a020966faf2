"""Numbers as people type them, and probabilities in log space."""

import math
import re

from labeltrace.base.errors import InputError, quote

_DECIMAL = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
_TYPED_NUMBER = re.compile(rf"({_DECIMAL})(?:(%)|/({_DECIMAL}))?")


def log(probability: float) -> float:
    """The natural logarithm, with log 0 = -inf."""
    return math.log(probability) if probability > 0 else -math.inf


def read_number(text: str) -> float | None:
    """Read `0.25`, `0,25`, `25%` or `1/4`. Anything else, NaN included, gives None."""
    tidy = re.sub(r"\s*([%/])\s*", r"\1", text.strip().lower())
    match = _TYPED_NUMBER.fullmatch(tidy[:400].replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    if match is None:
        return None
    divisor = 100.0 if match[2] else float(match[3] or 1)
    number = float(match[1]) / divisor if divisor else math.nan
    return number if math.isfinite(number) else None


def read_probability(text: str, what: str) -> float:
    """Read a typed probability. `what` names it in the message."""
    number = read_number(text)
    if number is None or not 0 <= number <= 1:
        raise InputError(f"{what} must be a number from 0 to 1, not {quote(text)}.")
    return abs(number)  # "-0" is 0
