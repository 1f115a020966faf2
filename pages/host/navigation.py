"""The pages. Each is one or more screens, and then whatever Streamlit draws under them."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.display.assets import styles
from labeltrace.screens.dispatch.answer import PAGE_TITLES
from labeltrace.sharing.classroom import is_classroom
from pages.host.charts import chart_row
from pages.host.line import open_line, shown_screen
from pages.host.screens import SCREENS
from pages.host.text import notice
from pages.server.page_work import taking_turns
from pages.server.warm_up import warm_up

_TITLES = PAGE_TITLES | {"your_data": "Your data", "experiments": "Experiments"}


def run_page() -> None:
    st.html(_style())
    titles = _TITLES | {"join": "Join"} if is_classroom() else _TITLES
    page = st.navigation(
        [
            st.Page(_drawer(path), title=title, url_path=path or "search_trees", default=not path)
            for path, title in titles.items()
        ]
    )
    with taking_turns():
        charts = open_line(page.url_path, SCREENS)
        try:
            page.run()
        except InputError as error:  # such as a server without room for one more model
            notice(str(error))
    if charts:
        chart_row(charts)
    if shown_screen():
        warm_up()


def _drawer(path: str) -> Callable[[], None]:
    """Each module is imported only when it is wanted, since the first page must not wait for it."""

    def draw() -> None:
        if path == "your_data":
            from pages.data.page import show_your_data

            show_your_data()
        elif path == "join":
            from pages.host.join import show_join

            show_join()
        elif path == "practice" and shown_screen() == "marking":
            from pages.marking.page import show_marking

            show_marking()

    return draw


@cache
def _style() -> str:
    own = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    return f"<style>{styles('controls/text')}{own}</style>"
