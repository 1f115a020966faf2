"""The experiment that is under way."""

import streamlit as st

from pages.widgets.experiments.runs import others_running, own_runs


@st.fragment(run_every=0.5)
def show_progress() -> None:
    runs = own_runs()
    if (run := runs.under_way) is None:
        st.rerun()
    done, others = run.ticket.job.steps_done, others_running()
    text = f"Fitting and searching fold {min(done + 1, run.steps)} of {run.steps}."
    text += f" It takes turns with {others} more." * bool(others)
    with st.container(horizontal=True, vertical_alignment="center", key="progress"):
        st.progress(done / run.steps, f"{text} You can visit other pages meanwhile.")
        if st.button("Cancel"):
            runs.cancel()
            runs.message = "The experiment was cancelled."
            st.rerun()
