"""Branch and bound: depth first, and cut whatever cannot beat the best leaf so far.

>>> from labeltrace import TableTree, search
>>> search(TableTree({"": 0.6, "0": 0.9, "1": 0.55}), "exact").explored
((), (1,), (1, 1), (0,), (0, 1))
"""

from collections.abc import Iterator

from labeltrace.base.ties import log_above
from labeltrace.chains.searching.events import Event
from labeltrace.chains.searching.walk import Walk


def branch_and_bound(walk: Walk) -> Iterator[Event]:
    stack = [walk.root]
    while stack:
        node, best = stack.pop(), walk.best_leaf
        if best is not None and not log_above(node.log_priority, best.log_g):
            yield walk.cut(node, "bound", lost_to=best)
        elif node.n_unmet:
            stack.extend(reversed(walk.reveal(node)))
        else:
            yield walk.explore(node)
            if not walk.is_leaf(node):
                stack.extend(reversed(walk.likelier_first(node)))
