"""The page "Practice". The shell draws it from `labeltrace.screens.practice`."""

import streamlit as st

st.set_page_config(page_title="Practice · labeltrace")
