"""Charts below the first screen. Drawing them costs more than all else on a page, so it
waits until the user scrolls there."""

import streamlit as st

from labeltrace.display.assets import script
from labeltrace.display.look import Figure
from pages.widgets.server.warm_up import load_slow_libraries

_HEIGHT = 490


def scrolled_here(key: str) -> bool:
    """Call it in a fragment, which then reruns when the user arrives or leaves."""
    sight = st.components.v2.component("labeltrace_sight", js=script("streamlit_sight.js"))
    return bool(sight(key=key, on_reached_change=lambda: None).get("reached"))


def chart_row(charts: dict[str, Figure], *, drawn: bool) -> None:
    """Keeps its height while it is not drawn, so that the page does not jump."""
    for column, (title, figure) in zip(st.columns(len(charts)), charts.items(), strict=True):
        with column.container(height=_HEIGHT, border=False):
            st.markdown(f"**{title}**")
            if drawn:
                load_slow_libraries()
                st.plotly_chart(figure, key=title, config={"displayModeBar": False})
