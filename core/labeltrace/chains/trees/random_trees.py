"""Seeded trees. Uncertainty runs from 0 (the classifiers are sure) to 1 (they toss coins)."""

from functools import lru_cache

import numpy as np

from labeltrace.base.names import default_names
from labeltrace.chains.trees.linear import LabelWeights, LinearTree
from labeltrace.chains.trees.node import spell
from labeltrace.chains.trees.table_tree import TableTree, inner_prefixes

_TRAINING_ROWS, _RARE = 300, 0.02
_RIDGE, _NEWTON_STEPS = 3.0, 8


def random_table(labels: tuple[str, ...], uncertainty: float, seed: int) -> TableTree:
    """Return a random tree in hundredths. One more label leaves the earlier levels unchanged."""
    rng = np.random.default_rng(seed)
    table = {}
    for prefix in inner_prefixes(len(labels)):
        side, spread = rng.choice([-1, 1]), rng.uniform(-1, 1)
        # Widest in the middle of the scale, so that both of its ends are reached.
        sureness = 1 - uncertainty + spread * min(uncertainty, 1 - uncertainty)
        table[spell(prefix)] = round(0.5 + 0.5 * float(side * sureness), 2)
    return TableTree(table, labels)


def random_chain(n_labels: int, uncertainty: float, seed: int) -> LinearTree:
    """Return a random logistic chain in which each label depends on the three before it."""
    rng = np.random.default_rng(seed)
    sides = rng.choice([-1, 1], size=n_labels, p=[0.7, 0.3])
    scores = sides * rng.uniform(0, 16 * (1 - uncertainty), size=n_labels)
    effect = np.tril(rng.normal(0, 2, size=(n_labels, n_labels)), k=3)
    return LinearTree(scores, LabelWeights(effect), default_names(n_labels))


@lru_cache(maxsize=16)
def noisy_chain(n_labels: int, noise: float, seed: int) -> LinearTree:
    """Return a chain trained on rare, unrelated labels, of which a share were flipped. As on real
    data with noise, it learns hundreds of small weights that mean nothing."""
    draws = np.random.default_rng(seed).random((2, _TRAINING_ROWS, n_labels))
    labels = (draws[0] < _RARE) != (draws[1] < noise)
    columns = np.column_stack([np.ones(_TRAINING_ROWS), labels])
    weights = np.zeros((n_labels + 1, n_labels))
    for label in range(n_labels):
        known, own = columns[:, : label + 1], weights[: label + 1, label]
        penalty = np.diag([0.1] + [_RIDGE] * label)
        for _ in range(_NEWTON_STEPS):
            yes = 1 / (1 + np.exp(-known @ own))
            slope = known.T @ (yes - labels[:, label]) + penalty @ own
            own -= np.linalg.solve((known.T * yes * (1 - yes)) @ known + penalty, slope)
    weights = weights.round(3)  # alike on every machine
    return LinearTree(weights[0], LabelWeights(weights[1:]), default_names(n_labels))
