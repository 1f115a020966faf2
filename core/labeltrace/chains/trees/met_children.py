"""The children of one node that one search has met. A stub stands for all the others."""

from __future__ import annotations

from typing import TYPE_CHECKING

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.trees.distribution import Edge
from labeltrace.chains.trees.node import Node, Token
from labeltrace.chains.trees.sequence_input import describe_tokens

if TYPE_CHECKING:
    from labeltrace.chains.trees.sequence_tree import SequenceTree

_MOST_MET_WHOLE, FIRST_MET = 5, 3
"""A search meets all the children of a narrow node at once, and only the first of a wide one."""


class MetChildren:
    def __init__(self, tree: SequenceTree, parent: Node) -> None:
        self._tree, self._parent = tree, parent
        self._met: dict[Token, Node] = {}
        self._stub: Node | None = None
        self._next_rank = 0

    def first(self) -> tuple[Node, ...]:
        """Meet the likeliest few, and return them with a stub if any remain."""
        ranked = self._tree._cache.likeliest(self._parent.prefix, FIRST_MET + 1)
        is_narrow = ranked.n_listed + ranked.n_unlisted <= _MOST_MET_WHOLE
        edges = ranked.edges if is_narrow else ranked.edges[:FIRST_MET]
        return (*map(self._meet, edges), *self._new_stub())

    def reveal(self, token: Token | None) -> tuple[Node, ...]:
        """Meet this child, or else the likeliest unmet one, and return it with the new stub."""
        prefix = self._parent.prefix
        edge = self._next_edge() if token is None else self._tree._cache.edge_to(prefix, token)
        if edge is None:
            raise self._tree._not_recorded(prefix) if token is None else self._no_such_child(token)
        return (self._meet(edge), *self._new_stub())

    def find(self, token: Token) -> Node:
        """Return the child, or the stub that stands for it."""
        if (found := self._met.get(token, self._stub)) is None:
            raise self._no_such_child(token)
        return found

    def _meet(self, edge: Edge) -> Node:
        child = self._met[edge.token] = self._parent.named_child(*edge)
        child.text = self._tree.token_text(edge.token)
        child.ends = self._tree._stops_at(child.prefix)
        return child

    def _new_stub(self) -> tuple[Node, ...]:
        """Return a stub that ranks as the best unmet child would, or nothing if all are met."""
        ranked = self._tree._cache.likeliest(self._parent.prefix, 1)
        n_unmet = ranked.n_listed + ranked.n_unlisted - len(self._met)
        if not n_unmet:
            self._stub = None
            return ()
        best = self._next_edge() or Edge(None, ranked.n_listed, ranked.log_unlisted)
        self._stub = self._parent.named_child(None, best.position, best.log_edge)
        self._stub.n_unmet = n_unmet
        return (self._stub,)

    def _next_edge(self) -> Edge | None:
        """Return the likeliest unmet child; None if a recorded tree does not list it."""
        prefix = self._parent.prefix
        while True:
            ranked = self._tree._cache.likeliest(prefix, self._next_rank + 1)
            if self._next_rank == ranked.n_listed:
                return None
            edge = ranked.edges[self._next_rank]
            if edge.token not in self._met:
                return edge if edge.log_edge >= ranked.log_unlisted else None
            self._next_rank += 1

    def _no_such_child(self, token: Token) -> InputError:
        return InputError(f"{quote(token)} cannot follow {describe_tokens(self._parent.prefix)}.")
