"""An order of nodes as people type it or their programs print it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.trees.node import Prefix, spell

MAX_ORDER = 5_000

_GROUP = re.compile(r"[(\[]([\s,01]*)[)\]]")
_NESTED = re.compile(r"[)\]][\s,;]*(?:->|→)?\s*[(\[]|[(\[]\s*[(\[]")
_BETWEEN = re.compile(r"""(?:[\s,;|/()\[\]{}"'`“”‘’→⇒>–—-]|=>|\.(?!\d)|\bthen\b|\band\b)+""")
_WORKING = re.compile(r"[(\[][^()\[\]]{0,30}?\d\.\d[^()\[\]]{0,30}[)\]]|[=:] ?\d*\.\d+")
"""A probability written beside a node."""
_ROOTS = ("root", "start", "ε", "∅")


def read_order(text: str) -> tuple[Prefix, ...]:
    """Read `1, 10, 101`, or `[(), (1,), (1, 0)]`. The root may be named first, or left out."""
    order, fault = read_order_until_fault(text)
    if fault:
        raise InputError(fault)
    return order


def read_order_until_fault(text: str) -> tuple[tuple[Prefix, ...], str]:
    """The nodes before the first thing that is no node, and what is wrong with that."""
    order: list[Prefix] = []
    for word in _words(unicodedata.normalize("NFKC", text).lower()):
        if word in _ROOTS and not order:
            continue
        if word.strip("01"):
            return tuple(order), f"{quote(word)} is not a node. Write nodes as in 1, 10, 101."
        if len(order) == MAX_ORDER:
            return tuple(order), f"An order can have up to {MAX_ORDER:,} nodes."
        order.append(tuple(map(int, word)))
    return tuple(order), ""


def write_order(order: Iterable[Prefix]) -> str:
    return ", ".join(spell(prefix) for prefix in order if prefix)


def _words(text: str) -> Iterator[str]:
    text = _WORKING.sub(" ", text)
    if _NESTED.search(text):
        text = _GROUP.sub(lambda group: " " + re.sub(r"\D", "", group[1]) + " ", text)
    return filter(None, _BETWEEN.split(text))
