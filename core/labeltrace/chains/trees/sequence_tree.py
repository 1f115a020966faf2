"""A tree whose nodes have any number of named children, and whose leaves are at any depth."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Integral
from typing import Any

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.trees.distribution import Distribution, NotRecordedError
from labeltrace.chains.trees.edge_cache import EdgeCache
from labeltrace.chains.trees.met_children import MetChildren
from labeltrace.chains.trees.node import Node, Prefix, Token
from labeltrace.chains.trees.sequence_input import (
    describe_tokens,
    read_distribution,
    read_table,
    read_token,
)
from labeltrace.chains.trees.shaping import Shape
from labeltrace.chains.trees.tree import Factor, Oracle, Tree

MAX_LENGTH = 2_000
_MOST_ENUMERATED_NODES = 50_000

NextTokens = Callable[[Prefix], Mapping[Any, float]]


class SequenceTree(Tree):
    """A tree of token sequences, such as a sentence word by word, or a path in a hierarchy.

    Parameters
    ----------
    next_tokens : function or mapping
        A function from a prefix, which is a tuple of tokens, to a mapping from each next token to
        its probability. Or a table of those mappings, with each prefix as a tuple or as words
        with spaces between. A token is text or a whole number.
    max_length : int, optional for a table
        A sequence of this many tokens is a leaf. A table with neither this nor `end` has a leaf
        wherever it lists no children.
    end : token, optional
        A sequence is a leaf after this token.
    prompt : str
        What comes before the first token. It is shown at the root.
    separator : str
        What stands between two tokens in `Trace.text`.

    >>> from labeltrace import search
    >>> tree = SequenceTree({"": {"nice": 0.6, "dog": 0.4}, "nice": {"day": 0.5, "guy": 0.5}})
    >>> search(tree, "greedy").text, search(tree, "exact").text
    ('nice day', 'dog')
    """

    is_yes_no = False
    reshaping = ""
    """The settings of `shaped`, in words."""
    _table: dict[Prefix, Distribution] | None = None
    _ends_where_unlisted = False

    def __init__(
        self,
        next_tokens: NextTokens | Mapping[Any, Mapping[Any, float]],
        max_length: int | None = None,
        end: Token | None = None,
        *,
        prompt: str = "",
        separator: str = " ",
    ) -> None:
        self.end = None if end is None else read_token(end, "`end`")
        self.prompt, self.separator = prompt, separator
        if isinstance(next_tokens, Mapping):
            self._table = read_table(next_tokens)
            self._ends_where_unlisted = max_length is None and end is None
            if max_length is None:
                # With an end token, one level to spare lets a missing row be noticed.
                max_length = max(map(len, self._table)) + (1 if end is None else 2)
        elif callable(next_tokens):
            self._function = next_tokens
        else:
            raise InputError(
                f"A SequenceTree needs a function or a table, not {quote(next_tokens)}."
            )
        self._start(max_length)
        self._check_table()

    @property
    def max_length(self) -> int:
        return self.n_labels

    def probability(self, prefix: Prefix) -> float:
        raise InputError("This needs a tree of yes/no labels, and was given a tree of words.")

    def next_tokens(self, prefix: Sequence[Token] = ()) -> dict[Token, float]:
        """Return each token that can follow the prefix, with its probability."""
        found = self._cache.distribution(tuple(prefix))
        return dict(zip(found.tokens, map(math.exp, found.log_edges.tolist()), strict=True))

    def text(self, prefix: Sequence[Token]) -> str:
        """Return the tokens as one string, without the end token."""
        words = (self.token_text(token) for token in prefix if not self.is_end(token))
        return self.separator.join(words)

    def token_text(self, token: Token) -> str:
        return str(token)

    def is_end(self, token: Token) -> bool:
        return bool(token == self.end)

    def shaped(
        self, temperature: float = 1.0, top_k: int | None = None, top_p: float | None = None
    ) -> SequenceTree:
        """Return the tree with every node's edges reshaped. It shares this tree's model calls.

        Each edge is raised to the power 1 / `temperature`. Then the `top_k` likeliest are kept,
        and of those the fewest whose share reaches `top_p`. They sum to 1 again.
        """
        shape = Shape(temperature, top_k, top_p)
        return self if shape.changes_nothing else _ShapedTree(self, shape)

    # A subclass with a model of its own calls `_start`, and overrides the next two methods.

    def _ask(self, prefixes: Sequence[Prefix]) -> list[Distribution]:
        """Return the children of these prefixes, from the table or the model."""
        if self._table is not None:
            return [self._row(self._table, prefix) for prefix in prefixes]
        return [read_distribution(self._call(prefix), prefix) for prefix in prefixes]

    def _stops_at(self, prefix: Prefix) -> bool:
        """Return whether the prefix is a leaf for another reason than its length."""
        if self._ends_where_unlisted:
            return prefix not in (self._table or {})
        return self.is_end(prefix[-1])

    def _start(self, max_length: int | None) -> None:
        is_whole = isinstance(max_length, Integral) and not isinstance(max_length, bool)
        if max_length is None or not is_whole or not 1 <= max_length <= MAX_LENGTH:
            raise InputError(
                f"max_length must be a whole number from 1 to {MAX_LENGTH:,}, "
                f"not {quote(max_length)}."
            )
        self.labels = token_labels(int(max_length))
        self._cache = EdgeCache(self._ask)

    def _check_table(self) -> None:
        for prefix, row in (self._table or {}).items():
            if prefix and self.is_end(prefix[-1]):
                raise InputError(f"The table goes on after the end, at {describe_tokens(prefix)}.")
            for child in ((*prefix, token) for token in row.tokens):
                if len(child) < self.max_length and not self._stops_at(child):
                    self._ask([child])

    @staticmethod
    def _row(table: Mapping[Prefix, Distribution], prefix: Prefix) -> Distribution:
        if prefix not in table:
            raise InputError(f"The table gives no children for {describe_tokens(prefix)}.")
        return table[prefix]

    def _call(self, prefix: Prefix) -> object:
        try:
            return self._function(prefix)
        except Exception as error:
            raise InputError(
                f"The tree's function failed at {describe_tokens(prefix)}: "
                f"{type(error).__name__}: {error}"
            ) from error

    def _expect(self, level: Sequence[Node]) -> None:
        self._cache.prefetch([node.prefix for node in level if self._cache.is_new(node.prefix)])

    def _children(self, oracle: Oracle, node: Node) -> tuple[Node, ...]:
        oracle.count(node.prefix)
        met = node.carried = MetChildren(self, node)
        return met.first()

    def _reveal(self, parent: Node, token: Token | None = None) -> tuple[Node, ...]:
        met: MetChildren = parent.carried
        return met.reveal(token)

    def _met_child(self, parent: Node, token: Token) -> Node:
        met: MetChildren = parent.carried
        return met.find(token)

    def _drawn_token(self, node: Node, share: float) -> Token:
        found = self._cache.distribution(node.prefix)
        if (position := found.position_at(share)) is None:
            raise self._not_recorded(node.prefix)
        return found.tokens[position]

    def _not_recorded(self, prefix: Prefix) -> NotRecordedError:
        sentence = self.separator.join(filter(None, [self.prompt, self.text(prefix)]))
        return NotRecordedError(f"This search leaves what was recorded, after {quote(sentence)}.")

    def _has_cheap_bound(self) -> bool:
        return self._table is not None

    def _log_bound(self, oracle: Oracle, node: Node, levels: int) -> float:
        return sum(factor.log_edge for factor in self._bound_factors(oracle, node, levels))

    def _bound_factors(self, oracle: Oracle, node: Node, levels: int) -> list[Factor]:
        """Return each level's largest edge, down to the first level that holds a leaf.

        A path may stop at that leaf, so a further factor would not be optimistic.
        """
        level, factors = [node.prefix], list[Factor]()
        while True:
            for prefix in level:
                oracle.count(prefix)
            largest = max(self._cache.likeliest(prefix, 1).edges[0].log_edge for prefix in level)
            factors.append(Factor(largest, ""))
            if len(factors) == levels:
                return factors
            below: list[Prefix] = []
            for prefix in level:
                below += [(*prefix, token) for token in self._cache.distribution(prefix).tokens]
                if len(below) > _MOST_ENUMERATED_NODES and not self._has_cheap_bound():
                    raise InputError(
                        f"Looking {len(factors) + 1} levels ahead takes over "
                        f"{_MOST_ENUMERATED_NODES:,} model calls for one node of this tree. "
                        f"Use astar:{len(factors)} or less."
                    )
            if any(map(self._stops_at, below)):
                return factors
            level = below


class _ShapedTree(SequenceTree):
    def __init__(self, base: SequenceTree, shape: Shape) -> None:
        self._base, self._shape = base, shape
        self.reshaping = ", then ".join(filter(None, [base.reshaping, str(shape)]))
        self.end, self.prompt, self.separator = base.end, base.prompt, base.separator
        self.can_look_ahead, self.max_seconds = base.can_look_ahead, base.max_seconds
        self._start(base.max_length)

    def text(self, prefix: Sequence[Token]) -> str:
        return self._base.text(prefix)

    def token_text(self, token: Token) -> str:
        return self._base.token_text(token)

    def is_end(self, token: Token) -> bool:
        return self._base.is_end(token)

    def _ask(self, prefixes: Sequence[Prefix]) -> list[Distribution]:
        self._base._cache.prefetch(prefixes)
        return [self._shape.apply(self._base._cache.distribution(prefix)) for prefix in prefixes]

    def _stops_at(self, prefix: Prefix) -> bool:
        return self._base._stops_at(prefix)

    def _has_cheap_bound(self) -> bool:
        return self._base._has_cheap_bound()


def token_labels(max_length: int) -> tuple[str, ...]:
    return tuple(f"token {number}" for number in range(1, max_length + 1))
