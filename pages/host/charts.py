"""Charts, which Streamlit draws with Plotly."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from labeltrace.display.look import Figure
from pages.host.line import is_screen_large
from pages.server.warm_up import warm_up

_HEIGHT, _LARGE = 440, 1.35


def chart_row(charts: Mapping[str, Figure]) -> None:
    warm_up()
    from plotly import graph_objects

    scale = _LARGE if is_screen_large() else 1
    for column, (title, figure) in zip(st.columns(len(charts)), charts.items(), strict=True):
        column.markdown(f"**{title}**")
        # The tests validate every kind of chart. Doing it here would take most of a rerun.
        chart = graph_objects.Figure(_enlarged(figure, scale), _validate=False)
        config, height = {"displayModeBar": False}, round(_HEIGHT * scale)
        column.plotly_chart(chart, height=height, key=title, config=config, alt=title)


def _enlarged(part: Any, scale: float, name: str = "") -> Any:
    if isinstance(part, list):
        return [_enlarged(each, scale, name) for each in part]
    if isinstance(part, dict):
        return {key: _enlarged(each, scale, key) for key, each in part.items()}
    return part * scale if name in ("size", "ax", "ay") else part
