"""A search's name with its setting, and how each kind of setting is read.

A reader takes the name, what follows the colon, and the whole text as its messages quote it.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from labeltrace.base.errors import InputError
from labeltrace.base.numbers import read_number, read_probability

MAX_DRAWS = 100_000
MAX_COUNT = 32
MAX_PENALTY = 5
_SAMPLING = re.compile(r"(.*?)(?:\s*@\s*([0-9]{1,18}))?(\s*[: ]\s*frequent)?")


@dataclass(frozen=True)
class Method:
    name: str
    parameter: float | None = None
    """The beam's width, ε, the heuristic's depth or count, or the number of draws."""
    scale: float = 1.0
    """What A* multiplies each factor of its bound by. Below 1 the bound is not optimistic."""
    seed: int | None = None
    by_count: bool = False
    """Whether sampling answers with its most frequent leaf."""
    title: str = ""
    """The name of a user's own search or heuristic."""
    function: Callable[..., Any] | None = None
    """Their code. A trace keeps only the title."""
    length_penalty: float = 0.0
    """α: a beam ranks finished sequences by log g / length^α."""

    @property
    def number(self) -> float:
        """Return the parameter, for a search that has one."""
        assert self.parameter is not None, f"{self.name} has no parameter"
        return self.parameter

    @property
    def setting(self) -> str:
        """Return the parameter as it is written after the colon."""
        return "" if self.parameter is None else repr(self.parameter).removesuffix(".0")

    def log_discount(self, levels_below: int) -> float:
        """Return the log of the factor by which the scale lowers a bound over so many levels."""
        return min(self.parameter or 0, levels_below) * math.log(self.scale)

    def __str__(self) -> str:
        if not self.setting:
            return f"{self.name}:{self.title}" if self.title else self.name
        scale = f"*{self.scale!r}" if self.scale < 1 else ""
        seed = "" if self.seed is None else f"@{self.seed}"
        answer = ":frequent" if self.by_count else ""
        penalty = f":penalty={self.length_penalty:g}" if self.length_penalty else ""
        return f"{self.name}:{self.setting}{scale}{seed}{answer}{penalty}"


def read_width(name: str, setting: str, quoted: str) -> Method:
    first, *penalty = re.split(r"[\s:,]*penalty[\s=]*", setting, maxsplit=1)
    width, alpha = read_number(first), read_number(penalty[0]) if penalty else 0.0
    if alpha is None or not 0 <= alpha <= MAX_PENALTY:
        raise InputError(
            f"{quoted}: the length penalty must be from 0 to {MAX_PENALTY}, as in beam:4:penalty=1."
        )
    if width is None or width < 1 or not width.is_integer():
        raise InputError(f"{quoted}: the beam's width must be a whole number, 1 or more.")
    return Method(name, width, length_penalty=abs(alpha))


def read_epsilon(name: str, setting: str, quoted: str) -> Method:
    return Method(name, read_probability(setting, f"{quoted}: ε"))


def read_depth_and_scale(name: str, setting: str, quoted: str) -> Method:
    depth, star, scale = (part.strip() for part in setting.replace("×", "*").partition("*"))
    return Method(name, _read_depth(depth, quoted), _read_scale(scale, quoted) if star else 1.0)


def read_count(name: str, setting: str, quoted: str) -> Method:
    count = read_number(setting)
    if count is None or not 0 <= count <= MAX_COUNT or not count.is_integer():
        raise InputError(f"{quoted}: the count must be a whole number from 0 to {MAX_COUNT}.")
    return Method(name, abs(count))


def read_draws(name: str, setting: str, quoted: str) -> Method:
    found = _SAMPLING.fullmatch(setting[:100])
    draws = read_number(found[1]) if found else None
    if not found or draws is None or not 1 <= draws <= MAX_DRAWS or not draws.is_integer():
        raise InputError(
            f"{quoted}: the draws must be a whole number from 1 to {MAX_DRAWS:,}. A seed and "
            "the most frequent leaf are asked for as in sample:20@7:frequent."
        )
    return Method(name, draws, seed=int(found[2]) if found[2] else None, by_count=bool(found[3]))


def _read_depth(setting: str, quoted: str) -> float:
    if setting in ("inf", "infinity", "∞"):
        return math.inf
    depth = read_number(setting)
    if depth is None or depth < 0 or not depth.is_integer():
        raise InputError(f"{quoted}: the depth must be a whole number, 0 or more, or inf.")
    return abs(depth)


def _read_scale(setting: str, quoted: str) -> float:
    scale = read_number(setting)
    if scale is None or not 0 < scale <= 1:
        raise InputError(f"{quoted}: the scale after * must be above 0 and at most 1.")
    return scale
