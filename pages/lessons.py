"""The page "Lessons". The shell draws it from `labeltrace.screens.lessons`."""

import streamlit as st

st.set_page_config(page_title="Lessons · labeltrace")
