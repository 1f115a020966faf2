"""The page "Experiments". The shell draws it from `labeltrace.screens.experiments`."""

import streamlit as st

st.set_page_config(page_title="Experiments · labeltrace")
