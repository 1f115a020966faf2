"""Method strings such as `beam:2`."""

import math
from dataclasses import dataclass

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import read_number, read_probability

_PLAIN = ("greedy", "exhaustive", "exact")
_EXAMPLES = {"beam": "beam:2", "epsilon": "epsilon:0.25", "astar": "astar:inf"}
_KNOWN = "greedy, beam:B, epsilon:E, astar:D, astar:inf, exhaustive or exact"


@dataclass(frozen=True)
class Method:
    name: str
    parameter: float | None = None
    """The beam's width, ε, or the heuristic's depth."""

    @property
    def setting(self) -> str:
        """The parameter as it is written after the colon."""
        return "" if self.parameter is None else repr(self.parameter).removesuffix(".0")

    def __str__(self) -> str:
        return f"{self.name}:{self.setting}" if self.setting else self.name


def parse_method(text: str) -> Method:
    if not isinstance(text, str):
        raise InputError(f"A method is text, such as {_KNOWN}, not {quote(text)}.")
    name, colon, setting = (part.strip() for part in text.lower().partition(":"))
    if name in _PLAIN:
        if colon:
            raise InputError(f"{quote(text)}: {name} takes no parameter.")
        return Method(name)
    if name not in _EXAMPLES:
        raise InputError(f"Unknown method {quote(text)}. Use {_KNOWN}.")
    if not setting:
        raise InputError(f"{quote(text)}: {name} needs a parameter, as in {_EXAMPLES[name]}.")
    if name == "epsilon":
        return Method(name, read_probability(setting, f"{quote(text)}: ε"))
    number = read_number(setting)
    if name == "beam":
        if number is None or number < 1 or not number.is_integer():
            raise InputError(f"{quote(text)}: the beam's width must be a whole number, 1 or more.")
        return Method(name, number)
    if setting in ("inf", "infinity", "∞"):
        return Method(name, math.inf)
    if number is None or number < 0 or not number.is_integer():
        raise InputError(f"{quote(text)}: the depth must be a whole number, 0 or more, or inf.")
    return Method(name, abs(number))
