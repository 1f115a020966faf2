"""A user's data. It and all that is trained on it live in that user's session, never in a cache
that others share, and never on disk."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

from labeltrace.base.checkpoints import checkpoint
from labeltrace.data.columns.dataset import Dataset
from labeltrace.screens.common.own_data import OwnData
from pages.server.memory import Held

Made = TypeVar("Made")
_TRAINED = ("words", "chain", "grades", "predictions")


def own_data() -> OwnData | None:
    return st.session_state.get("own_data")


def set_own_data(dataset: Dataset | None) -> None:
    """Whatever was trained on other data is forgotten."""
    import joblib

    state, earlier = st.session_state, own_data()
    if dataset is not (earlier and earlier.dataset):
        state.own_data = dataset and OwnData(dataset, joblib.hash(dataset)[:12], kept)
        for key in (*(f"kept_{slot}" for slot in _TRAINED), "new_rows", "new_rows_held"):
            state.pop(key, None)
        if runs := state.get("runs"):
            runs.forget_own_data()


def kept(slot: str, key: Hashable, make: Callable[[], Made], waiting: str = "Training…") -> Made:
    """A cache of one entry, for this user alone. It counts against the server's memory."""
    state, name = st.session_state, f"kept_{slot}"
    if name not in state or state[name][0] != key:
        state.pop(name, None)
        with st.spinner(waiting):
            checkpoint("starting big work")
            state[name] = key, Held(make())
    made: Made = state[name][1].value
    return made
