"""The probabilities of one node's children, however many there are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.errors import InputError
from labeltrace.chains.trees.node import Token

_SORTED_DECIMALS = 10
"""Edges that differ only by rounding keep the order in which the tree lists them."""


class NotRecordedError(InputError):
    """A search wants a part of a recorded tree that was not recorded."""


class Edge(NamedTuple):
    token: Token
    position: int
    """Where the tree lists this child among its siblings. That breaks ties."""
    log_edge: float


@dataclass(frozen=True)
class Distribution:
    """Tokens in the order in which the tree lists them, each with its log probability."""

    tokens: Sequence[Token]
    log_edges: NDArray[np.float64]
    n_unlisted: int = 0
    """A recorded tree leaves out this many children."""
    log_unlisted: float = -np.inf
    """The largest edge among those."""
    starts: Mapping[int, float] = field(default_factory=dict)
    """Where in [0, 1) a listed position's share begins, if that was recorded too."""

    def edge(self, position: int) -> Edge:
        return Edge(self.tokens[position], position, float(self.log_edges[position]))

    def likeliest(self, count: int) -> NDArray[np.intp]:
        """Return the positions of the `count` likeliest tokens, best first."""
        costs = -self.log_edges.round(_SORTED_DECIMALS)
        positions = np.arange(len(costs))
        if count < len(costs):
            positions = np.flatnonzero(costs <= np.partition(costs, count - 1)[count - 1])
        return positions[np.argsort(costs[positions], kind="stable")][:count]

    def position_at(self, share: float) -> int | None:
        """Return the token that a uniform draw from [0, 1) falls on; None if it is not known."""
        edges = np.exp(self.log_edges)
        if self.n_unlisted:
            hits = (at for at, start in self.starts.items() if 0 <= share - start < edges[at])
            return next(hits, None)
        totals = edges.cumsum()  # scaled, so that rounding leaves no gap at the end
        return int(totals.searchsorted(share * totals[-1], side="right"))
