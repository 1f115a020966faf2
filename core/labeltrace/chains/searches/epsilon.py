"""ε-approximate search (ε-A): best first, but only among nodes more probable than ε.

>>> from labeltrace import TableTree, search
>>> search(TableTree({"": 0.6, "0": 0.9, "1": 0.55}), "epsilon:0.35").explored
((), (1,), (0,), (0, 1))
"""

from collections.abc import Iterator

from labeltrace.base.numbers import log
from labeltrace.base.ties import log_above
from labeltrace.chains.searches.greedy import complete_greedily
from labeltrace.chains.searching.events import Event
from labeltrace.chains.searching.walk import Walk


def epsilon_approximate(walk: Walk, epsilon: float) -> Iterator[Event]:
    bar = log(epsilon)
    queue, parked = walk.frontier([walk.root], bar), []
    while queue:
        node = queue.pop()
        yield walk.explore(node)
        if walk.is_leaf(node):
            return
        passing = [child for child in node.children if log_above(child.log_g, bar)]
        if passing:
            queue.add(passing)
            for child in node.children:
                if child not in passing:
                    yield walk.cut(child, "epsilon", lost_to=bar)
        else:
            parked.append(node)
            yield walk.park(node, bar)
    for node in parked:
        yield walk.resume(node, "parked")
        yield from complete_greedily(walk, node)
