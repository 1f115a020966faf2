"""The page "Your data". The shell draws it from `labeltrace.screens.your_data`."""

import streamlit as st

st.set_page_config(page_title="Your data · labeltrace")
