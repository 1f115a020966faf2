"""A chain trained on two thirds of a data set, and the rows that it has not seen."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.model_faults import (
    convergence_faults,
    guessing_faults,
    has_converged,
    label_faults,
)
from labeltrace.chains.model.estimator import ProbabilisticChain
from labeltrace.chains.model.row_work import forks_on_greedy_path
from labeltrace.chains.model.training import fit_default_links, fit_links
from labeltrace.chains.trees.rows import ChainRows
from labeltrace.experiments.held_out_rows import SURVEYED_ROWS, HeldOutRows
from labeltrace.experiments.models import Model, base_classifier, gap_filler
from labeltrace.experiments.split import SEED, hold_out_a_third


def flip_labels(labels: NDArray[Any], share: float, seed: int) -> NDArray[Any]:
    """Flip a share of all label cells. With one seed, a larger share flips the same and more."""
    cells = np.random.default_rng(seed).permutation(labels.size)[: round(share * labels.size)]
    noisy = labels.copy()
    noisy.flat[cells] = 1 - noisy.flat[cells]
    return noisy


class HeldOut(HeldOutRows):
    """Noise reaches the training labels only, so a held-out row's truth stays true."""

    def __init__(
        self,
        features: NDArray[Any],
        labels: NDArray[Any],
        names: Sequence[str],
        order: Sequence[int],
        noise: float,
        model: Model = "logistic",
        *,
        with_alone: bool = False,
        third: int = 0,
    ) -> None:
        """Train the chain. `alone` needs `with_alone`, which trains every label a second time."""
        training, rows = hold_out_a_third(len(labels), third)
        fill = gap_filler(features[training])
        self.chain = ProbabilisticChain(base_classifier(model, len(training)), order=list(order))
        known = fill(features[training])
        noisy = flip_labels(labels[training], noise, SEED)
        self.chain._fit(known, noisy, names)
        self.linear = self.chain._linear
        self.links_alone = self._fit_alone(known, noisy[:, list(order)]) if with_alone else []
        truth = labels[rows][:, list(order)]
        in_order = tuple(names[column] for column in order)
        super().__init__(rows, fill(features[rows]), truth, in_order)
        guessing = guessing_faults(self.survey.exact, truth[:SURVEYED_ROWS], "held-out")
        if not guessing and not noise:  # noise is meant to harm the labels
            forks = forks_on_greedy_path(self._chain_rows(self.features[:SURVEYED_ROWS]))
            guessing = label_faults(in_order, forks, truth[:SURVEYED_ROWS], "held-out")
        converged = map(has_converged, self.chain.estimators_)
        self.warnings = convergence_faults(in_order, converged) + guessing

    def _fit_alone(self, features: Any, labels: Any) -> list[Any]:
        if self.chain.estimator is None:
            return fit_default_links(float(self.chain.C), features, labels, chained=False)
        return fit_links(self.chain.estimator, features, labels, chained=False)

    def alone(self, features: Any) -> NDArray[Any]:
        return np.column_stack([link.predict_proba(features)[:, 1] for link in self.links_alone])

    def _chain_rows(self, features: Any) -> ChainRows:
        return self.chain._on_rows(features, lambda rows: rows)
