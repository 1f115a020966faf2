"""Brings a link, a file or a lesson's view to its page."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.scenarios.examples import example_of
from labeltrace.scenarios.grade_scenario import GradePlace
from labeltrace.scenarios.links import read_link
from labeltrace.scenarios.scenario import Scenario, check_fits_page, place_of
from labeltrace.scenarios.tree_scenario import TreePlace, TreeScenario
from pages.widgets.grades.questionnaire import check_person
from pages.widgets.server.warm_up import load_slow_libraries
from pages.widgets.text import notice

PAGES = {"tree": "pages/views/search_trees.py", "intervals": "pages/views/grade_intervals.py"}
_VIEW_LINKS = {"view", *TreePlace.model_fields, *GradePlace.model_fields}
"""A link with only some of these was cut off."""


def arrive() -> None:
    """A link counts once, when it opens the tab. After that the address follows the view."""
    first_run = "arrival" not in st.session_state
    st.session_state.arrival = query = st.query_params.to_dict() if first_run else {}
    try:
        if "lesson" not in query and not _VIEW_LINKS.isdisjoint(query):
            open_view(read_link(query))
    except InputError as error:
        complain(str(error))


def arrival_query() -> dict[str, str]:
    """Empty after the tab's first run."""
    return dict(st.session_state.arrival)


def open_view(scenario: Scenario) -> None:
    """Refuses what its page could not show, before anything has changed."""
    check_fits_page(scenario)
    if scenario.sample:
        load_slow_libraries()
    if isinstance(scenario, TreeScenario):
        example_of(scenario)
    elif scenario.sample:
        check_person(scenario.sample)
    st.session_state.opening = scenario


def go_to_opened_view(kind: str | None = None) -> None:
    """`kind` is that of the present page."""
    scenario = st.session_state.get("opening")
    if scenario is not None and kind != scenario.KIND:
        st.switch_page(PAGES[scenario.KIND])


def receive(kind: str, restore: Callable[[Any], None]) -> None:
    """Call it before the page's controls, which `restore` sets."""
    go_to_opened_view(kind)
    state = st.session_state
    if (scenario := state.pop("opening", None)) is not None:
        restore(scenario)
        state.openings = state.get("openings", 0) + 1
        state[f"{kind}_cue"] = {"id": str(state.openings), "place": place_of(scenario)}
        state.hide_controls = scenario.hide_controls


def complain(message: str) -> None:
    st.session_state.complaint = message


def show_complaint() -> None:
    """It floats over the page, which works as usual under it."""
    if message := st.session_state.get("complaint"):
        with st.container(
            key="complaint", horizontal=True, vertical_alignment="center", wrap=False
        ):
            notice(message)
            st.button("Close", on_click=complain, args=("",))
