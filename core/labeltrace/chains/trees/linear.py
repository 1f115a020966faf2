"""The tree of a logistic chain for one example, with its closed-form bound."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.trees.node import Node, Prefix, spell
from labeltrace.chains.trees.tree import Factor, Oracle, Tree

Floats = NDArray[np.float64]


def log_sigmoid(score: float) -> float:
    return min(score, 0.0) - math.log1p(math.exp(-abs(score)))


class LabelWeights:
    """How a chain's labels act on each other. Computed once for a model, shared by its trees.

    `effect[j, i]` is what label j, when on, adds to the score of the later label i.
    `most[k, i]` and `least[k, i]` bound what labels k, k + 1 … can still add to it.
    """

    def __init__(self, effect: Floats) -> None:
        effect = np.triu(np.asarray(effect, dtype=float), k=1)
        sums = [side(effect, 0)[::-1].cumsum(axis=0)[::-1] for side in (np.maximum, np.minimum)]
        self.stacked = np.array([effect, *sums])
        self.effect, self.most, self.least = self.stacked
        self.reach = float(np.abs(self.stacked).max())
        """The most by which labels can move a score."""
        self._spelled_routes: dict[tuple[int, int], str] = {}

    @cached_property
    def factors(self) -> Floats:
        """Return the three arrays as factors on a label's odds."""
        with np.errstate(over="ignore"):  # the kernels leave odds aside where `reach` is large
            return np.asarray(np.exp(self.stacked))

    def __reduce__(self) -> tuple[type[LabelWeights], tuple[Floats]]:
        return LabelWeights, (self.effect,)


class LinearTree(Tree):
    """P(label i = 1 | prefix) = sigmoid(scores[i] + the effects of the labels that are on)."""

    def __init__(self, scores: Floats, weights: LabelWeights, labels: Iterable[str]) -> None:
        super().__init__(labels)
        self.scores = np.asarray(scores, dtype=float)
        self.weights = weights
        for position in np.flatnonzero(~np.isfinite(self.scores)):
            raise InputError(
                f"The score of label {quote(self.labels[position])} is not finite. "
                "Check the example's features."
            )

    def probability(self, prefix: str | Sequence[int]) -> float:
        values = self._inner_prefix(prefix)
        depth = len(values)
        score = self.scores[depth] + np.dot(values, self.weights.effect[:depth, depth])
        return math.exp(log_sigmoid(float(score)))

    def _log_edges(self, node: Node) -> tuple[float, float]:
        score = float(self.scores_at(node)[0])
        return log_sigmoid(-score), log_sigmoid(score)

    def best_edges(self, node: Node, levels: int) -> tuple[Floats, NDArray[np.bool_]]:
        """Return the log of each next level's largest edge, and whether that edge is a 1."""
        ahead = slice(node.depth, node.depth + levels)
        scores = self.scores_at(node)[:levels]
        hi = scores + self.weights.most[node.depth, ahead]
        lo = scores + self.weights.least[node.depth, ahead]
        return -np.logaddexp(0.0, -np.maximum(hi, -lo)), hi > -lo

    def likeliest_route(self, position: int, value: int) -> Prefix:
        """Return the values of labels 0 … position that make `value` likeliest there."""
        effects = self.weights.effect[:position, position]
        return (*map(int, effects > 0 if value else effects < 0), value)

    def _has_cheap_bound(self) -> bool:
        return True

    def _log_bound(self, oracle: Oracle, node: Node, levels: int) -> float:
        oracle.log_edges(node)  # the first factor is this prefix's own output
        oracle.evaluations += levels - 1
        return float(self.best_edges(node, levels)[0].sum())

    def _bound_factors(self, oracle: Oracle, node: Node, levels: int) -> list[Factor]:
        log_edges, values = self.best_edges(node, levels)
        edges = enumerate(zip(log_edges.tolist(), values.tolist(), strict=True), start=node.depth)
        return [
            Factor(log_edge, self._spelled_route(position, int(value)))
            for position, (log_edge, value) in edges
        ]

    def _spelled_route(self, position: int, value: int) -> str:
        """Return that route as text. It is the same for every example, so the weights cache it."""
        routes = self.weights._spelled_routes
        if (position, value) not in routes:
            routes[position, value] = spell(self.likeliest_route(position, value))
        return routes[position, value]

    def scores_at(self, node: Node) -> Floats:
        """Return the scores of the undecided labels, updated from the parent's in O(m)."""
        if node.parent is None:
            return self.scores
        if node.carried is None:
            node.carried = self.scores_at(node.parent)[1:]
            if node.value:
                node.carried = node.carried + self.weights.effect[node.depth - 1, node.depth :]
        scores: Floats = node.carried
        return scores
