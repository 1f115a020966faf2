"""A chain trained on two thirds of a data set, and the rows that it has not seen."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.checkpoints import checkpoint
from labeltrace.base.model_faults import convergence_faults, guessing_faults, has_converged
from labeltrace.chains.batch.survey import survey_rows
from labeltrace.chains.judging.losses import DRAWS_ON_SCREEN, best_for_hamming, distributions
from labeltrace.chains.model.estimator import ProbabilisticChain
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.rows import Rows
from labeltrace.chains.trees.tree import Tree
from labeltrace.experiments.models import Model, base_classifier, gap_filler
from labeltrace.experiments.split import SEED, hold_out_a_third

Winner = Literal["exact", "greedy", "neither"]
SURVEYED_ROWS = 1_000
"""Of the held-out rows, the first so many are searched for those worth watching."""
_SCANNED_FOR_LOSSES = 200


def flip_labels(labels: NDArray[Any], share: float, seed: int) -> NDArray[Any]:
    """Flip a share of all label cells. With one seed, a larger share flips the same and more."""
    cells = np.random.default_rng(seed).permutation(labels.size)[: round(share * labels.size)]
    noisy = labels.copy()
    noisy.flat[cells] = 1 - noisy.flat[cells]
    return noisy


class HeldOut:
    """Noise reaches the training labels only, so a held-out row's truth stays true."""

    def __init__(
        self,
        features: NDArray[Any],
        labels: NDArray[Any],
        names: Sequence[str],
        order: Sequence[int],
        noise: float,
        model: Model = "logistic",
    ) -> None:
        training, self.rows = hold_out_a_third(len(labels))
        fill = gap_filler(features[training])
        self.chain = ProbabilisticChain(base_classifier(model, len(training)), order=list(order))
        self.chain._fit(fill(features[training]), flip_labels(labels[training], noise, SEED), names)
        self._features, self._truth = fill(features[self.rows]), labels[self.rows][:, list(order)]
        self.survey = self.chain._on_rows(self._features[:SURVEYED_ROWS], survey_rows)
        self.warnings = [
            *convergence_faults(
                [names[column] for column in order], map(has_converged, self.chain.estimators_)
            ),
            *guessing_faults(self.survey.exact, self._truth[:SURVEYED_ROWS], "held-out"),
        ]

    def tree(self, row: int) -> Tree:
        return self.chain.tree(self._features[[row]])

    def truth(self, row: int) -> Prefix:
        """In chain order."""
        return tuple(self._truth[row].tolist())

    def hardest_row(self) -> int:
        return int(self.survey.difficulty.argmax())

    def row_where_losses_differ(self, after: int) -> int | None:
        """The next row, going round, on which the three losses want three different answers."""
        count = len(self.survey.exact)
        order = [(after + 1 + step) % count for step in range(min(count, _SCANNED_FOR_LOSSES))]

        def scan(rows: Rows) -> int | None:
            for row in order:
                checkpoint()
                (spread,) = distributions(rows, [row], DRAWS_ON_SCREEN, seed=0)
                others = best_for_hamming(spread.marginals()), spread.best_for_f(1)
                if len({tuple(each.tolist()) for each in (self.survey.exact[row], *others)}) == 3:
                    return row
            return None

        return self.chain._on_rows(self._features, scan)

    def disagreements(self, winner: Winner) -> list[int]:
        """The rows on which greedy misses the optimum, by whose answer is the true one."""
        truth = self._truth[:SURVEYED_ROWS]
        exact = (self.survey.exact == truth).all(axis=1)
        greedy = (self.survey.greedy == truth).all(axis=1)
        won = {"exact": exact, "greedy": greedy, "neither": ~exact & ~greedy}[winner]
        return [int(row) for row in np.flatnonzero(self.survey.greedy_missed & won)]
