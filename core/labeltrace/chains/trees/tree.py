"""A probability tree, and the oracle through which a search asks it questions."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from numbers import Real
from typing import NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.base.names import checked_names
from labeltrace.base.numbers import log, read_number
from labeltrace.chains.trees.node import Node, Prefix, Token, spell


class Factor(NamedTuple):
    """One level's largest edge, which is the last step of `route`.

    Only the part of the route below the bounded node has a meaning.
    """

    log_edge: float
    route: str


class Tree(ABC):
    """A tree answers one question: P(next label = 1 | prefix). Subclass it to search any model.

    >>> class Coins(Tree):
    ...     def probability(self, prefix):
    ...         return 0.5
    >>> Coins(["first", "second"]).n_labels
    2
    """

    is_yes_no = True
    can_look_ahead = True
    """False for a language model, where one level is already too wide to enumerate."""
    max_seconds = math.inf
    """The time that a search gets, unless it is given another."""

    def __init__(self, labels: Iterable[str]) -> None:
        self.labels = checked_names(labels)

    @property
    def n_labels(self) -> int:
        return len(self.labels)

    @abstractmethod
    def probability(self, prefix: Prefix) -> float:
        """Return P(next label = 1 | prefix), for a prefix shorter than the chain."""

    def _log_edges(self, node: Node) -> tuple[float, float]:
        """Return the log probabilities of 0 and 1 below a node whose parent has been asked."""
        prefix = node.prefix
        return self._logs_of(checked_probability(self.probability(prefix), prefix))

    def _children(self, oracle: Oracle, node: Node) -> tuple[Node, ...]:
        """Return the children that a search meets at first. A stub for any others comes last."""
        no, yes = oracle.log_edges(node)
        return node.child(0, no), node.child(1, yes)

    def _reveal(self, parent: Node, token: Token | None = None) -> tuple[Node, ...]:
        """Return an unmet child, by default the likeliest, and a new stub if any remain."""
        raise AssertionError("a yes/no tree has no stubs")

    def _met_child(self, parent: Node, token: Token) -> Node:
        """Return the child of an explored node, or the stub that stands for it."""
        child: Node = parent.children[token]
        return child

    def _drawn_token(self, node: Node, share: float) -> Token:
        """Return the child of an explored node that a uniform draw from [0, 1) falls on."""
        return drawn_label(share, node.children[1].log_edge)

    def _expect(self, level: Sequence[Node]) -> None:  # noqa: B027 (most trees have no use for it)
        """Prepare for questions about these nodes of one level, such as by batching them."""

    def _has_cheap_bound(self) -> bool:
        """Return whether ĥ∞ is affordable, however many labels there are."""
        return False

    def _log_bound(self, oracle: Oracle, node: Node, levels: int) -> float:
        """Return log ĥ over one or more levels below a node. The oracle counts its cost."""
        return sum(best.log_edge for best in oracle.best_edges(node, levels))

    def _bound_factors(self, oracle: Oracle, node: Node, levels: int) -> list[Factor]:
        """Return the edges whose product is that bound."""
        return [
            Factor(best.log_edge, f"{best.bits:0{best.depth}b}")
            for best in oracle.best_edges(node, levels)
        ]

    @staticmethod
    def _logs_of(yes: float) -> tuple[float, float]:
        return (math.log1p(-yes) if yes < 1 else -math.inf), log(yes)

    def _inner_prefix(self, prefix: str | Sequence[int]) -> Prefix:
        values = read_prefix(prefix)
        if len(values) >= self.n_labels:
            raise InputError(
                f"No label follows {describe(values)}: the tree has {self.n_labels} labels."
            )
        return values


class Oracle:
    """Asks a tree's classifiers on behalf of one search, and counts the evaluations.

    Each prefix is evaluated once, whether an expansion or a heuristic asks first.
    """

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.n_labels = tree.n_labels
        self.evaluations = 0
        self._counted: set[Prefix] = set()

    def count(self, prefix: Prefix) -> None:
        """Count a question about a prefix that may have no node."""
        if prefix not in self._counted:
            self._counted.add(prefix)
            self.evaluations += 1

    def is_leaf(self, node: Node) -> bool:
        return node.ends or node.depth == self.n_labels

    def levels_below(self, node: Node) -> int:
        """Return how many levels a bound can look down. A stub's bound is its own g."""
        return 0 if node.ends or node.n_unmet else self.n_labels - node.depth

    def log_edges(self, node: Node) -> tuple[float, float]:
        if node.log_edges is None:
            node.log_edges = self.tree._log_edges(node)
            self.evaluations += 1
        return node.log_edges

    def children(self, node: Node) -> tuple[Node, ...]:
        """Return the children that a search meets at first. A leaf has none."""
        if not node.children and node.depth < self.n_labels and not node.ends:
            node.children = self.tree._children(self, node)
        return node.children

    def best_edges(self, node: Node, levels: int) -> Iterator[Node]:
        """Yield the node that the largest edge leads to, for each of the levels below `node`."""
        level = [node]
        for _ in range(levels):
            self.tree._expect(level)
            level = [child for parent in level for child in self.children(parent)]
            yield max(level, key=lambda child: child.log_edge)


def drawn_label(share: float, log_yes: float) -> int:
    return 1 if share < math.exp(log_yes) else 0


def read_prefix(prefix: object) -> Prefix:
    """Read `"10"` or `(1, 0)`."""
    if isinstance(prefix, Iterable):
        values = list(prefix.strip() if isinstance(prefix, str) else prefix)
        if all(value in (0, 1, "0", "1") for value in values):
            return tuple(map(int, values))
    raise InputError(
        f'{quote(prefix)} is not a prefix. Write 0s and 1s in quotes, such as "10", '
        'or "" for the root.'
    )


def checked_probability(value: object, prefix: Prefix) -> float:
    if isinstance(value, Real) and not isinstance(value, bool) and not value < 0 and value <= 1:
        return float(value)
    shown = "NaN" if value != value else quote(value)
    advice = " Write it without quotes." if isinstance(value, str) and read_number(value) else ""
    raise InputError(
        f"The probability at {describe(prefix)} must be a number from 0 to 1, not {shown}.{advice}"
    )


def describe(prefix: Prefix) -> str:
    if any(value not in (0, 1) for value in prefix):
        return f"the prefix {prefix!r}"
    return f"prefix {quote(spell(prefix))}" if prefix else 'the root (prefix "")'
