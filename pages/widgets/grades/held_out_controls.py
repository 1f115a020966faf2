"""The controls of posteriors that are trained on data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import streamlit as st

from labeltrace.display.intervals.interval_words import amount, look_of
from labeltrace.grades.posteriors.grade_table import GradeTable
from pages.widgets.grades.workspace import Version

if TYPE_CHECKING:
    from labeltrace.experiments.held_out_grades import HeldOutGrades

_MODELS = {False: "Logistic, as in the paper", True: "Ordinal"}


def model_control(key: str) -> bool:
    """Whether the model is the ordinal one."""
    return st.selectbox(
        "Model", _MODELS, format_func=_MODELS.__getitem__, key=key, persist_state="session"
    )


def row_control(key: str, noun: str, held_out: HeldOutGrades) -> int:
    """Counted from 1."""
    count = len(held_out.truth)
    row = st.number_input(
        f"Held-out {noun} (1 to {count})", 1, count, key=key, persist_state="session"
    )
    scores = [f"{look_of(method).title} {amount(f)}" for method, f in held_out.mean_f1.items()]
    st.caption(f"True F₁ over all {count}: {', '.join(scores)}.")
    return row


def held_out_version(
    held_out: HeldOutGrades, row: int, labels: tuple[str, ...], grades: Sequence[object]
) -> Version:
    rows = tuple(map(tuple, held_out.posteriors[row].tolist()))
    return Version(
        GradeTable(labels, tuple(map(str, grades)), rows), tuple(held_out.truth[row].tolist())
    )
