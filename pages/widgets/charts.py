"""Charts, and what lies below the first screen. Drawing it costs more than all else on a page, so
it waits until the user gets there."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from labeltrace.display.assets import script, styles
from labeltrace.display.look import Figure
from pages.widgets.server.warm_up import load_slow_libraries

_HEIGHT, _LARGE = 440, 1.35


def scrolled_here(key: str) -> bool:
    """Shows the heading "Comparison". Call it in a fragment, which then reruns when the user
    arrives or leaves, by scrolling or by the Tab key."""
    sight = st.components.v2.component(
        "labeltrace_sight",
        html='<h2 tabindex="0">Comparison</h2>',
        js=script("hosts/streamlit_sight.js"),
        css=styles("hosts/sight"),
    )
    return bool(sight(key=key, on_reached_change=lambda: None).get("reached"))


def open_tab(names: Sequence[str], key: str, usual: str) -> tuple[str, DeltaGenerator]:
    """Only the open tab is worth filling."""
    tabs = st.tabs(names, default=usual, key=key, on_change="rerun")
    return next((name, tab) for name, tab in zip(names, tabs, strict=True) if tab.open)


def chart_row(charts: dict[str, Figure]) -> None:
    load_slow_libraries()
    from plotly import graph_objects

    scale = _LARGE if _is_screen_large() else 1
    for column, (title, figure) in zip(st.columns(len(charts)), charts.items(), strict=True):
        column.markdown(f"**{title}**")
        # The tests validate every kind of chart. Doing it here would take most of a rerun.
        chart = graph_objects.Figure(_enlarged(figure, scale), _validate=False)
        config, height = {"displayModeBar": False}, round(_HEIGHT * scale)
        column.plotly_chart(chart, height=height, key=title, config=config, alt=title)


def _is_screen_large() -> bool:
    state = st.session_state
    screen = st.components.v2.component("labeltrace_screen", js=script("hosts/streamlit_screen.js"))

    def hear() -> None:
        if size := state.screen.get("size"):
            state.is_screen_large = size == "large"

    screen(key="screen", data=state.get("is_screen_large", False), on_size_change=hear)
    return bool(state.get("is_screen_large"))


def _enlarged(part: Any, scale: float, name: str = "") -> Any:
    if isinstance(part, list):
        return [_enlarged(each, scale, name) for each in part]
    if isinstance(part, dict):
        return {key: _enlarged(each, scale, key) for key, each in part.items()}
    return part * scale if name in ("size", "ax", "ay") else part
