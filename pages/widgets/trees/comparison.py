"""The comparison under the trees."""

from functools import partial
from pathlib import Path

import streamlit as st

from labeltrace.display.table import printable_page
from pages.widgets.charts import chart_row, open_tab, scrolled_here
from pages.widgets.text import plain_table
from pages.widgets.trees.results import Results

_CHARTS, _STEPS, _PARTINGS, _LOSSES = "Charts", "Steps", "Where they part", "Three losses"


@st.fragment
def show_comparison(results: Results) -> None:
    if not results.summary.rows:
        return
    in_sight = scrolled_here("comparison_sight")
    plain_table(results.summary, "comparison")
    if not in_sight:
        st.space(550)
        return
    names = [_CHARTS, _STEPS, _PARTINGS, _LOSSES, "The rules"]
    name, tab = open_tab(names, "tree_tab", _LOSSES if results.losses_differ else _CHARTS)
    with tab:
        _show_tab(name, results)


def _show_tab(name: str, results: Results) -> None:
    if name == _CHARTS:
        chart_row(results.details.charts)
    elif name == _STEPS:
        steps = results.details.steps
        page = partial(printable_page, results.title, [steps, results.summary])
        label = "Download as a page to print"
        st.download_button(label, page, "steps.html", "text/html", on_click="ignore")
        plain_table(steps, "steps")
    elif name == _LOSSES:
        plain_table(results.losses, "losses")
    elif name != _PARTINGS:
        st.markdown(Path(__file__).with_name("rules.md").read_text(encoding="utf-8"))
    elif results.details.partings.rows:
        plain_table(results.details.partings, "partings")
    else:
        st.write("Add a second search to see where two of them part.")
