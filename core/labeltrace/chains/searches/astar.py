"""A*: take the open node with the best g·ĥ. The first leaf taken is optimal.

The walk supplies ĥᵈ. With d = 0 it is 1 everywhere, and this is uniform-cost search.

>>> from labeltrace import TableTree, search
>>> search(TableTree({"": 0.6, "0": 0.9, "1": 0.55}), "astar:inf").explored
((), (0,), (0, 1))
"""

from collections.abc import Iterator

from labeltrace.chains.searching.events import Event, Explored
from labeltrace.chains.searching.walk import Walk


def astar(walk: Walk) -> Iterator[Event]:
    for event in best_first(walk):
        yield event
        if not event.children:
            return


def best_first(walk: Walk) -> Iterator[Explored]:
    """Explore nodes best first, without stopping, so that leaves come in order of probability."""
    queue = walk.frontier([walk.root])
    while queue:
        node = queue.pop()
        yield walk.explore(node)
        queue.add(node.children)
