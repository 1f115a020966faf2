"""Imports that take seconds, done once while the user reads the first screen."""

from importlib import import_module

import streamlit as st


@st.cache_resource(show_spinner=False)
def load_slow_libraries() -> None:
    """A second caller waits for the first. Plotly needs that: it fails on a half-loaded pandas."""
    for module in ("pandas", "labeltrace.experiments.held_out"):
        import_module(module)
