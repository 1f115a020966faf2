"""One experiment: its controls, its button, its progress and its result."""

import streamlit as st

from pages.widgets.experiments.progress import show_progress
from pages.widgets.experiments.results import show_results
from pages.widgets.experiments.runs import own_runs
from pages.widgets.experiments.settings import order_controls
from pages.widgets.text import notice

_QUESTIONS = {
    "chains": (
        "### Does a better search predict better, and what does it cost?\n"
        "One tree is an anecdote. Here every search answers every row of a data set, under a chain "
        "that was trained on the other rows."
    ),
    "noise": (
        "### What happens to an exact search when the labels get noisy?\n"
        "Flipping labels at random pushes probabilities toward one half, so more branches look "
        "promising. A heuristic that looks further ahead should then earn its cost."
    ),
    "grades": (
        "### Do better intervals hold the true grade more often?\n"
        "Here every interval search answers every row of a data set, from posteriors that were "
        "trained on the other rows."
    ),
}


def show_study(kind: str) -> None:
    with st.sidebar:
        order = order_controls(kind)
    runs = own_runs()
    shown, outcome = runs.finished.get((kind, order.source), (None, None))
    if outcome is None:
        st.markdown(_QUESTIONS[kind])
    with st.container():
        if runs.under_way:
            show_progress()
        elif shown != order:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button("Run the experiment", type="primary", on_click=runs.start, args=(order,))
                if outcome:
                    st.write("The settings have changed since the results below.")
        if runs.message:
            notice(runs.message)
            runs.message = ""
    if outcome:
        show_results(outcome)
