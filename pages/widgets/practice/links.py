"""Links to an exercise, such as `practice?activity=be&search=beam:2&exercise=7`."""

from collections.abc import Collection

import streamlit as st

from labeltrace.base.errors import quote
from pages.widgets.share.opening import arrival_query, complain


def from_link(key: str, allowed: Collection[str] | range) -> None:
    """Set the control that has the same key as the link's parameter."""
    if (text := arrival_query().get(key)) is None:
        return
    is_number = isinstance(allowed, range) and text.isascii() and text.isdigit() and len(text) < 10
    value = int(text) if is_number else text
    if (is_number or not isinstance(allowed, range)) and value in allowed:
        st.session_state[key] = value
    else:
        complain(f"The link's {key} cannot be {quote(text)}.")
