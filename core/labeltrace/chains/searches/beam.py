"""Beam search (BS): keep the best few nodes of each level.

>>> from labeltrace import TableTree, search
>>> search(TableTree({"": 0.6, "0": 0.9, "1": 0.55}), "beam:2").explored
((), (1,), (0,), (0, 1), (1, 1))
"""

from collections.abc import Iterator

from labeltrace.chains.searching.events import Event
from labeltrace.chains.searching.walk import Walk


def beam(walk: Walk, width: int) -> Iterator[Event]:
    kept = [walk.root]
    while kept:
        for node in kept:
            yield walk.explore(node)
        level = walk.frontier(child for node in kept for child in node.children)
        kept = [level.pop() for _ in range(min(width, len(level)))]
        for node in level.rest():
            yield walk.cut(node, "beam", lost_to=kept[-1])
