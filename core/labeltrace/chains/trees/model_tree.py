"""The trees of a chain of arbitrary classifiers. A call costs far more than a node in it, so each
call answers for many nodes, of many trees if there are several."""

import heapq
from collections.abc import Iterable, Sequence

import numpy as np

from labeltrace.base.numbers import log
from labeltrace.chains.trees.node import Node, Prefix
from labeltrace.chains.trees.rows import ModelRows
from labeltrace.chains.trees.tree import Tree

_SMALLEST_CALL = 128
"""A smaller call is filled up with the most probable nodes of its level, which may be next."""


class ModelTree(Tree):
    def __init__(self, rows: ModelRows, row: int, labels: Iterable[str]) -> None:
        super().__init__(labels)
        self.rows, self.row = rows, row
        self.known: dict[Prefix, float] = {}
        self._surprise: dict[Prefix, float] = {(): 0.0}  # −log g
        self._unasked: list[list[tuple[float, Prefix]]] = [[] for _ in self.labels]

    def probability(self, prefix: str | Sequence[int]) -> float:
        values = self._inner_prefix(prefix)
        if values not in self.known:
            self._ask([values])
        return self.known[values]

    def _log_edges(self, node: Node) -> tuple[float, float]:
        yes = self.known.get(node.prefix)
        return super()._log_edges(node) if yes is None else self._logs_of(yes)

    def _expect(self, level: Sequence[Node]) -> None:
        if wanted := [node.prefix for node in level if node.prefix not in self.known]:
            self._ask(wanted)

    def _ask(self, wanted: list[Prefix]) -> None:
        asked, likeliest = dict.fromkeys(wanted), self._unasked[len(wanted[0])]
        while likeliest and len(asked) < _SMALLEST_CALL:
            if (prefix := heapq.heappop(likeliest)[1]) not in self.known:
                asked[prefix] = None
        ask([(self, prefix) for prefix in asked])

    def _learn(self, prefix: Prefix, yes: float) -> None:
        self.known[prefix] = yes
        surprise = self._surprise.pop(prefix, None)
        if surprise is not None and len(prefix) + 1 < self.n_labels:
            for child, edge in (((*prefix, 0), 1 - yes), ((*prefix, 1), yes)):
                self._surprise[child] = surprise - log(edge)
                heapq.heappush(self._unasked[len(child)], (self._surprise[child], child))


def ask(nodes: Sequence[tuple[ModelTree, Prefix]]) -> None:
    """Evaluate equally long prefixes, in trees of the same rows, with one classifier call."""
    if nodes:
        trees, prefixes = zip(*nodes, strict=True)
        answers = trees[0].rows.yes(
            np.array([tree.row for tree in trees]), np.array(prefixes, np.int8)
        )
        for tree, prefix, yes in zip(trees, prefixes, answers.tolist(), strict=True):
            tree._learn(prefix, yes)
