"""Charts, which Streamlit draws with Plotly."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from labeltrace.display.look import Figure, action_of, sized
from labeltrace.screens.common.action import Action
from pages.host.line import is_screen_large, send
from pages.server.warm_up import warm_up


def chart_row(charts: Mapping[str, Figure]) -> None:
    warm_up()
    from plotly import graph_objects

    for column, (title, figure) in zip(st.columns(len(charts)), charts.items(), strict=True):
        column.markdown(f"**{title}**")
        # The tests validate every kind of chart. Doing it here would take most of a rerun.
        chart = graph_objects.Figure(sized(figure, is_screen_large()), _validate=False)
        config, height = {"displayModeBar": False}, chart.layout.height
        action = action_of(figure)
        column.plotly_chart(
            chart,
            height=height,
            key=title,
            config=config,
            alt=title,
            on_select=partial(_send_click, title, action) if action else "ignore",
            selection_mode="points",
        )


def _send_click(key: str, action: str) -> None:
    for point in st.session_state[key].selection.points[:1]:
        send(Action(name=action, value=point["customdata"]))
