"""The page "Search trees": several searches of one probability tree, side by side."""

from functools import partial

import streamlit as st

from labeltrace.chains.run import DEFAULT_MAX_NODES
from labeltrace.display.trees.scene import ALWAYS_UNFOLDED_LABELS
from labeltrace.sharing.examples import MOST_UNFOLDED_LABELS, n_labels_of
from pages.widgets.player import mount_player
from pages.widgets.share.opening import receive
from pages.widgets.share.stage import hide_sidebar_if_asked, shared_stage, show_share_menu
from pages.widgets.trees.edits import edit_edge
from pages.widgets.trees.panels import panel_controls
from pages.widgets.trees.restoring import restore, with_opened_extras
from pages.widgets.trees.results import run_searches, show_comparison
from pages.widgets.trees.sources import adopt, editable_tree, source_controls

receive("tree", restore)
hide_sidebar_if_asked()
st.session_state.setdefault("max_nodes", DEFAULT_MAX_NODES)
with st.sidebar:
    with st.container():
        scenario = with_opened_extras(source_controls())
        can_unfold = ALWAYS_UNFOLDED_LABELS < n_labels_of(scenario) <= MOST_UNFOLDED_LABELS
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
            key="max_nodes",
            help="A search that gets this far completes its best open node greedily and stops.",
            persist_state="session",
        )

scenario = scenario.model_copy(update={"max_nodes": max_nodes, "unfolded": unfolded})
tree = editable_tree(scenario)
with st.container(key="busy"):
    results = run_searches(scenario, methods, tree is not None)
scenario = scenario.model_copy(update={"methods": results.methods or scenario.methods})
mount_player(
    "tree",
    "main",
    results.scene_json,
    shared_stage(scenario, results.scene_json),
    lambda edit, _: edit_edge(tree, edit, partial(adopt, scenario)),
)
show_comparison(results)
show_share_menu(scenario.methods)
