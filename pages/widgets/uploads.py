"""A file that a user hands to a page."""

from collections.abc import Callable

import streamlit as st

from labeltrace.base.errors import InputError
from pages.widgets.text import notice


def take_upload(label: str, key: str, limit_mb: int, use: Callable[[bytes], object]) -> None:
    """Gives the file to `use` once, and reruns the app. A refused file stays, with the reason."""
    turn = st.session_state.get(f"{key}_turn", 0)
    file = st.file_uploader(label, key=f"{key}_{turn}", max_upload_size=limit_mb)
    if file is None:
        return
    try:
        use(file.getvalue())
    except InputError as error:
        notice(str(error))
    else:
        st.session_state[f"{key}_turn"] = turn + 1  # a new key empties the uploader
        st.rerun()
