"""Sets the page's controls from a scenario, and keeps what no control holds."""

import streamlit as st

from labeltrace.scenarios.tree_scenario import TreeScenario
from pages.widgets.trees import own_tree
from pages.widgets.trees.deep_chain import restore_deep_chain
from pages.widgets.trees.panels import set_methods
from pages.widgets.trees.presets import PRESETS, preset
from pages.widgets.trees.samples import restore_sample
from pages.widgets.trees.sources import DEEP, LARGE, OWN


def restore(scenario: TreeScenario) -> None:
    state = st.session_state
    state.opened_tree, state.lent_methods = scenario, None
    state.max_nodes, state.unfolded = scenario.max_nodes, scenario.unfolded
    set_methods(scenario.methods)
    if scenario.sample:
        state.source = scenario.sample.name
        restore_sample(scenario.sample)
    elif scenario.random_chain:
        state.source = DEEP
        restore_deep_chain(scenario.random_chain)
    elif scenario.logistic:
        state.source, state.large_tree = LARGE, scenario
    elif names := [name for name in PRESETS if _is_preset(scenario, preset(name))]:
        state.source = names[0]
    elif scenario.table.n_labels <= own_tree.MAX_LABELS:
        state.source = OWN
        own_tree.remember(scenario.table)
    else:
        state.source, state.large_tree = LARGE, scenario


def with_opened_extras(scenario: TreeScenario) -> TreeScenario:
    """An opened title, truth and student's order last while their tree is shown."""
    opened: TreeScenario | None = st.session_state.get("opened_tree")
    if opened is None or _source(opened) != _source(scenario):
        return scenario
    extras = {name: getattr(opened, name) for name in ("truth", "order")}
    words = (
        {"title": opened.title, "lesson": opened.lesson} if opened.title or opened.lesson else {}
    )
    return scenario.model_copy(update=extras | words)


def order_control(scenario: TreeScenario) -> None:
    if with_opened_extras(scenario).order:
        st.button("Remove the student's order", on_click=_remove_order, size="small")


def _is_preset(scenario: TreeScenario, worked: TreeScenario) -> bool:
    return scenario.title == worked.title and scenario.table == worked.table


def _source(scenario: TreeScenario) -> object:
    return scenario.sample or scenario.random_chain or scenario.logistic or scenario.table


def _remove_order() -> None:
    state = st.session_state
    state.opened_tree = state.opened_tree.model_copy(update={"order": None})
