"""The book-keeping of one search, so that the searches themselves read like their slides."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence

from labeltrace.base.ties import log_above
from labeltrace.chains.searching.bounds import Bound
from labeltrace.chains.searching.events import (
    Answered,
    Cut,
    CutReason,
    Drawn,
    Event,
    Explored,
    NodeRecord,
    Parked,
    Resumed,
    ResumeReason,
    Revealed,
)
from labeltrace.chains.searching.frontier import Frontier, TieChooser
from labeltrace.chains.trees.node import Node, Token
from labeltrace.chains.trees.tree import Oracle, Tree

_BATCH = 64


class BudgetSpentError(Exception):
    """The search wants a node beyond its budget of nodes or of time."""


class Walk:
    """Each method does one thing that a search can do, and returns the event that says so."""

    def __init__(
        self,
        tree: Tree,
        bound: Bound,
        max_nodes: float = math.inf,
        choose_tie: TieChooser | None = None,
        log_discount: Callable[[int], float] = lambda _: 0.0,
        max_seconds: float = math.inf,
    ) -> None:
        self.root, self.tree = Node(), tree
        self.best_leaf: Node | None = None
        self.max_nodes = max_nodes
        self.deadline = time.monotonic() + max_seconds
        self.waits_for_a_leaf = False
        """Whether the budget lets it go on until it has an answer."""
        self.length_penalty = 0.0
        self.unreported: list[Event] = []
        """What happened on the way to the search's next event, such as taking a stub."""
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
            node.children, node.carried = (), None

    def is_leaf(self, node: Node) -> bool:
        return node.ends or node.depth == self._oracle.n_labels

    def is_open(self, node: Node) -> bool:
        return node in self._open

    def prefer(self, leaf: Node) -> None:
        """Make this explored leaf the answer. A better leaf then counts against its proof."""
        if self.best_leaf is not None and self.best_leaf is not leaf:
            self._log_cut_bound = max(self._log_cut_bound, self.best_leaf.log_g)
        self.best_leaf = leaf

    def is_settled(self, level: Sequence[Node]) -> bool:
        """Return whether a finished sequence is at least as good as each unfinished one here."""
        if self.tree.is_yes_no:
            return False
        finished = [node for node in (*level, self.best_leaf) if node and self.is_leaf(node)]
        if not finished:
            return False
        best = max(map(self._score, finished))
        return not any(log_above(self._score(node), best) for node in level)

    def frontier(self, nodes: Iterable[Node], log_epsilon: float | None = None) -> Frontier:
        """Return a queue of nodes. Given ε, it cuts a stub that is no longer above it."""

        def reveal(stub: Node) -> Iterator[Node]:
            for node in self.reveal(stub):
                if log_epsilon is None or log_above(node.log_g, log_epsilon):
                    yield node
                else:
                    self.unreported.append(self.cut(node, "epsilon", lost_to=log_epsilon))

        return Frontier(nodes, self._choose_tie, reveal)

    def likelier_first(self, node: Node) -> list[Node]:
        """Return an explored node's children, ranked by their edges and not by their bounds."""
        first, second = node.children[0], node.children[-1]
        if self._choose_tie is None:  # tokens come ranked, so only 0 and 1 can be out of order
            is_reversed = log_above(second.log_edge, first.log_edge)
            return [second, first] if is_reversed else list(node.children)
        by_edge = [
            Node(node, child.depth, child.bits, 0, child.log_edge, value=child.value)
            for child in node.children
            if not child.n_unmet
        ]
        best = self.tree._met_child(node, self.frontier(by_edge).pop().value)
        return [best, *(child for child in node.children if child is not best)]

    def best_open(self) -> Node:
        return self.frontier(self._open).pop()

    def in_batches(self, level: Sequence[Node]) -> Iterator[Node]:
        """Yield the nodes, and let the tree answer for many of them with one model call."""
        for start in range(0, len(level), _BATCH):
            batch = level[start : start + _BATCH]
            if not self._is_spent():
                self.tree._expect([node for node in batch if not self.is_leaf(node)])
            yield from batch

    def explore(self, node: Node) -> Explored:
        """Take a node: find its children and their bounds, or note a leaf."""
        if self._is_spent() and (self.best_leaf or not self.waits_for_a_leaf):
            raise BudgetSpentError
        self._explored += 1
        del self._open[node]
        if self.is_leaf(node):
            self._note_leaf(node)
        record = self._records[node]
        children = tuple([self._add_node(child, record) for child in self._oracle.children(node)])
        return Explored(record, self._oracle.evaluations, children)

    def reveal(self, stub: Node, token: Token | None = None) -> tuple[Node, ...]:
        """Replace a stub by one child, by default its likeliest, and a stub for any others."""
        assert stub.parent is not None
        del self._open[stub]
        nodes = self.tree._reveal(stub.parent, token)
        records = tuple(self._add_node(node, self._records[stub.parent]) for node in nodes)
        self.unreported.append(Revealed(self._records[stub], self._oracle.evaluations, records))
        return nodes

    def child(self, node: Node, token: Token) -> Node:
        """Return a child of an explored node, which is met now if it has not been."""
        child = self.tree._met_child(node, token)
        return self.reveal(child, token)[0] if child.n_unmet else child

    def drawn_child(self, node: Node, share: float) -> Node:
        """Return the child that a uniform draw from [0, 1) falls on."""
        token = self.tree._drawn_token(node, share)
        return node.children[token] if self.tree.is_yes_no else self.child(node, token)

    def end_draw(self, leaf: Node) -> Drawn:
        return Drawn(self._records[leaf], self._oracle.evaluations)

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

    def _is_spent(self) -> bool:
        return self._explored >= self.max_nodes or time.monotonic() > self.deadline

    def _note_leaf(self, leaf: Node) -> None:
        best = self.best_leaf
        if best is None or not self.length_penalty:
            self.best_leaf = leaf if best is None or leaf < best else best
        elif log_above(self._score(leaf), self._score(best)):
            self.prefer(leaf)
        else:
            self._log_cut_bound = max(self._log_cut_bound, leaf.log_g)

    def _score(self, node: Node) -> float:
        """Return a leaf's log g / length^α, or the most that another node could reach."""
        length = node.depth if self.is_leaf(node) else self._oracle.n_labels
        return float(node.log_g / length**self.length_penalty)

    def _proved_bound(self, node: Node) -> float:
        """Return the node's proved bound. Only our own heuristics, unscaled, prove anything."""
        return node.log_priority - self._discount_at(node) if self._bound.is_trusted else node.log_g

    def _discount_at(self, node: Node) -> float:
        return self._log_discount(self._oracle.levels_below(node))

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
            node.text,
            node.ends,
            node.n_unmet,
        )
        return record
