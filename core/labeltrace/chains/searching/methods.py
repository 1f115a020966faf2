"""Method strings such as `beam:2`."""

import math
import re
from dataclasses import dataclass, replace
from functools import lru_cache

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import read_number, read_probability

_PLAIN = ("greedy", "exhaustive", "exact")
_EXAMPLES = {
    "beam": "beam:2",
    "epsilon": "epsilon:0.25",
    "astar": "astar:inf",
    "sample": "sample:20",
}
_KNOWN = "greedy, beam:B, epsilon:E, astar:D, astar:inf, sample:N, exhaustive or exact"
MAX_DRAWS = 100_000
_SAMPLING = re.compile(r"(.*?)(?:\s*@\s*([0-9]{1,18}))?(\s*[: ]\s*frequent)?")


@dataclass(frozen=True)
class Method:
    name: str
    parameter: float | None = None
    """The beam's width, ε, the heuristic's depth, or the number of draws."""
    scale: float = 1.0
    """What A* multiplies each factor of its bound by. Below 1 the bound is not optimistic."""
    seed: int | None = None
    by_count: bool = False
    """Whether sampling answers with its most frequent leaf."""

    @property
    def setting(self) -> str:
        """The parameter as it is written after the colon."""
        return "" if self.parameter is None else repr(self.parameter).removesuffix(".0")

    def log_discount(self, levels_below: int) -> float:
        """What the scale takes off the bound of a node with this many levels below it."""
        return min(self.parameter or 0, levels_below) * math.log(self.scale)

    def __str__(self) -> str:
        scale = f"*{self.scale!r}" if self.scale < 1 else ""
        options = (
            scale + ("" if self.seed is None else f"@{self.seed}") + ":frequent" * self.by_count
        )
        return f"{self.name}:{self.setting}{options}" if self.setting else self.name


def parse_method(text: str) -> Method:
    if not isinstance(text, str):
        raise InputError(f"A method is text, such as {_KNOWN}, not {quote(text)}.")
    return _parse(text)


@lru_cache(maxsize=256)
def _parse(text: str) -> Method:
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
    if name == "sample":
        return _read_sampling(text, setting)
    if name == "astar":
        depth, star, scale = (part.strip() for part in setting.replace("×", "*").partition("*"))
        method = Method(name, _read_depth(text, depth))
        return replace(method, scale=_read_scale(text, scale)) if star else method
    number = read_number(setting)
    if number is None or number < 1 or not number.is_integer():
        raise InputError(f"{quote(text)}: the beam's width must be a whole number, 1 or more.")
    return Method(name, number)


def _read_sampling(text: str, setting: str) -> Method:
    found = _SAMPLING.fullmatch(setting[:100])
    draws = read_number(found[1]) if found else None
    if not found or draws is None or not 1 <= draws <= MAX_DRAWS or not draws.is_integer():
        raise InputError(
            f"{quote(text)}: the draws must be a whole number from 1 to {MAX_DRAWS:,}. A seed and "
            "the most frequent leaf are asked for as in sample:20@7:frequent."
        )
    return Method(
        "sample", draws, seed=int(found[2]) if found[2] else None, by_count=bool(found[3])
    )


def _read_scale(text: str, setting: str) -> float:
    scale = read_number(setting)
    if scale is None or not 0 < scale <= 1:
        raise InputError(f"{quote(text)}: the scale after * must be above 0 and at most 1.")
    return scale


def _read_depth(text: str, setting: str) -> float:
    if setting in ("inf", "infinity", "∞"):
        return math.inf
    number = read_number(setting)
    if number is None or number < 0 or not number.is_integer():
        raise InputError(f"{quote(text)}: the depth must be a whole number, 0 or more, or inf.")
    return abs(number)
