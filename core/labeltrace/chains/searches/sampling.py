"""Sampling: draw paths at random, each edge with its own probability.

>>> from labeltrace import TableTree, search
>>> search(TableTree({"": 0.6, "0": 0.9, "1": 0.55}), "sample:20").prediction
(0, 1)
"""

import math
from collections import Counter
from collections.abc import Iterator
from random import Random

from labeltrace.chains.events import Event
from labeltrace.chains.node import Node
from labeltrace.chains.walk import Walk


def sampling(walk: Walk, draws: int, seed: int, *, by_count: bool) -> Iterator[Event]:
    """The answer is the most probable leaf drawn or, `by_count`, the one drawn most often."""
    random, drawn = Random(seed), Counter[Node]()
    yield walk.explore(walk.root)
    for _ in range(draws):
        node = walk.root
        while not walk.is_leaf(node):
            node = node.children[random.random() < math.exp(node.children[1].log_edge)]
            if walk.is_open(node):
                yield walk.explore(node)
        drawn[node] += 1
    if by_count:
        walk.prefer(min(drawn, key=lambda leaf: (-drawn[leaf], leaf)))
