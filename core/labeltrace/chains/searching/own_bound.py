"""A user's heuristic. It orders the search, and proves nothing."""

from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import log
from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.searching.bounds import Bound
from labeltrace.chains.searching.own_code import (
    Stopped,
    UsersTree,
    call_user_code,
    takes_two_arguments,
)
from labeltrace.chains.trees.node import Node
from labeltrace.chains.trees.tree import Factor, Oracle, describe

_MOST_QUESTIONS = 100_000
"""For one node."""


class OwnBound(Bound):
    """The function takes a prefix, or a tree and a prefix. What it asks that tree is counted."""

    is_trusted = False

    def __init__(self, function: Callable[..., Any] | None) -> None:
        """Wrap the function. With None, it only stands for the bound of a finished trace."""
        self._function = function
        self._takes_tree = function is not None and takes_two_arguments(function)

    def log_h(self, oracle: Oracle, node: Node) -> float:
        if not oracle.levels_below(node) or self._function is None:
            return 0.0
        what = f"Your heuristic, asked about {describe(node.prefix)},"
        prefix = node.prefix
        arguments = (_CountedTree(oracle, node), prefix) if self._takes_tree else (prefix,)
        try:
            value = call_user_code(what, self._function, *arguments)
        except Stopped:
            raise InputError(
                f"{what} put {_MOST_QUESTIONS:,} questions to the tree. Is it in an endless loop?"
            ) from None
        if isinstance(value, Real) and not value < 0 and value <= 1 + TOLERANCE:
            return min(log(float(value)), 0.0)
        raise InputError(f"{what} returned {_fault_in(value)}")

    def factors(self, oracle: Oracle, node: Node) -> list[Factor]:
        return []


def _fault_in(value: object) -> str:
    wanted = "It must return a probability from 0 to 1"
    if value is None:
        return f"nothing. Is a `return` missing? {wanted}."
    if isinstance(value, Real) and value < 0:
        return f"{quote(value)}. {wanted}, not its logarithm."
    is_nan = isinstance(value, Real) and value != value
    return f"{'NaN' if is_nan else quote(value)}. {wanted}."


class _CountedTree(UsersTree):
    def __init__(self, oracle: Oracle, node: Node) -> None:
        if not oracle.tree.is_yes_no:
            raise InputError("On a tree of words, a heuristic takes the prefix alone.")
        self.labels = oracle.tree.labels
        while node.parent is not None:
            node = node.parent
        self._oracle, self._root, self._questions = oracle, node, 0

    def probability(self, prefix: str | Sequence[int]) -> float:
        self._questions += 1
        if self._questions > _MOST_QUESTIONS:
            raise Stopped
        node = self._root
        for value in (*self._inner_prefix(prefix), 1):
            node = self._oracle.children(node)[value]
        return node.edge
