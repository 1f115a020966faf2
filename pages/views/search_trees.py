"""The page "Search trees": several searches of one probability tree, side by side."""

import streamlit as st

from labeltrace.chains.searching.run import DEFAULT_MAX_NODES
from labeltrace.display.trees.scene import ALWAYS_UNFOLDED_LABELS, MOST_UNFOLDED_LABELS
from labeltrace.scenarios.examples import n_labels_of
from pages.widgets.share.opening import receive
from pages.widgets.share.stage import hide_sidebar_if_asked
from pages.widgets.trees.panels import panel_controls
from pages.widgets.trees.restoring import order_control, restore
from pages.widgets.trees.sources import source_controls
from pages.widgets.trees.view import show_trees

receive("tree", restore)
hide_sidebar_if_asked()
st.session_state.setdefault("max_nodes", DEFAULT_MAX_NODES)
with st.sidebar:
    with st.container():
        chosen = source_controls()
        scenario = chosen()
        order_control(scenario)
        can_unfold = ALWAYS_UNFOLDED_LABELS < n_labels_of(scenario) <= MOST_UNFOLDED_LABELS
        unfolded = can_unfold and st.toggle(
            "Draw every branch", key="unfolded", persist_state="session"
        )
    with st.container():
        panel_controls()
    with st.expander("Node budget"):
        max_nodes = st.number_input(
            "Most nodes for one search",
            1,
            DEFAULT_MAX_NODES,
            key="max_nodes",
            help="A search that gets this far completes its best open node greedily and stops.",
            persist_state="session",
        )

show_trees(chosen, {"max_nodes": max_nodes, "unfolded": unfolded})
