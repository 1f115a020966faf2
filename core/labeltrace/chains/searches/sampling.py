"""Sampling: draw paths at random, each edge with its own probability.

>>> from labeltrace import TableTree, search
>>> search(TableTree({"": 0.6, "0": 0.9, "1": 0.55}), "sample:20").prediction
(0, 1)
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from labeltrace.chains.searching.events import Drawn, Event, Explored
from labeltrace.chains.searching.walk import Walk
from labeltrace.chains.trees.node import Node
from labeltrace.chains.trees.tree import drawn_label


def sampling(walk: Walk, draws: int, seed: int, *, by_count: bool) -> Iterator[Event]:
    """Draw paths, and answer with the most probable leaf or, `by_count`, the most frequent."""
    rng, drawn = Random(seed), Counter[Node]()
    yield walk.explore(walk.root)
    for _ in range(draws):
        node = walk.root
        while not walk.is_leaf(node):
            node = walk.drawn_child(node, rng.random())
            if walk.is_open(node):
                yield walk.explore(node)
        drawn[node] += 1
        if not walk.tree.is_yes_no:
            yield walk.end_draw(node)
    if by_count:
        walk.prefer(min(drawn, key=lambda leaf: (-drawn[leaf], leaf)))


def recount(
    events: Sequence[Event], draws: int, seed: int, *, is_yes_no: bool
) -> tuple[dict[int, int], Counter[int]]:
    """Return, by node id, the draw that first reached each node, and how many ended there."""
    if not is_yes_no:
        return _count_drawn(events)
    # Draws of labels leave no events, because the seed and the edges repeat them all.
    children = {e.node.id: e.children for e in events if isinstance(e, Explored)}
    rng, first, ends = Random(seed), dict[int, int](), Counter[int]()
    for draw in range(1, draws + 1):
        at = 0
        while pair := children.get(at):
            at = pair[drawn_label(rng.random(), pair[1].log_edge)].id
            first.setdefault(at, draw)
        ends[at] += 1
    return first, ends


def _count_drawn(events: Sequence[Event]) -> tuple[dict[int, int], Counter[int]]:
    draw, first, ends = 1, dict[int, int](), Counter[int]()
    for event in events:
        if isinstance(event, Drawn):
            ends[event.node.id] += 1
            draw += 1
        elif isinstance(event, Explored):
            first[event.node.id] = draw
    return first, ends
