"""Trees from the user's data: a held-out row, under a chain trained on the other rows."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

import numpy as np
import streamlit as st

from labeltrace.data.columns.dataset import Dataset
from labeltrace.experiments.models import MODELS, Model
from labeltrace.scenarios.own_rows import MOST_WRITTEN_OUT_LABELS, row_scenario
from labeltrace.scenarios.tree_scenario import MAX_LOGISTIC_LABELS, TreeScenario
from pages.widgets.data.own_data import kept, own_key
from pages.widgets.trees.held_out_controls import row_controls, training_controls

if TYPE_CHECKING:
    from labeltrace.experiments.held_out import HeldOut


def own_row_controls(data: Dataset) -> Callable[[], TreeScenario]:
    place, columns = st.container(), np.arange(len(data.label_names))
    if len(columns) > MAX_LOGISTIC_LABELS:
        columns = np.sort(np.argsort(-data.Y.sum(axis=0), kind="stable")[:MAX_LOGISTIC_LABELS])
        st.caption(f"This page uses the {MAX_LOGISTIC_LABELS} commonest labels.")
    names = [data.label_names[column] for column in columns]
    offered = MODELS if len(names) <= MOST_WRITTEN_OUT_LABELS else {"logistic": MODELS["logistic"]}
    model, first, percent = training_controls(own_key("tree"), names, offered)

    def train() -> HeldOut:
        from labeltrace.experiments.held_out import HeldOut  # scikit-learn is slow to import

        order = list(map(names.index, dict.fromkeys([*first, *names])))
        return HeldOut(data.X, data.Y[:, columns], names, order, percent / 100, cast(Model, model))

    with place:
        held_out = kept("chain", (model, tuple(first), percent), "Training the chain…", train)
        chosen = row_controls(own_key("tree"), "example", held_out)
        st.caption("The title gives its row in your file.")
    return lambda: _scenario(data, held_out, chosen())


def _scenario(data: Dataset, held_out: HeldOut, row: int) -> TreeScenario:
    number = 1 + int(held_out.rows[row] if data.rows is None else data.rows[held_out.rows[row]])
    return row_scenario(held_out.tree(row), held_out.truth(row), f"Row {number} of {data.name}")
