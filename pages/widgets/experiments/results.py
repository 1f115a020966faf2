"""A finished experiment."""

from functools import partial
from pathlib import Path

import streamlit as st

from labeltrace.display.studies.figures import study_figures
from labeltrace.display.studies.study_words import COSTS, SCORES, protocol_line, size_line
from labeltrace.display.studies.tables import draw_table, noise_table, result_table, results_csv
from labeltrace.display.studies.verdicts import verdict
from labeltrace.experiments.studies.evaluation import Evaluation
from pages.widgets.charts import chart_row
from pages.widgets.experiments.rows import show_rows
from pages.widgets.experiments.runs import Outcome
from pages.widgets.text import plain_table, plain_text

_VIEWS = ("Table", "Charts", "Replay a row")


def show_results(outcome: Outcome) -> None:
    evaluation = outcome.evaluation
    (dataset,) = evaluation.datasets
    plain_text(f"{dataset['name']}: {size_line(dataset)}; {protocol_line(evaluation)}.", "protocol")
    plain_text(verdict(evaluation), "verdict", strong=True)
    key = f"{evaluation.study}_view"
    st.session_state.setdefault(key, "Charts" if evaluation.study == "noise" else "Table")
    with st.container(horizontal=True, vertical_alignment="center"):
        view = st.segmented_control(
            "View",
            _VIEWS,
            required=True,
            key=key,
            label_visibility="collapsed",
            persist_state="session",
        )
        content = partial(results_csv, evaluation)
        name = f"{evaluation.study}-{evaluation.protocol['name']}.csv"
        st.download_button("Download as CSV", content, name, "text/csv", on_click="ignore")
        axes = _axis_controls() if (view, evaluation.study) == ("Charts", "chains") else []
    if view == "Charts":
        chart_row(study_figures(evaluation, *axes))
    elif view == "Table":
        _show_tables(evaluation)
    else:
        show_rows(outcome)
    for note in dataset["notes"]:
        plain_text(note, "data-note")


def _axis_controls() -> list[str]:
    choices = {"Cost": COSTS, "Quality": ("subset_loss", "optimal", "hamming_loss", "f1")}
    return [
        st.selectbox(
            label,
            scores,
            format_func=lambda score: SCORES[score],
            key=f"axis_{label}",
            label_visibility="collapsed",
            filter_mode=None,
            width=200,
            persist_state="session",
        )
        for label, scores in choices.items()
    ]


def _show_tables(evaluation: Evaluation) -> None:
    if evaluation.study == "noise":
        for cost, tab in zip(COSTS, st.tabs([SCORES[cost] for cost in COSTS]), strict=True):
            with tab:
                plain_table(noise_table(evaluation, cost), f"results-{cost}")
        return
    plain_table(result_table(evaluation), "results")
    if evaluation.by_draw:
        plain_table(draw_table(evaluation), "results-by-draw")
    with st.expander("What the columns mean"):
        meanings = Path(__file__).with_name(f"columns_of_{evaluation.study}.md")
        st.markdown(meanings.read_text(encoding="utf-8"))
