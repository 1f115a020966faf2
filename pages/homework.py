"""The page "Homework". The shell draws it from `labeltrace.screens.homework`."""

import streamlit as st

st.set_page_config(page_title="Homework · labeltrace")
