"""The page "Grade intervals": edit posteriors and watch the searches redistribute grades."""

import streamlit as st

from pages.widgets.grades.board import show_board
from pages.widgets.grades.settings import setting_controls
from pages.widgets.grades.sources import source_controls

choice, sliders, details = (st.sidebar.container() for _ in range(3))
with choice:
    workspace = source_controls(details)
with sliders:
    settings = setting_controls(workspace.table)

show_board(workspace, settings)
