"""The page "Grade intervals". The shell draws it from `labeltrace.screens.intervals`."""

import streamlit as st

st.set_page_config(page_title="Grade intervals · labeltrace")
