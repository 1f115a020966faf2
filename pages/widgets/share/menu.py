"""The share menu of both main pages."""

from collections.abc import Sequence

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.chains.judging.orders import read_order, write_order
from labeltrace.display.trees.tree_words import look_of
from labeltrace.scenarios.links import link_query
from labeltrace.scenarios.scenario import LIMIT_MB, Scenario, changed, read_scenario
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.sharing.snippets import python_snippet
from pages.widgets.lessons.own_lesson import add_view_controls
from pages.widgets.server.addresses import page_urls
from pages.widgets.share.opening import open_view
from pages.widgets.share.saving import save_controls
from pages.widgets.text import notice
from pages.widgets.uploads import take_upload

_LONGEST_SHOWN_SNIPPET = 20_000


@st.dialog("Share this view", width="medium")
def share_menu(scenario: Scenario, methods: Sequence[str]) -> None:
    names = ["Link and files", "Python", "Add to my lesson", "Open a scenario"]
    is_tree = isinstance(scenario, TreeScenario)
    save, python, lesson, opening, *order = st.tabs(names + ["A student's order"] * is_tree)
    with save:
        save_controls(_link_controls(scenario), methods)
    with python:
        _snippet(scenario)
    with lesson:
        add_view_controls(scenario)
    with opening:
        label = "A scenario file of either page"
        take_upload(label, "scenario_file", LIMIT_MB, lambda file: open_view(read_scenario(file)))
    if isinstance(scenario, TreeScenario):
        with order[0]:
            _order_controls(scenario)


def _link_controls(scenario: Scenario) -> Scenario:
    place = st.container()
    hidden = st.checkbox("Hide the controls, for a projector or a handout")
    scenario = changed(scenario, {"hide_controls": hidden})
    with place:
        if query := link_query(scenario):
            st.markdown("**Link.** It holds the whole view, so it opens on any labeltrace.")
            with st.container(key="link"):
                st.code(f"{page_urls()[0]}?{query}", language=None)
        else:
            notice("This view is too big for a link. Save it as a scenario file.")
    return scenario


def _snippet(scenario: Scenario) -> None:
    snippet = python_snippet(scenario)
    if len(snippet) <= _LONGEST_SHOWN_SNIPPET:
        st.code(snippet, wrap_lines=True, height=340 if len(snippet) > 900 else "content")
    st.download_button("Save as view.py", snippet, "view.py", "text/x-python", on_click="ignore")


def _order_controls(scenario: TreeScenario) -> None:
    with st.form("order", border=False):
        nodes = st.text_input("The nodes, in order", placeholder="1, 10, 101", max_chars=5_000)
        with st.container(horizontal=True):
            method = st.selectbox(
                "Meant as", scenario.methods, format_func=lambda m: look_of(m).title
            )
            name = st.text_input("Whose", placeholder="Student", max_chars=60)
        if not st.form_submit_button("Show it as a panel", type="primary"):
            return
    try:
        if not (order := read_order(nodes)):
            raise InputError("Write at least one node, as in 1, 10, 101.")
        shown = {"name": name.strip() or "Student", "method": method, "nodes": write_order(order)}
        open_view(changed(scenario, {"order": shown, "step": 0, "enlarged": 0, "miss": 0}))
    except InputError as error:
        notice(str(error))
    else:
        st.rerun()
