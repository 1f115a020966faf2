"""A user's data. It and all that is trained on it live in that user's session, never in a cache
that others share, and never on disk."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

from labeltrace.base.checkpoints import checkpoint
from labeltrace.base.phrases import clipped
from labeltrace.data.columns.dataset import Dataset
from pages.widgets.server.memory import Held

SOURCE = "data"
"""Its id in the main pages' lists."""
FEWEST_ROWS = 6

Made = TypeVar("Made")


def own_data() -> Dataset | None:
    return st.session_state.get("own_data")


def own_title(data: Dataset) -> str:
    return f"Your data: {clipped(data.name, 30)}"


def set_own_data(data: Dataset | None) -> None:
    """Whatever was chosen or trained for other data is forgotten."""
    state = st.session_state
    if data is not own_data():
        state.own_data, state.own_version = data, state.get("own_version", 0) + 1
        for key in ("kept_chain", "kept_grades", "kept_predictions", "new_rows", "new_rows_held"):
            state.pop(key, None)
        if runs := state.get("runs"):
            runs.forget_own_data()


def own_key(name: str) -> str:
    """A control's key, which changes with the data so that the control starts afresh."""
    return f"data{st.session_state.get('own_version', 0)}_{name}"


def kept(slot: str, key: Hashable, waiting: str, make: Callable[[], Made]) -> Made:
    """A cache of one entry, for this user alone. It counts against the server's memory."""
    state, name = st.session_state, f"kept_{slot}"
    if name not in state or state[name][0] != key:
        state.pop(name, None)
        with st.spinner(waiting):
            checkpoint("starting big work")
            state[name] = key, Held(make())
    made: Made = state[name][1].value
    return made
