"""The book-keeping of one search, so that the searches themselves read like their slides."""

import math
from collections.abc import Callable, Iterable

from labeltrace.chains.searching.bounds import Bound
from labeltrace.chains.searching.events import (
    Answered,
    Cut,
    CutReason,
    Explored,
    NodeRecord,
    Parked,
    Resumed,
    ResumeReason,
)
from labeltrace.chains.searching.frontier import Frontier, TieChooser
from labeltrace.chains.trees.node import Node
from labeltrace.chains.trees.tree import Oracle, Tree


class BudgetSpentError(Exception):
    """The search wants a node beyond its budget."""


class Walk:
    """Each method does one thing that a search can do, and returns the event that says so."""

    def __init__(
        self,
        tree: Tree,
        bound: Bound,
        max_nodes: float = math.inf,
        choose_tie: TieChooser | None = None,
        log_discount: Callable[[int], float] = lambda _: 0.0,
    ) -> None:
        self.root, self.labels = Node(), tree.labels
        self.best_leaf: Node | None = None
        self.max_nodes = max_nodes
        self._oracle = Oracle(tree)
        self._bound = bound
        self._choose_tie = choose_tie
        self._log_discount = log_discount
        self._explored = 0
        self._records = {self.root: NodeRecord(0, None, None, 0, 0.0, 0.0, 0.0)}
        self._open = {self.root: None}  # a set with a repeatable order
        self._log_cut_bound = -math.inf

    def __del__(self) -> None:
        """Unlink children from parents, a cycle that only a full garbage collection frees."""
        for node in self._records:
            node.children = ()

    def is_leaf(self, node: Node) -> bool:
        return node.depth == self._oracle.n_labels

    def is_open(self, node: Node) -> bool:
        return node in self._open

    def prefer(self, leaf: Node) -> None:
        """Make this explored leaf the answer. A better leaf then counts against its proof."""
        if self.best_leaf is not None and self.best_leaf is not leaf:
            self._log_cut_bound = max(self._log_cut_bound, self.best_leaf.log_g)
        self.best_leaf = leaf

    def frontier(self, nodes: Iterable[Node]) -> Frontier:
        return Frontier(nodes, self._choose_tie)

    def likelier_first(self, node: Node) -> tuple[Node, Node]:
        """Return an explored node's children, ranked by their edges and not by their bounds."""
        by_edge = [
            Node(node, child.depth, child.bits, 0, child.log_edge) for child in node.children
        ]
        value = self.frontier(by_edge).pop().value
        return node.children[value], node.children[1 - value]

    def best_open(self) -> Node:
        return self.frontier(self._open).pop()

    def explore(self, node: Node) -> Explored:
        """Take a node: find its children and their bounds, or note a leaf."""
        if self._explored >= self.max_nodes:
            raise BudgetSpentError
        self._explored += 1
        del self._open[node]
        if self.is_leaf(node) and (self.best_leaf is None or node < self.best_leaf):
            self.best_leaf = node
        record = self._records[node]
        children = tuple(self._add_node(child, record) for child in self._oracle.children(node))
        return Explored(record, self._oracle.evaluations, children)

    def cut(self, node: Node, reason: CutReason, lost_to: Node | float) -> Cut:
        """Give a node up. It lost to a rival node, or to the logarithm of a threshold."""
        del self._open[node]
        self._log_cut_bound = max(self._log_cut_bound, self._proved_bound(node))
        rival = self._records[lost_to] if isinstance(lost_to, Node) else None
        log_bar = lost_to.log_priority if isinstance(lost_to, Node) else lost_to
        return Cut(self._records[node], self._oracle.evaluations, reason, log_bar, rival)

    def park(self, node: Node, log_epsilon: float) -> Parked:
        return Parked(self._records[node], self._oracle.evaluations, log_epsilon)

    def resume(self, node: Node, reason: ResumeReason) -> Resumed:
        return Resumed(self._records[node], self._oracle.evaluations, reason)

    def answer(self) -> Answered:
        assert self.best_leaf is not None, "every search reaches a leaf"
        log_open_bound = min(max([self._log_cut_bound, *map(self._proved_bound, self._open)]), 0.0)
        return Answered(self._records[self.best_leaf], self._oracle.evaluations, log_open_bound)

    def _proved_bound(self, node: Node) -> float:
        """Return the node's proved bound. Only our own heuristics, unscaled, prove anything."""
        return node.log_priority - self._discount_at(node) if self._bound.is_trusted else node.log_g

    def _discount_at(self, node: Node) -> float:
        return self._log_discount(self._oracle.n_labels - node.depth)

    def _add_node(self, node: Node, parent: NodeRecord) -> NodeRecord:
        node.log_h = self._bound.log_h(self._oracle, node) + self._discount_at(node)
        self._open[node] = None
        record = self._records[node] = NodeRecord(
            len(self._records),
            parent.id,
            node.value,
            node.depth,
            node.log_edge,
            node.log_g,
            node.log_h,
        )
        return record
