"""A list to choose from."""

from collections.abc import Mapping

import streamlit as st


def choice_box(label: str, titles: Mapping[str, str], key: str) -> str:
    """Shows the titles and returns the chosen one's id, which outlives a visit to another page."""
    return st.selectbox(
        label,
        list(titles),
        format_func=titles.__getitem__,
        key=key,
        filter_mode=None,
        persist_state="session",
    )
