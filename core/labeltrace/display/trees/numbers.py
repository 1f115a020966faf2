"""Probabilities as text. Every function takes a logarithm, so tiny values survive."""

import math
from decimal import Decimal

from labeltrace.base.ties import log_tied

_ROUND_HALF_UP = 1e-12  # as students do, and alike for values that differ only by rounding


def show(log_value: float, digits: int = 3) -> str:
    """Format a probability to `digits` significant digits, or more if it would read as 1."""
    if log_value == -math.inf:
        return "0"
    log_value += _ROUND_HALF_UP
    if log_value >= math.log(1e-3):
        text = f"{math.exp(log_value):.{digits}g}"
        hides_doubt = text == "1" and digits < 6 and not log_tied(log_value, 0)
        return show(log_value, digits + 1) if hides_doubt else text
    exponent = math.floor(log_value / math.log(10))
    mantissa = f"{math.exp(log_value - exponent * math.log(10)):.{digits}g}"
    rounds_to_ten = float(mantissa) == 10
    return f"1e{exponent + 1}" if rounds_to_ten else f"{mantissa}e{exponent}"


def show_pair(log_a: float, log_b: float, digits: int = 3) -> tuple[str, str]:
    """Format two probabilities with enough digits to tell them apart, unless they tie."""
    while digits < 11 and show(log_a, digits) == show(log_b, digits) and not log_tied(log_a, log_b):
        digits += 1
    return show(log_a, digits), show(log_b, digits)


def show_subtraction(log_a: float, log_b: float) -> str:
    """Return text such as "0.24 − 0.216 = 0.024". It subtracts the digits shown, so it adds up."""
    a, b = show_pair(log_a, log_b)
    gap = Decimal(a) - Decimal(b)
    return f"{a} − {b} = {show(float(gap.ln()))}"
