"""Work that a page waits for: fits, searches and the reading of files."""

from contextlib import AbstractContextManager

import streamlit as st

from pages.server.turns import Queue

_QUEUE = Queue(free_seconds=0.15, bounds_memory=True)


def taking_turns() -> AbstractContextManager[None]:
    # Any look at the state ends a script whose user has left, or has asked for something else.
    return _QUEUE.watching(lambda: "line" in st.session_state)
