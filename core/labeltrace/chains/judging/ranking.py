"""The most probable label sets, against which any search's answer is judged."""

import contextlib
from dataclasses import dataclass
from typing import NamedTuple

from labeltrace.base.ties import log_above
from labeltrace.chains.searches.astar import best_first
from labeltrace.chains.searching.bounds import LevelBound, cheap_depth
from labeltrace.chains.searching.run import DEFAULT_MAX_NODES
from labeltrace.chains.searching.trace import prefix_of
from labeltrace.chains.searching.walk import BudgetSpentError, Walk
from labeltrace.chains.trees.distribution import NotRecordedError
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.tree import Tree


class LabelSet(NamedTuple):
    values: Prefix
    log_probability: float


@dataclass(frozen=True)
class Ranking:
    label_sets: tuple[LabelSet, ...]
    """Best first. Empty if the budget ran out before the first leaf."""

    @property
    def optima(self) -> tuple[LabelSet, ...]:
        """Return the label sets that tie for first place."""
        return tuple(
            label_set
            for label_set in self.label_sets
            if not log_above(self.label_sets[0].log_probability, label_set.log_probability)
        )


def rank_label_sets(tree: Tree, count: int, max_nodes: int = DEFAULT_MAX_NODES) -> Ranking:
    """Return the `count` most probable label sets, and any more that tie for first, by A*."""
    walk = Walk(tree, LevelBound(cheap_depth(tree)), max_nodes, max_seconds=tree.max_seconds)
    explored, found = {}, list[LabelSet]()
    with contextlib.suppress(BudgetSpentError, NotRecordedError):
        for event in best_first(walk):
            node = explored[event.node.id] = event.node
            past_first = node.depth and found and log_above(found[0][1], node.log_priority)
            if past_first and len(found) >= count:
                break
            if not event.children:
                found.append(LabelSet(prefix_of(node, explored), node.log_g))
    return Ranking(tuple(found))
