"""What a search may ask of a probability tree."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import TYPE_CHECKING

from labeltrace.base.errors import InputError, quote
from labeltrace.base.names import checked_names
from labeltrace.base.numbers import log, read_number
from labeltrace.chains.trees.best_edges import Factor, enumerate_best_edges
from labeltrace.chains.trees.node import Node, Prefix, spell

if TYPE_CHECKING:
    from labeltrace.chains.trees.oracle import Oracle


class Tree(ABC):
    """A tree answers one question: P(next label = 1 | prefix). Subclass it to search any model.

    >>> class Coins(Tree):
    ...     def probability(self, prefix):
    ...         return 0.5
    >>> Coins(["first", "second"]).n_labels
    2
    """

    def __init__(self, labels: Iterable[str]) -> None:
        self.labels = checked_names(labels)

    @property
    def n_labels(self) -> int:
        return len(self.labels)

    @abstractmethod
    def probability(self, prefix: Prefix) -> float:
        """P(next label = 1 | prefix), for a prefix shorter than the chain."""

    def _log_edges(self, node: Node) -> tuple[float, float]:
        """The log probabilities of 0 and of 1 below a node whose parent has been asked."""
        prefix = node.prefix
        return self._logs_of(checked_probability(self.probability(prefix), prefix))

    def _expect(self, level: Sequence[Node]) -> None:  # noqa: B027 (most trees have no use for it)
        """These nodes of one level are about to be asked."""

    def _has_cheap_bound(self) -> bool:
        """Whether ĥ∞ is affordable, however many labels there are."""
        return False

    def _log_bound(self, oracle: Oracle, node: Node, levels: int) -> float:
        """log ĥ over one or more levels below a node. The oracle counts what it costs."""
        return sum(best.log_edge for best in enumerate_best_edges(oracle, node, levels))

    def _bound_factors(self, oracle: Oracle, node: Node, levels: int) -> list[Factor]:
        """The edges whose product is that bound."""
        return [
            Factor(best.log_edge, f"{best.bits:0{best.depth}b}")
            for best in enumerate_best_edges(oracle, node, levels)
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
    return f"prefix {quote(spell(prefix))}" if prefix else 'the root (prefix "")'
