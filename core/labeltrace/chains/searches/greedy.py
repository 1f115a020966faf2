"""Greedy search (GS): take the likelier child and never look back.

>>> from labeltrace import TableTree, search
>>> search(TableTree({"": 0.6, "0": 0.9, "1": 0.55}), "greedy").explored
((), (1,), (1, 1))
"""

from collections.abc import Iterator

from labeltrace.chains.searching.events import Event
from labeltrace.chains.searching.walk import Walk
from labeltrace.chains.trees.node import Node


def greedy(walk: Walk) -> Iterator[Event]:
    yield walk.explore(walk.root)
    yield from complete_greedily(walk, walk.root)


def complete_greedily(walk: Walk, node: Node) -> Iterator[Event]:
    """Go from an explored node down to a leaf."""
    while not walk.is_leaf(node):
        node, *others = walk.likelier_first(node)
        for other in others:
            yield walk.cut(other, "sibling", lost_to=node)
        yield walk.explore(node)
