"""The list at the top of each page's sidebar."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st


def source_box(
    label: str, titles: Mapping[Any, str], key: str, on_change: Callable[[], None] | None = None
) -> str:
    """Shows the titles and returns the chosen one's id, which outlives a visit to another page."""
    if key in st.session_state and st.session_state[key] not in titles:
        st.session_state[key] = next(iter(titles))
    chosen: str = st.selectbox(
        label,
        list(titles),
        format_func=titles.__getitem__,
        key=key,
        on_change=on_change,
        filter_mode=None,
        persist_state="session",
    )
    return chosen
