"""The app's screens, with what they need of a server."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from labeltrace.screens.common.screen import PlainScreen, Screen
from labeltrace.screens.dispatch.answer import COURSE
from labeltrace.screens.experiments.runs import Runs
from labeltrace.screens.experiments.screen import StudyScreen
from labeltrace.screens.worksheets.screen import WorksheetScreen


@contextmanager
def _progress_bar(text: str) -> Iterator[Callable[[float], object]]:
    bar = st.empty()
    try:
        yield lambda share: bar.progress(share, text, width=220)
    finally:
        bar.empty()


def _own_runs() -> Runs:
    from pages.server.runs import own_runs  # it loads scikit-learn

    return own_runs()


WORKSHEETS = WorksheetScreen(_progress_bar)
SCREENS: tuple[Screen[Any], ...] = (
    *COURSE,
    WORKSHEETS,
    PlainScreen("marking", "practice", "Homework: mark answers"),
    PlainScreen("your_data", "your_data", "Your data"),
    StudyScreen(_own_runs),
    PlainScreen("join", "join", "Join"),
)
