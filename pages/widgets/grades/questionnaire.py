"""Posteriors from real data: a held-out person's answers, predicted from their other answers."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING

import streamlit as st

from labeltrace.data.personality import ANSWERS, QUESTIONS
from labeltrace.data.samples import load_dataset
from labeltrace.display.intervals.names import amount, look_of
from labeltrace.grades.table import GradeTable
from pages.widgets.grades.workspace import MAX_LABELS, Version, Workspace
from pages.widgets.warm_up import load_slow_libraries

if TYPE_CHECKING:
    from labeltrace.experiments.held_out_grades import HeldOutGrades

TITLE = "Personality: real answers"
_FIRST_QUESTIONS = tuple(QUESTIONS[code] for code in ("A3", "C5", "E4", "N1"))
_MODELS = {False: "Logistic, as in the paper", True: "Ordinal"}
_LESSON = (
    "How well does each statement fit, from 1 (not at all) to 6 (very well)? Predicted from their "
    "other answers; ✓ is what they said."
)


def questionnaire_controls() -> tuple[Hashable, Callable[[], Workspace]]:
    """What identifies the chosen person's table, and a way to make it."""
    chosen = st.multiselect(
        "Answers to predict",
        QUESTIONS.values(),
        _FIRST_QUESTIONS,
        max_selections=MAX_LABELS,
        key="questions",
        persist_state="session",
    )
    if not chosen:
        st.caption("None is chosen, so the usual four are shown.")
    questions = tuple(chosen) or _FIRST_QUESTIONS
    ordinal = st.selectbox(
        "Model", _MODELS, format_func=_MODELS.__getitem__, key="ordinal", persist_state="session"
    )
    held_out, credit = _train(questions, ordinal)
    count = len(held_out.truth)
    label = f"Held-out person (1 to {count})"
    person = st.number_input(label, 1, count, key="person", persist_state="session")
    scores = [f"{look_of(method).title} {amount(f)}" for method, f in held_out.mean_f1.items()]
    st.caption(f"True F₁ over all {count}: {', '.join(scores)}. {credit}")

    def make() -> Workspace:
        rows = tuple(map(tuple, held_out.posteriors[person - 1].tolist()))
        table = GradeTable(questions, tuple(map(str, ANSWERS)), rows)
        truth = tuple(held_out.truth[person - 1].tolist())
        return Workspace(f"Person {person}", _LESSON, Version(table, truth))

    return (questions, ordinal, person), make


@st.cache_resource(max_entries=16, show_spinner="Training…")
def _train(questions: tuple[str, ...], ordinal: bool) -> tuple[HeldOutGrades, str]:
    load_slow_libraries()
    from labeltrace.experiments.held_out_grades import HeldOutGrades

    data = load_dataset("bfi", labels=questions)
    return HeldOutGrades(data.X, data.Y, ANSWERS, ordinal=ordinal), data.credit
