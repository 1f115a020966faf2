"""What the data set turned out to be, and where to go with it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.base.spreadsheet import csv_bytes
from labeltrace.data import limits
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.unpacking import File
from labeltrace.display.datasets import label_figures, size_line
from labeltrace.experiments.predicting.tables import (
    Predictions,
    held_out_predictions,
    new_predictions,
)
from labeltrace.experiments.predicting.training import Recipe
from labeltrace.grades.searching.promise import USUAL_COVERAGE
from labeltrace.scenarios.scenario import MAX_GRADES
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.own_data import FEWEST_ROWS, SOURCE
from pages.data.own_data import kept
from pages.data.questions import show_error
from pages.host.charts import chart_row
from pages.host.line import send
from pages.host.text import notice, plain_text
from pages.host.uploads import take_files


def show_summary(table: DataTable, options: dict[str, Any], data: Dataset) -> None:
    plain_text(size_line(data), "size", strong=True)
    for note in data.notes:
        plain_text(note, "data-note")
    if len(data.Y) < FEWEST_ROWS:
        notice(f"Training and holding out a third needs at least {FEWEST_ROWS} rows.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        _way_on(data)
        with st.popover("Predictions as CSV", key="predictions"):
            _predictions(table, options, data)
    chart_row(label_figures(data))


def _way_on(data: Dataset) -> None:
    if data.grades and len(data.grades) > MAX_GRADES:
        notice(f"The interval page holds up to {MAX_GRADES} grades. Cut these into fewer bins.")
        return
    screen = "trees" if data.grades is None else "intervals"
    opening = Action(name="open_source", value=SOURCE, item=screen)
    st.button(f"Search its {screen}", type="primary", on_click=send, args=(opening,))


def _predictions(table: DataTable, options: dict[str, Any], data: Dataset) -> None:
    """Save takes the place of the button that was just pressed, so it is always in view."""
    state = st.session_state
    upload: File | None = state.get("new_rows")
    button, outcome = st.empty(), st.container()
    promising = f"Intervals that are {USUAL_COVERAGE:.0%} sure, in place of the best F"
    is_sure = data.grades is not None and st.checkbox(promising, key="sure_predictions")
    recipe = Recipe(coverage=USUAL_COVERAGE if is_sure else None)
    key = upload and state.new_rows_turn, recipe
    st.text(f"New rows: {upload.name}" if upload else "For a held-out third of the rows.")
    if upload:
        st.button("Remove them", on_click=state.update, args=({"new_rows": None},), size="small")
    take_files(
        "Or for other rows, with the same columns.",
        "new_rows",
        limits.FILE_MB,
        lambda files: state.update(new_rows=files[0]),
        several=False,
    )
    is_done = state.get("kept_predictions", [0])[0] == key
    if not (is_done or button.button("Train and predict", type="primary")):
        return
    make = partial(held_out_predictions, data, table, recipe)
    if upload:
        make = partial(new_predictions, data, table, options, upload, recipe)
    with outcome:
        try:
            content, remarks = kept("predictions", key, partial(_as_csv, make))
        except InputError as error:
            show_error(error)
            return
        for remark in remarks:
            plain_text(remark, "prediction-note")
    button.download_button(
        "Save predictions.csv",
        content,
        "predictions.csv",
        "text/csv",
        on_click="ignore",
        type="primary",
    )


def _as_csv(make: Callable[[], Predictions]) -> tuple[bytes, list[str]]:
    rows, remarks = make()
    return csv_bytes(rows), remarks
