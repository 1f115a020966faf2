"""A made-up logistic chain, for seeing how the searches cope with many labels."""

import streamlit as st

from labeltrace.chains.random_trees import random_chain
from labeltrace.display.trees.scene import Staging
from pages.widgets.trees.example import Example

TITLE = "Random deep chain"


def deep_example() -> Example:
    size = st.slider("Labels", 7, 100, 50, key="deep_labels", persist_state="session")
    uncertainty = st.slider(
        "Uncertainty",
        0.0,
        1.0,
        0.3,
        0.05,
        key="deep_uncertainty",
        help="The less sure its classifiers are, the more nodes an exact search needs.",
        persist_state="session",
    )
    seed = st.number_input("Seed", 0, 999_999, key="deep_seed", persist_state="session")
    lesson = f"{size} labels allow {2**size:,} answers. How few nodes settle which is best?"
    return Example(
        ("deep", size, uncertainty, seed),
        random_chain(size, uncertainty, seed),
        Staging(f"{TITLE}, seed {seed}", lesson),
    )
