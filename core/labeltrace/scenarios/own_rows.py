"""One row of a user's data as a scenario. It holds that row's tree and labels, and no features."""

from typing import Any

import numpy as np

from labeltrace.base.phrases import clipped, labels_on
from labeltrace.chains.batch.many_rows import rows_of
from labeltrace.chains.trees.linear import LinearTree
from labeltrace.chains.trees.node import Prefix, spell
from labeltrace.chains.trees.table_tree import inner_prefixes
from labeltrace.chains.trees.tree import Tree
from labeltrace.scenarios.tree_scenario import Logistic, TreeScenario

MOST_WRITTEN_OUT_LABELS = 10
"""A tree that is not logistic can only be written out whole."""


def row_scenario(tree: Tree, truth: Prefix | None, title: str) -> TreeScenario:
    lesson = f"True labels: {labels_on(truth, tree.labels)}." if truth else ""
    words = {"title": clipped(title, 120), "lesson": clipped(lesson, 200)}
    source: dict[str, object]
    if isinstance(tree, LinearTree):
        effects = [tuple(row[at + 1 :]) for at, row in enumerate(_short(tree.weights.effect))]
        source = {"logistic": Logistic(scores=tuple(_short(tree.scores)), effects=tuple(effects))}
    else:
        rows, row = rows_of(tree)
        levels = np.concatenate(
            [rows.level(np.array([row]), depth)[0] for depth in range(tree.n_labels)]
        )
        prefixes = map(spell, inner_prefixes(tree.n_labels))
        source = {"tree": dict(zip(prefixes, _short(levels), strict=True)), "from_model": True}
    return TreeScenario.model_validate({**words, **source, "labels": tree.labels, "truth": truth})


def _short(values: Any) -> list[Any]:
    """Return the values rounded to eight decimals, which keeps a link short."""
    return list(values.round(8).tolist())
