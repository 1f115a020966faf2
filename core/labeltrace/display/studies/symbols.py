"""The symbol that marks a search, so that it means the same from chart to chart."""

from collections.abc import Sequence
from itertools import cycle

_OWN = {
    "greedy": "circle",
    "beam": "square",
    "epsilon": "diamond",
    "epsilon:0": "star",
    "astar": "triangle-up",
    "exact": "x",
}
_SPARE = ("triangle-down", "hexagram", "triangle-left", "triangle-right", "pentagon")


def symbols_of(methods: Sequence[str]) -> list[str]:
    """Return Plotly's name of each method's own symbol or, failing that, of a spare one."""
    symbols, spare = list[str](), cycle(_SPARE)
    for method in methods:
        own = _OWN.get(method) or _OWN.get(method.partition(":")[0])
        symbols.append(own if own and own not in symbols else next(spare))
    return symbols
