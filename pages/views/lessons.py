"""The page "Lessons": short steps that ask the class to predict, and then reveal."""

import streamlit as st

from pages.widgets.lessons.player import show_step
from pages.widgets.lessons.shelf import lesson_controls
from pages.widgets.share.opening import go_to_opened_view

go_to_opened_view()
with st.sidebar:
    name = lesson_controls()
show_step(name)
