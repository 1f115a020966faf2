"""Streamlit's part of every page: the navigation, and two places for the shell to draw in."""

from functools import cache
from pathlib import Path
from uuid import uuid4

import streamlit as st

from labeltrace.display.assets import WEB_DIR, styles
from labeltrace.screens.pages import APP_PAGES
from labeltrace.server.page import frame_settings

_HERE = Path(__file__).resolve().parent


def draw_frame() -> None:
    # An emoji is drawn by the browser; a Material icon would be fetched from outside.
    st.set_page_config(page_icon="🌳", layout="wide")
    st.html(_style())
    page = st.navigation(
        [
            st.Page(_HERE / f"{path or 'search_trees'}.py", title=title, default=not path)
            for path, title in APP_PAGES.items()
        ]
    )
    # The places belong to the frame and not to a page, so the shell stays put between pages.
    place = st.components.v2.component("labeltrace", js=_loader(), isolate_styles=False)
    settings = frame_settings() | {"page": page.url_path, "run": uuid4().hex}
    place(key="main", data=settings | {"place": "main"})
    with st.sidebar:
        place(key="sidebar", data=settings | {"place": "sidebar"})
    page.run()


@cache
def _loader() -> str:
    return (WEB_DIR / "hosts/streamlit_loader.js").read_text(encoding="utf-8")


@cache
def _style() -> str:
    return f"<style>{styles('hosts/streamlit', 'shell/charts')}</style>"
