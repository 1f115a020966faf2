"""Work that a page waits for: fits, searches and the reading of files."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

import streamlit as st

from pages.widgets.server.turns import Queue

Value = TypeVar("Value")

_QUEUE = Queue(free_seconds=0.15)


def taking_turns() -> AbstractContextManager[None]:
    # Any look at the state ends a script whose user has left, or has asked for something else.
    return _QUEUE.watching(lambda: "arrival" in st.session_state)


def in_turn(make: Callable[[], Value]) -> Value:
    """For work outside any script, such as a download's."""
    with _QUEUE.watching(lambda: None):
        return make()


def waiting(text: str, *, unless: bool) -> AbstractContextManager[None]:
    """A spinner costs as much as a control does, so there is none for what is in a cache."""
    return nullcontext() if unless else st.spinner(text)
