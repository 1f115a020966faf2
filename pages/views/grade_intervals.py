"""The page "Grade intervals": edit posteriors and watch the searches redistribute grades."""

import streamlit as st

from pages.widgets.grades.board import show_board
from pages.widgets.grades.settings import setting_controls
from pages.widgets.grades.sources import restore, source_controls
from pages.widgets.share.opening import receive
from pages.widgets.share.stage import hide_sidebar_if_asked

receive("intervals", restore)
hide_sidebar_if_asked()
choice, sliders, details = (st.sidebar.container() for _ in range(3))
with choice:
    workspace = source_controls(details)
with sliders:
    settings = setting_controls(workspace.table)

show_board(workspace, settings)
