"""The studies behind a comparison of two searches. Their folds are those of any other study."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.searching.run import DEFAULT_MAX_NODES
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.rows import ChainRows
from labeltrace.data.columns.dataset import Dataset
from labeltrace.experiments.studies.chain_study import ChainStudy, rows_in
from labeltrace.experiments.studies.grade_study import POSTERIORS, GradeStudy
from labeltrace.experiments.studies.protocol import Protocol
from labeltrace.experiments.studies.study import Arrays, Fold

MOST_ORDERS = 100


class ChainPairStudy(ChainStudy):
    """Variant 0 has the labels as in the data, and each further one a seeded order."""

    def __init__(
        self,
        data: Dataset,
        protocol: Protocol,
        methods: Sequence[str | Method],
        max_nodes: int,
        orders: int,
    ) -> None:
        super().__init__(data, protocol, methods, max_nodes)
        self.levels = tuple(map(float, range(orders + 1)))

    def order(self, fold: Fold) -> Any:
        rng = np.random.default_rng([self.protocol.seed, int(fold.variant)])
        return rng.permutation(self.data.Y.shape[1]) if fold.variant else super().order(fold)

    def _labels(self, fold: Fold) -> Any:
        return self.data.Y[:, self.order(fold)]

    def is_complete(self, known: Arrays) -> bool:
        has_edges = self.protocol.is_linear or self._edges_key in known
        return has_edges and super().is_complete(known)

    def yes_along_first(self, known: Arrays) -> Any:
        """Return each label's probability of yes, after the first search's answers to the earlier
        ones: shape (rows, labels)."""
        if self.protocol.is_linear:
            return self._along_first(rows_in(known), known)
        return known[self._edges_key]

    def _of_answers(self, rows: ChainRows, found: Arrays) -> Arrays:
        return {} if self.protocol.is_linear else {self._edges_key: self._along_first(rows, found)}

    def _along_first(self, rows: ChainRows, known: Arrays) -> Any:
        answers, everyone = known[self.part(self.methods[0], "predictions")], np.arange(rows.n_rows)
        edges = (rows.log_edges(everyone, answers[:, :depth]) for depth in range(rows.n_labels))
        return np.exp(np.column_stack([yes for _, yes in edges]))

    @property
    def _edges_key(self) -> str:
        return f"yes along {self.part(self.methods[0], 'predictions')}"


class GradePairStudy(GradeStudy):
    def _needed(self) -> list[str]:
        """Return a fold's arrays. They include the posteriors, by which both sides are judged."""
        return list(dict.fromkeys([*super()._needed(), POSTERIORS]))


def pair_study(
    data: Dataset,
    protocol: Protocol,
    methods: Sequence[str | Method],
    max_nodes: int = DEFAULT_MAX_NODES,
    orders: int = 0,
    drawn: int | None = None,
) -> ChainPairStudy | GradePairStudy:
    if len(methods) != 2:
        raise InputError(f"A pair is two methods, such as greedy and exact, not {len(methods)}.")
    if isinstance(orders, bool) or not isinstance(orders, int) or not 0 <= orders <= MOST_ORDERS:
        raise InputError(f"orders is a whole number from 0 to {MOST_ORDERS}, not {quote(orders)}.")
    study: ChainPairStudy | GradePairStudy
    labels = f"The labels of {quote(data.name)}"
    if data.grades is None:
        if drawn is not None:
            raise InputError(f"{labels} are yes and no. Only graded ones are drawn.")
        study = ChainPairStudy(data, protocol, methods, max_nodes, orders)
    elif orders:
        raise InputError(f"{labels} are grades, which need no chain and so have no order.")
    elif any(isinstance(method, Method) for method in methods):
        raise InputError(f"{labels} are grades, and a function of your own searches a tree.")
    else:
        study = GradePairStudy(data, protocol, list(map(str, methods)), drawn)
    if len(study.methods) == 1:
        raise InputError(f"Both sides are {quote(study.methods[0])}. Choose two that differ.")
    return study
