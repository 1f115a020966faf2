"""Lets a control in the sidebar redraw the trees alone, which takes half the work of the page."""

import streamlit as st

TREES = "trees"


def redraw_trees() -> None:
    """For a callback, and only where nothing in the sidebar depends on the change."""
    st.rerun(TREES)
