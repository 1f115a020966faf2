"""Rows that a model has not seen, as the pages use them. Nothing here trains."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from labeltrace.chains.batch.many_rows import tree_of
from labeltrace.chains.batch.survey import Survey, survey_rows
from labeltrace.chains.judging.losses import DRAWS_ON_SCREEN, best_for_hamming, distributions
from labeltrace.chains.trees.linear_chain import LinearChain
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.rows import ChainRows
from labeltrace.chains.trees.tree import Tree
from labeltrace.experiments.feature_terms import FeatureTerms, feature_terms

Winner = Literal["exact", "greedy", "neither"]
SURVEYED_ROWS = 1_000
"""Of the held-out rows, the first so many are searched for those worth watching."""
_SCANNED_FOR_LOSSES = 200


@dataclass
class HeldOutPosteriors:
    rows: NDArray[Any]
    """Their places in the data."""
    posteriors: NDArray[Any]
    truth: NDArray[Any]
    """As positions on the scale."""
    mean_f1: dict[str, float]
    warnings: list[str]


class HeldOutRows(ABC):
    """Held-out rows under a trained chain."""

    warnings: Sequence[str] = ()
    linear: LinearChain | None = None

    def __init__(
        self, rows: NDArray[Any], features: Any, truth: NDArray[Any], labels: tuple[str, ...]
    ) -> None:
        """Keep the rows, by their indices in the data. `truth` and `labels` are in chain order."""
        self.rows, self.features, self._truth, self.labels = rows, features, truth, labels

    @abstractmethod
    def _chain_rows(self, features: Any) -> ChainRows: ...

    @abstractmethod
    def alone(self, features: Any) -> NDArray[Any]:
        """Return each label's probability under a classifier that sees no other label."""

    @cached_property
    def survey(self) -> Survey:
        return survey_rows(self._chain_rows(self.features[:SURVEYED_ROWS]))

    def tree(self, row: int) -> Tree:
        return self.tree_for(self.features[[row]])

    def tree_for(self, features: Any) -> Tree:
        """Return the tree for one row of features."""
        return tree_of(self._chain_rows(features), 0, self.labels)

    def terms_for(self, features: Any, names: tuple[str, ...]) -> tuple[FeatureTerms, ...]:
        return feature_terms(self.linear, self.features, features, names) if self.linear else ()

    def truth(self, row: int) -> Prefix:
        """Return the row's true labels, in chain order."""
        return tuple(self._truth[row].tolist())

    def hardest_row(self) -> int:
        return int(self.survey.difficulty.argmax())

    def row_where_losses_differ(self, after: int) -> int | None:
        """Return the next row, wrapping round, on which the three losses give three answers."""
        count = len(self.survey.exact)
        rows = self._chain_rows(self.features)
        for step in range(min(count, _SCANNED_FOR_LOSSES)):
            row = (after + 1 + step) % count
            (distribution,) = distributions(rows, [row], DRAWS_ON_SCREEN, seed=0)
            others = best_for_hamming(distribution.marginals()), distribution.best_for_f(1)
            if len({tuple(each.tolist()) for each in (self.survey.exact[row], *others)}) == 3:
                return row
        return None

    def disagreements(self, winner: Winner) -> list[int]:
        """Return the rows on which greedy misses the optimum and `winner` gives the truth."""
        truth = self._truth[:SURVEYED_ROWS]
        exact = (self.survey.exact == truth).all(axis=1)
        greedy = (self.survey.greedy == truth).all(axis=1)
        won = {"exact": exact, "greedy": greedy, "neither": ~exact & ~greedy}[winner]
        return [int(row) for row in np.flatnonzero(self.survey.greedy_missed & won)]
