"""Charts, and what lies below the first screen. Drawing it costs more than all else on a page, so
it waits until the user gets there."""

from collections.abc import Sequence
from copy import deepcopy

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from labeltrace.display.assets import script, styles
from labeltrace.display.look import Figure
from pages.widgets.server.warm_up import load_slow_libraries


def scrolled_here(key: str) -> bool:
    """Shows the heading "Comparison". Call it in a fragment, which then reruns when the user
    arrives or leaves, by scrolling or by the Tab key."""
    sight = st.components.v2.component(
        "labeltrace_sight",
        html='<h2 tabindex="0">Comparison</h2>',
        js=script("streamlit_sight.js"),
        css=styles("sight"),
    )
    return bool(sight(key=key, on_reached_change=lambda: None).get("reached"))


def open_tab(names: Sequence[str], key: str, usual: str) -> tuple[str, DeltaGenerator]:
    """Only the open tab is worth filling."""
    tabs = st.tabs(names, default=usual, key=key, on_change="rerun")
    return next((name, tab) for name, tab in zip(names, tabs, strict=True) if tab.open)


def chart_row(charts: dict[str, Figure]) -> None:
    load_slow_libraries()
    from plotly import graph_objects

    for column, (title, figure) in zip(st.columns(len(charts)), charts.items(), strict=True):
        column.markdown(f"**{title}**")
        # The tests validate every kind of chart. Doing it here would take most of a rerun.
        chart = graph_objects.Figure(deepcopy(figure), _validate=False)
        column.plotly_chart(chart, key=title, config={"displayModeBar": False}, alt=title)
