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
        for node in walk.in_batches(kept):
            yield walk.explore(node)
        level = walk.frontier(child for node in kept for child in node.children)
        kept = level.pop_best(width)
        for node in level.rest():
            yield walk.cut(node, "beam", lost_to=kept[-1])
        if walk.is_settled(kept):
            kept = [node for node in kept if walk.is_leaf(node)]
