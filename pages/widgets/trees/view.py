"""The trees and all that is under them. The commonest changes rerun only this."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from labeltrace.scenarios.tree_scenario import TreeScenario
from pages.widgets.player import mount_player
from pages.widgets.server.page_work import taking_turns
from pages.widgets.share.stage import shared_stage, show_share_menu
from pages.widgets.trees import own_tree
from pages.widgets.trees.comparison import show_comparison
from pages.widgets.trees.edits import edit_edge
from pages.widgets.trees.panels import chosen_methods
from pages.widgets.trees.redrawing import TREES
from pages.widgets.trees.restoring import with_opened_extras
from pages.widgets.trees.results import run_searches
from pages.widgets.trees.sources import adopt, editable_tree


@st.fragment(key=TREES)
def show_trees(chosen: Callable[[], TreeScenario], settings: dict[str, Any]) -> None:
    if own_tree.controls_are_stale():
        st.rerun()
    with taking_turns(), st.container(key="busy"):
        scenario = with_opened_extras(chosen()).model_copy(update=settings)
        tree = editable_tree(scenario)
        results = run_searches(scenario, chosen_methods(), tree is not None)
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
