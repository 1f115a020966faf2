"""The page "Search trees": several searches of one probability tree, side by side."""

import streamlit as st

from labeltrace.chains.run import DEFAULT_MAX_NODES
from labeltrace.display.trees.scene import ALWAYS_UNFOLDED_LABELS
from pages.widgets.trees.own_tree import download_own_tree
from pages.widgets.trees.panels import panel_controls
from pages.widgets.trees.player import show_player
from pages.widgets.trees.results import run_searches, show_comparison
from pages.widgets.trees.sources import OWN, source_controls

MOST_UNFOLDED_LABELS = 7

with st.sidebar:
    with st.container():
        example = source_controls()
        can_unfold = ALWAYS_UNFOLDED_LABELS < example.tree.n_labels <= MOST_UNFOLDED_LABELS
        unfolded = can_unfold and st.toggle(
            "Draw every branch", key="unfolded", persist_state="session"
        )
    with st.container():
        methods = panel_controls()
    with st.expander("Node budget"):
        max_nodes = st.number_input(
            "Most nodes for one search",
            1,
            DEFAULT_MAX_NODES,
            DEFAULT_MAX_NODES,
            key="max_nodes",
            help="A search that gets this far completes its best open node greedily and stops.",
            persist_state="session",
        )

with st.container(key="busy"):
    results = run_searches(example.key, example, methods, max_nodes, unfolded)
show_player(results.scene_json, example.tree)
show_comparison(results)
if st.session_state.source == OWN:
    download_own_tree(results.methods)
