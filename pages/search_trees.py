"""The page "Search trees". The shell draws it from `labeltrace.screens.trees`."""

import streamlit as st

st.set_page_config(page_title="Search trees · labeltrace")
