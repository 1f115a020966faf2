"""An order of nodes as people type it or their programs print it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.trees.node import Prefix, spell

MAX_ORDER = 5_000

_GROUP = re.compile(r"[(\[]([\s,01]*)[)\]]")
_NESTED = re.compile(r"[)\]][\s,;]*(?:->|→)?\s*[(\[]|[(\[]\s*[(\[]")
_BETWEEN = re.compile(
    r"""(?:[\s,;|/()\[\]{}"'`“”‘’→⇒>–—、-]|=>|(?<!\.)\.(?![\d.])"""
    r"|\b(?:then|and|next|finally|nodes?)\b)+"
)
_WORKING = re.compile(
    r"[(\[](?=[^()\[\]]{0,60}?(?:\.\d|%|\b[gfp] ?=))"
    r"[^()\[\],]{0,60}(?:,\D[^()\[\],]{0,30}\.\d+)*[)\]]"
    r"|(?:(?:\b[gfp] ?)?[=:] ?|(?<!\w))(?:0?\.\d+|\d+(?:\.\d+)? ?%)|[=:] ?1\.0+"
)
"""A probability written beside a node."""
_DECIMAL_COMMA = re.compile(r"([(\[=:*×] ?0),(?=\d++(?!,\d))")
_SURELY_DECIMAL = re.compile(r"[(\[=:] ?0,\d*[2-9]")
"""Without one like this, (0,1) is a node."""
_ROOTS = ("root", "start", "ε", "∅")


def read_order(text: str) -> tuple[Prefix, ...]:
    """Read `1, 10, 101`, or `[(), (1,), (1, 0)]`. The root may be named first, or left out."""
    order: list[Prefix] = []
    for word in _words(unicodedata.normalize("NFKC", text).lower()):
        if word in _ROOTS and not order:
            continue
        if word.strip("01"):
            raise InputError(f"{quote(word)} is not a node. Write nodes as in 1, 10, 101.")
        if len(order) == MAX_ORDER:
            raise InputError(f"An order can have up to {MAX_ORDER:,} nodes.")
        order.append(tuple(map(int, word)))
    return tuple(order)


def write_order(order: Iterable[Prefix]) -> str:
    return ", ".join(spell(prefix) for prefix in order if prefix)


def _words(text: str) -> Iterator[str]:
    if _SURELY_DECIMAL.search(text):
        text = _DECIMAL_COMMA.sub(r"\1.", text)
    text = _WORKING.sub(" ", text)
    # In "(1, 0), (01, 11)" the brackets hold levels, and not the labels of one node.
    has_levels = any(re.search(r"\d\d", group) for group in _GROUP.findall(text))
    is_tuples = _NESTED.search(text) or re.search(r"\d[\s,;→]+\([01],", text)
    if is_tuples and not has_levels:
        text = _GROUP.sub(lambda group: " " + re.sub(r"\D", "", group[1]) + " ", text)
    return filter(None, _BETWEEN.split(text))
