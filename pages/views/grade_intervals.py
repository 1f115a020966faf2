"""The page "Grade intervals": edit posteriors and watch the searches redistribute grades."""

import streamlit as st

from pages.widgets.grades.board import show_board
from pages.widgets.grades.settings import setting_controls
from pages.widgets.grades.sources import source_controls

with st.sidebar:
    with st.container():
        workspace = source_controls()
    settings = setting_controls(workspace.table)

show_board(workspace, settings)
