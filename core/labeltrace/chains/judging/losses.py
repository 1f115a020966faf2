"""Marginals, and the label sets that are best for Hamming loss and for the F-measure.

Both need the whole distribution, not its peak: exact for short chains, else sampled.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.trees.linear import Floats
from labeltrace.chains.trees.rows import Bits, Rows, every_prefix

DRAWS_ON_SCREEN = 2_000
_CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class Distribution:
    """One row's label sets, of shape (sets, labels), with weights that sum to 1."""

    label_sets: Any
    weights: Floats
    sizes: Any
    """How many labels each set has on."""

    def marginals(self) -> Floats:
        shares: Floats = (self.weights @ self.label_sets).clip(0, 1)
        return shares

    def expected_f(self, prediction: Any, beta: float) -> float:
        """Return the prediction's expected F-measure. Empty against empty counts as 1."""
        if not np.any(prediction):
            return float(self.weights[self.sizes == 0].sum())
        hits = self.label_sets @ np.asarray(prediction, dtype=float)
        return float(
            self.weights @ ((1 + beta**2) * hits / (beta**2 * self.sizes + np.sum(prediction)))
        )

    def best_for_f(self, beta: float) -> Bits:
        """Return the label set with the highest expected F-measure.

        For each k it tries the k labels that add most. Ties go to fewer, then to earlier labels.
        """
        best = np.zeros(self.label_sets.shape[1], np.int8)
        live = np.flatnonzero(self.marginals())
        if not len(live):
            return best
        sizes = np.flatnonzero(np.bincount(self.sizes))
        weights_by_size = np.where(self.sizes[:, None] == sizes, self.weights[:, None], 0.0)
        by_size = (self.label_sets.T @ weights_by_size)[live]
        counts = np.arange(1, len(live) + 1)
        gains = by_size @ ((1 + beta**2) / (beta**2 * sizes[:, None] + counts))
        totals = np.sort(gains, axis=0)[::-1].cumsum(axis=0).diagonal()
        scores = np.array([self.expected_f(best, beta), *totals])
        if count := int((scores >= scores.max() - TOLERANCE).argmax()):
            best[live[np.argsort(-gains[:, count - 1].round(10), kind="stable")[:count]]] = 1
        return best


def best_for_hamming(marginals: Floats) -> Bits:
    """Return 1 for each label whose marginal is above one half; at one half, 0."""
    return (marginals > 0.5 + TOLERANCE).astype(np.int8)


def is_enumerated(rows: Rows) -> bool:
    return rows.n_labels <= rows.most_enumerated_labels


def distributions(rows: Rows, wanted: Any, n_samples: int, seed: int) -> Iterator[Distribution]:
    """Yield the distribution of each `wanted` row. All are sampled with the same random numbers, so
    a row's result does not depend on which others come with it."""
    if is_enumerated(rows):
        label_sets = every_prefix(rows.n_labels).astype(float)
        sizes = label_sets.sum(axis=1).astype(np.intp)
        for block in _blocks(wanted, len(label_sets)):
            for weights in _leaf_probabilities(rows, block):
                yield Distribution(label_sets, weights, sizes)
        return
    uniforms = np.random.default_rng(seed).random((rows.n_labels, n_samples))
    equal = np.full(n_samples, 1 / n_samples)
    for block in _blocks(wanted, uniforms.size):
        for drawn in rows.draw(block, uniforms):
            yield Distribution(drawn, equal, drawn.sum(axis=1))


def _blocks(wanted: Any, cells_in_a_row: int) -> Iterator[Any]:
    step = max(_CELLS_AT_ONCE // cells_in_a_row, 1)
    return (np.asarray(wanted[at : at + step]) for at in range(0, len(wanted), step))


def _leaf_probabilities(rows: Rows, block: Any) -> Floats:
    g = np.ones((len(block), 1))
    for depth in range(rows.n_labels):
        yes = rows.level(block, depth)
        g = np.stack([g * (1 - yes), g * yes], axis=-1).reshape(len(block), -1)
    return g
