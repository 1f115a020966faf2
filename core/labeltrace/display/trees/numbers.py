"""Probabilities as text. Every function takes a logarithm, so tiny values survive."""

import math
from decimal import ROUND_CEILING, Decimal

from labeltrace.base.numbers import log
from labeltrace.base.ties import log_tied

_ROUND_HALF_UP = 1e-12  # as students do, and alike for values that differ only by rounding


def show(log_value: float, digits: int = 3) -> str:
    """Format a probability to `digits` significant digits, or more if it would read as 1."""
    if log_value == -math.inf:
        return "0"
    log_value += _ROUND_HALF_UP
    if log_value >= math.log(1e-4):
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


class Probabilities:
    """How a view writes a node's numbers, and the words that go with them."""

    times, measure, at_most, sign = "×", "g × ĥ", "at most", "≤"

    def show(self, log_value: float) -> str:
        return show(log_value)

    def pair(self, log_a: float, log_b: float) -> tuple[str, str]:
        return show_pair(log_a, log_b)

    def named(self, text: str) -> str:
        """Return a number for a place where nothing else says what kind it is."""
        return text

    def above_epsilon(self, setting: str) -> str:
        return f"above ε = {setting}"

    def stub(self, count: int, log_g: float) -> str:
        """Return text such as "50,244 more, each below 0.004". As in a box, the number is g."""
        if log_g == -math.inf:
            return f"{count:,} more, each 0"
        if count == 1:
            return f"1 more, at {show(log_g)}"
        best = Decimal(log_g + 1e-9).exp()  # so that 0.1 is not "below 0.1"
        above = best.quantize(Decimal(1).scaleb(best.adjusted() - 2), ROUND_CEILING)
        return f"{count:,} more, each below {show(float(above.ln()))}"

    def reworded(self, rule: str) -> str:
        """Return one of our own rules or lines of pseudocode in these terms."""
        return rule


class Costs(Probabilities):
    """−log p, which adds up along a path. Lower is better."""

    times, measure, at_most, sign = "+", "g + h", "at least", "≥"

    def show(self, log_value: float, decimals: int = 2) -> str:
        return "∞" if log_value == -math.inf else f"{abs(log_value):.{decimals}f}"

    def pair(self, log_a: float, log_b: float) -> tuple[str, str]:
        decimals = 2
        while self.show(log_a, decimals) == self.show(log_b, decimals) and not log_tied(
            log_a, log_b
        ):
            decimals += 1
        return self.show(log_a, decimals), self.show(log_b, decimals)

    def named(self, text: str) -> str:
        return f"cost {text}"

    def above_epsilon(self, setting: str) -> str:
        return f"cheaper than −log ε = {self.show(log(float(setting)))}"

    def stub(self, count: int, log_g: float) -> str:
        return f"{count:,} more, each ≥ {self.show(log_g)}"

    def reworded(self, rule: str) -> str:
        for old, new in _IN_COSTS:
            rule = rule.replace(old, new)
        return rule


_IN_COSTS = (
    ("best g × ĥ: its probability so far, times", "lowest f = g + h: its cost so far, plus"),
    ("largest g", "lowest g"),
    ("g × ĥ ≤", "g + h ≥"),
    ("g × ĥ", "g + h"),
    ("ĥ", "h"),
    ("with g > ", "with g < −log "),
    ("most probable open", "cheapest open"),
    ("those above ε", "those cheaper than −log ε, for ε"),
)
PROBABILITIES, COSTS = Probabilities(), Costs()
