"""One row of a user's data as a scenario. It holds that row's tree and labels, and no features."""

import os
from typing import Any

import numpy as np

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import clipped, labels_on
from labeltrace.base.writing import save_file
from labeltrace.chains.batch.many_rows import rows_of
from labeltrace.chains.trees.linear import LinearTree
from labeltrace.chains.trees.node import Prefix, spell
from labeltrace.chains.trees.table_tree import inner_prefixes
from labeltrace.chains.trees.tree import Tree
from labeltrace.scenarios.scenario import scenario_json
from labeltrace.scenarios.tree_scenario import Logistic, TreeScenario

MOST_WRITTEN_OUT_LABELS = 10
"""A tree that is not logistic can only be written out whole."""
_MOST_SAVED_LABELS = 16
"""The largest such tree that keeps to a scenario file's limit."""


def save_tree(tree: Tree, path: str | os.PathLike[str]) -> None:
    """Save a tree of labels as a scenario, which `load_tree` and the commands read.

    The file needs no model. Unless the chain is logistic, it holds up to 16 labels.
    """
    if not (isinstance(tree, Tree) and tree.is_yes_no):
        raise InputError("save_tree takes a tree of labels, such as chain.tree(x), and a path.")
    if not isinstance(tree, LinearTree) and tree.n_labels > _MOST_SAVED_LABELS:
        raise InputError(
            f"Unless it is logistic, a saved tree has up to {_MOST_SAVED_LABELS} labels, and this "
            f"has {tree.n_labels}. To draw its traces, use compare(…, tree=tree).figure(…)."
        )
    scenario = row_scenario(tree, None, "", rounded=False)
    save_file(path, scenario_json(scenario), ".json", '"kind": "tree"')


def row_scenario(
    tree: Tree, truth: Prefix | None, title: str, *, rounded: bool = True
) -> TreeScenario:
    """Return the scenario. Eight decimals keep a link short, but a trace's bounds need all."""

    def listed(values: Any) -> list[Any]:
        return list((values.round(8) if rounded else values).tolist())

    lesson = f"True labels: {labels_on(truth, tree.labels)}." if truth else ""
    words = {"title": clipped(title, 120), "lesson": clipped(lesson, 200)}
    source: dict[str, object]
    if isinstance(tree, LinearTree):
        effects = [tuple(row[at + 1 :]) for at, row in enumerate(listed(tree.weights.effect))]
        source = {"logistic": Logistic(scores=tuple(listed(tree.scores)), effects=tuple(effects))}
    else:
        rows, row = rows_of(tree)
        levels = np.concatenate(
            [rows.level(np.array([row]), depth)[0] for depth in range(tree.n_labels)]
        )
        prefixes = map(spell, inner_prefixes(tree.n_labels))
        source = {"tree": dict(zip(prefixes, listed(levels), strict=True)), "from_model": True}
    return TreeScenario.model_validate({**words, **source, "labels": tree.labels, "truth": truth})
