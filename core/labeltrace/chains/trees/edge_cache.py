"""Keeps what a model said, so that all searches of one tree share its calls in bounded memory."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from labeltrace.chains.trees.distribution import Distribution, Edge
from labeltrace.chains.trees.node import Prefix, Token

_FIRST_RANKED = 16
_MOST_KEPT_EDGES = 8_000_000
"""Whole distributions are kept up to this size in all: 64 MB of a language model's."""


class Ranked(NamedTuple):
    """The likeliest children of a node, best first, and what `Distribution` says of the rest."""

    edges: list[Edge]
    n_listed: int
    n_unlisted: int
    log_unlisted: float


class EdgeCache:
    """The likeliest edges of every prefix that was asked, and all edges of the recent ones."""

    def __init__(self, ask: Callable[[Sequence[Prefix]], list[Distribution]]) -> None:
        self._ask = ask
        self._ranked: dict[Prefix, Ranked] = {}
        self._recent: OrderedDict[Prefix, Distribution] = OrderedDict()
        self._n_kept_edges = 0

    def is_new(self, prefix: Prefix) -> bool:
        return prefix not in self._ranked

    def prefetch(self, prefixes: Sequence[Prefix]) -> None:
        """Ask about several prefixes at once."""
        if wanted := [prefix for prefix in prefixes if prefix not in self._recent]:
            for prefix, found in zip(wanted, self._ask(wanted), strict=True):
                self._recent[prefix] = found
                self._n_kept_edges += len(found.tokens)
        while self._n_kept_edges > _MOST_KEPT_EDGES and len(self._recent) > len(wanted):
            self._n_kept_edges -= len(self._recent.popitem(last=False)[1].tokens)

    def distribution(self, prefix: Prefix) -> Distribution:
        if prefix not in self._recent:
            self.prefetch([prefix])
        self._recent.move_to_end(prefix)
        return self._recent[prefix]

    def edge_to(self, prefix: Prefix, token: Token) -> Edge | None:
        for edge in self.likeliest(prefix, 1).edges:
            if edge.token == token:
                return edge
        found = self.distribution(prefix)
        return found.edge(found.tokens.index(token)) if token in found.tokens else None

    def likeliest(self, prefix: Prefix, count: int) -> Ranked:
        """Return at least the `count` likeliest children, or all that are listed."""
        known = self._ranked.get(prefix)
        if known is None or len(known.edges) < min(count, known.n_listed):
            found = self.distribution(prefix)
            positions = found.likeliest(max(4 * count, _FIRST_RANKED)).tolist()
            # A network that is asked again may round differently. Ranks once given must stay.
            edges = known.edges if known else []
            ranked = {edge.position for edge in edges}
            edges = edges + [found.edge(at) for at in positions if at not in ranked]
            known = Ranked(edges, len(found.tokens), found.n_unlisted, found.log_unlisted)
            self._ranked[prefix] = known
        return known
