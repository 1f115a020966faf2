"""The counting bound, which is ours and not in the paper.

ĥ∞ lets every level switch on whichever undecided labels suit it, for free. This bound follows how
many have been switched on below the node, and each of those has paid at its own level. Every path
goes through these counts with edges that are no larger, so it is never too low.
"""

from abc import abstractmethod

import numpy as np

from labeltrace.chains.searching.bounds import Bound, LevelBound
from labeltrace.chains.trees.counting_tables import LARGEST_SCORE, counting_table, first_row
from labeltrace.chains.trees.linear import Floats, LinearTree
from labeltrace.chains.trees.node import Node, spell
from labeltrace.chains.trees.tree import Factor, Oracle, Tree

_LOG_NEGLIGIBLE = -700.0
"""In place of log 0, which could not be subtracted again."""


def counting_bound(tree: Tree, count: int) -> Bound:
    """Return the tree's bound. The last count means "that many or more", and takes ĥ∞'s edges."""
    if not isinstance(tree, LinearTree):
        return _Enumerated(min(count, tree.n_labels))
    table = counting_table(tree.weights, count)
    return LevelBound(tree.n_labels) if table is None else _ClosedForm(tree, table)


class _CountingBound(Bound):
    def log_h(self, oracle: Oracle, node: Node) -> float:
        if node.depth == oracle.n_labels:
            return 0.0
        return min(float(_best_values(self._log_edges(oracle, node))[-1].max()), 0.0)

    def factors(self, oracle: Oracle, node: Node) -> list[Factor]:
        if node.depth == oracle.n_labels:
            return []
        edges = self._log_edges(oracle, node)
        best, last = _best_values(edges), edges.shape[2] - 1
        count, factors = int(best[-1].argmax()), []
        for level in reversed(range(len(edges))):
            ways = [(0, count)]
            if count > 0:
                ways.append((1, count - 1))
            if count == last:
                ways.append((1, count))
            value, count = max(ways, key=lambda way: best[level, way[1]] + edges[level, *way])
            route = self._route(oracle, node, level, value, None if count == last else count)
            factors.append(Factor(float(edges[level, value, count]), route))
        return factors[::-1]

    @abstractmethod
    def _log_edges(self, oracle: Oracle, node: Node) -> Floats:
        """Return the log of the largest edge below the node, by level, value and count."""

    @abstractmethod
    def _route(self, oracle: Oracle, node: Node, level: int, value: int, count: int | None) -> str:
        """Return the path to that edge. A `count` of None allows any."""


def _best_values(edges: Floats) -> Floats:
    """Return the best log product that reaches each level and count."""
    n_levels, _, n_counts = edges.shape
    staying = edges[:, 0].copy()
    staying[:, -1] = edges[:, :, -1].max(axis=1)
    stayed = np.vstack([np.zeros(n_counts), staying.cumsum(axis=0)])
    best = np.full((n_levels + 1, n_counts), -np.inf)
    best[:, 0] = stayed[:, 0]
    for count in range(1, n_counts):
        arrivals = best[:-1, count - 1] + edges[:, 1, count - 1] - stayed[1:, count]
        best[1:, count] = np.maximum.accumulate(arrivals) + stayed[1:, count]
    return best


class _ClosedForm(_CountingBound):
    def __init__(self, tree: LinearTree, table: Floats) -> None:
        self._tree, self._table = tree, table

    def _log_edges(self, oracle: Oracle, node: Node) -> Floats:
        oracle.log_edges(node)  # the first level's one count is this prefix's own output
        scores = self._tree.scores_at(node)
        first = first_row(node.depth, oracle.n_labels)
        reached = np.minimum(np.arange(len(scores)) + 1, self._table.shape[2])
        oracle.evaluations += int(reached.sum()) - 1
        own_odds = np.exp(scores.clip(-LARGEST_SCORE, LARGEST_SCORE))
        odds = own_odds[:, None, None] * self._table[first : first + len(scores)]
        odds[:, 1] = 1 / odds[:, 1]
        return np.asarray(-np.log1p(odds))

    def _route(self, oracle: Oracle, node: Node, level: int, value: int, count: int | None) -> str:
        position = node.depth + level
        helps = (1 if value else -1) * self._tree.weights.effect[node.depth : position, position]
        ranks = np.argsort(-helps, kind="stable").argsort()  # stable, so all machines agree on ties
        is_on = helps > 0 if count is None else ranks < count
        return "0" * node.depth + spell((*is_on.astype(int).tolist(), value))


class _Enumerated(_CountingBound):
    def __init__(self, count: int) -> None:
        self._count = count

    def _log_edges(self, oracle: Oracle, node: Node) -> Floats:
        levels = _levels(oracle, node)
        edges = np.full((len(levels), 2, self._count + 1), _LOG_NEGLIGIBLE)
        for level, children in zip(edges, levels, strict=True):
            for child in children:
                for count in (min(_switched_on(node, child), self._count), self._count):
                    level[child.value, count] = max(level[child.value, count], child.log_edge)
        return edges

    def _route(self, oracle: Oracle, node: Node, level: int, value: int, count: int | None) -> str:
        fitting = (
            child
            for child in _levels(oracle, node)[level]
            if child.value == value and count in (None, _switched_on(node, child))
        )
        return spell(max(fitting, key=lambda child: child.log_edge).prefix)


def _levels(oracle: Oracle, node: Node) -> list[list[Node]]:
    levels = [[node]]
    for _ in range(oracle.n_labels - node.depth):
        oracle.tree._expect(levels[-1])
        levels.append([child for parent in levels[-1] for child in oracle.children(parent)])
    return levels[1:]


def _switched_on(node: Node, child: Node) -> int:
    """Return how many labels are on below the node, before the child's own edge."""
    return (child.bits >> 1).bit_count() - node.bits.bit_count()
