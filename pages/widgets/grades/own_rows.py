"""Posteriors from the user's data: a held-out row, under models trained on the other rows."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

import streamlit as st

from labeltrace.base.phrases import clipped
from labeltrace.data.columns.dataset import Dataset
from labeltrace.scenarios.scenario import MAX_BOARD_LABELS
from pages.widgets.data.own_data import kept, own_key
from pages.widgets.grades.held_out_controls import held_out_version, model_control, row_control
from pages.widgets.grades.workspace import Workspace

if TYPE_CHECKING:
    from labeltrace.experiments.held_out_grades import HeldOutGrades

_FIRST_LABELS = 4
_LESSON = "Predicted from the row's features, by models that have not seen it; ✓ is its true grade."


def own_row_controls(data: Dataset) -> tuple[Hashable, Callable[[], Workspace]]:
    """What identifies the chosen row's table, and a way to make it."""
    first, grades = data.label_names[:_FIRST_LABELS], data.grades or ()
    st.session_state.setdefault(own_key("labels"), list(first))
    chosen = st.multiselect(
        "Labels to show",
        data.label_names,
        max_selections=MAX_BOARD_LABELS,
        key=own_key("labels"),
        persist_state="session",
    )
    labels, ordinal = tuple(chosen) or first, model_control(own_key("ordinal"))

    def train() -> HeldOutGrades:
        from labeltrace.experiments.held_out_grades import HeldOutGrades

        columns = list(map(data.label_names.index, labels))
        return HeldOutGrades(data.X, data.Y[:, columns], grades, ordinal=ordinal)

    held_out = kept("grades", (labels, ordinal), "Training…", train)
    row = row_control(own_key("row"), "example", held_out) - 1
    number = 1 + int(held_out.rows[row] if data.rows is None else data.rows[held_out.rows[row]])
    title = clipped(f"Row {number} of {data.name}", 120)
    return (own_key("table"), labels, ordinal, row), lambda: Workspace(
        title, _LESSON, held_out_version(held_out, row, labels, grades)
    )
