"""Seeded trees. Uncertainty runs from 0 (the classifiers are sure) to 1 (they toss coins)."""

import numpy as np

from labeltrace.base.names import default_names
from labeltrace.chains.trees.linear import LabelWeights, LinearTree
from labeltrace.chains.trees.node import spell
from labeltrace.chains.trees.table_tree import TableTree, inner_prefixes


def random_table(labels: tuple[str, ...], uncertainty: float, seed: int) -> TableTree:
    """Probabilities in hundredths. A label more leaves the earlier levels as they were."""
    generator = np.random.default_rng(seed)
    table = {}
    for prefix in inner_prefixes(len(labels)):
        side, spread = generator.choice([-1, 1]), generator.uniform(-1, 1)
        # Widest in the middle of the scale, so that both of its ends are reached.
        sureness = 1 - uncertainty + spread * min(uncertainty, 1 - uncertainty)
        table[spell(prefix)] = round(0.5 + 0.5 * float(side * sureness), 2)
    return TableTree(table, labels)


def random_chain(n_labels: int, uncertainty: float, seed: int) -> LinearTree:
    """A logistic chain in which each label leans on the three before it."""
    generator = np.random.default_rng(seed)
    sides = generator.choice([-1, 1], size=n_labels, p=[0.7, 0.3])
    scores = sides * generator.uniform(0, 16 * (1 - uncertainty), size=n_labels)
    effect = np.tril(generator.normal(0, 2, size=(n_labels, n_labels)), k=3)
    return LinearTree(scores, LabelWeights(effect), default_names(n_labels))
