"""The heuristic ĥᵈ: over the next d levels, the product of each level's largest edge.

No path below a node can do better on any level, so ĥᵈ is never too low.
Mena, Montañés, Quevedo and del Coz, Machine Learning 106(1), equations 14 and 28.
"""

from collections.abc import Iterator
from typing import NamedTuple

from labeltrace.base.errors import InputError
from labeltrace.chains.trees.linear import LinearTree
from labeltrace.chains.trees.node import Node
from labeltrace.chains.trees.oracle import Oracle
from labeltrace.chains.trees.table_tree import TableTree
from labeltrace.chains.trees.tree import Tree

MAX_ENUMERATED_LEVELS = 10
_MOST_ENUMERATED_LABELS = 14
"""Each node is asked once, so a tree this small bounds the cost of any depth."""


class Factor(NamedTuple):
    """One level's largest edge. The edge is the last step of `route`, of which only the
    values below the bounded node count."""

    log_edge: float
    route: str


def log_bound(oracle: Oracle, node: Node, depth: int) -> float:
    """log ĥᵈ at a node: in closed form on a linear chain, by enumeration on any other tree."""
    levels = min(depth, oracle.n_labels - node.depth)
    if levels == 0:
        return 0.0
    if isinstance(oracle.tree, LinearTree):
        oracle.log_edges(node)  # the first factor is this prefix's own output
        oracle.evaluations += levels - 1
        return float(oracle.tree.best_edges(node, levels)[0].sum())
    return sum(best.log_edge for best in _enumerate_best_edges(oracle, node, levels))


class Explainer:
    """Works out, after a search, which edges supplied the factors of a bound."""

    def __init__(self, tree: Tree) -> None:
        self.oracle = Oracle(tree)
        self._routes: dict[tuple[int, bool], str] = {}

    def factors(self, node: Node, depth: int) -> list[Factor]:
        tree = self.oracle.tree
        levels = min(depth, tree.n_labels - node.depth)
        if levels == 0:
            return []
        if not isinstance(tree, LinearTree):
            return [
                Factor(best.log_edge, f"{best.bits:0{best.depth}b}")
                for best in _enumerate_best_edges(self.oracle, node, levels)
            ]
        log_edges, values = tree.best_edges(node, levels)
        edges = enumerate(zip(log_edges.tolist(), values.tolist(), strict=True), start=node.depth)
        return [Factor(log_edge, self._route(tree, at, value)) for at, (log_edge, value) in edges]

    def _route(self, tree: LinearTree, position: int, value: bool) -> str:
        if (position, value) not in self._routes:
            route = tree.likeliest_route(position, int(value))
            self._routes[position, value] = "".join(map(str, route))
        return self._routes[position, value]


def has_cheap_bound(tree: Tree) -> bool:
    """Whether ĥ∞ is affordable: it has a closed form, or the whole tree is written out."""
    return isinstance(tree, LinearTree | TableTree)


def check_depth(tree: Tree, depth: int) -> None:
    levels = min(depth, tree.n_labels - 1)
    affordable = has_cheap_bound(tree) or tree.n_labels <= _MOST_ENUMERATED_LABELS
    if levels > MAX_ENUMERATED_LEVELS and not affordable:
        raise InputError(
            f"A* would look {levels} levels ahead, which on a model that is not linear takes "
            f"2^{levels} evaluations for each node. Use astar:{MAX_ENUMERATED_LEVELS} or less."
        )


def _enumerate_best_edges(oracle: Oracle, node: Node, levels: int) -> Iterator[Node]:
    level = [node]
    for _ in range(levels):
        oracle.tree._expect(level)
        level = [child for parent in level for child in oracle.children(parent)]
        yield max(level, key=lambda child: child.log_edge)
