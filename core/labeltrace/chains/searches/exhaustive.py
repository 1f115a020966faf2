"""Exhaustive search (ES): every node, depth first, 0 before 1.

>>> from labeltrace import TableTree, search
>>> search(TableTree({"": 0.6}), "exhaustive").explored
((), (0,), (1,))
"""

from collections.abc import Iterator

from labeltrace.chains.searching.events import Event
from labeltrace.chains.searching.walk import Walk


def exhaustive(walk: Walk) -> Iterator[Event]:
    stack = [walk.root]
    while stack:
        node = stack.pop()
        if node.n_unmet:
            stack.extend(reversed(walk.reveal(node)))
            continue
        yield walk.explore(node)
        stack.extend(reversed(node.children))
