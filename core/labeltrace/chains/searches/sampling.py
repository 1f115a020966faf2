"""Sampling: draw paths at random, each edge with its own probability.

>>> from labeltrace import TableTree, search
>>> search(TableTree({"": 0.6, "0": 0.9, "1": 0.55}), "sample:20").prediction
(0, 1)
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from labeltrace.chains.searching.events import Event, Explored
from labeltrace.chains.searching.walk import Walk
from labeltrace.chains.trees.node import Node


def sampling(walk: Walk, draws: int, seed: int, *, by_count: bool) -> Iterator[Event]:
    """Draw paths, and answer with the most probable leaf or, `by_count`, the most frequent."""
    rng, drawn = Random(seed), Counter[Node]()
    yield walk.explore(walk.root)
    for _ in range(draws):
        node = walk.root
        while not walk.is_leaf(node):
            node = node.children[_draw(rng, node.children[1].log_edge)]
            if walk.is_open(node):
                yield walk.explore(node)
        drawn[node] += 1
    if by_count:
        walk.prefer(min(drawn, key=lambda leaf: (-drawn[leaf], leaf)))


def recount(events: Sequence[Event], draws: int, seed: int) -> tuple[dict[int, int], Counter[int]]:
    """Return, by node id, the draw that first reached each node, and how many ended there. A trace
    has no event for a draw that meets nothing new, but the seed repeats them all."""
    children = {e.node.id: e.children for e in events if isinstance(e, Explored)}
    rng, first, ends = Random(seed), dict[int, int](), Counter[int]()
    for draw in range(1, draws + 1):
        at = 0
        while pair := children.get(at):
            at = pair[_draw(rng, pair[1].log_edge)].id
            first.setdefault(at, draw)
        ends[at] += 1
    return first, ends


def _draw(rng: Random, log_yes: float) -> int:
    return 1 if rng.random() < math.exp(log_yes) else 0
