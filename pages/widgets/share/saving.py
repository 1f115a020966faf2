"""The share menu's downloads. Each file is made only when its button is pressed."""

import re
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from labeltrace.chains.searching.run import search
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.assets import script, styles
from labeltrace.display.intervals import interval_words as grade_names
from labeltrace.display.trees import tree_words as tree_names
from labeltrace.grades.searching.run import search_intervals
from labeltrace.grades.searching.trace import IntervalTrace
from labeltrace.scenarios.examples import example_of
from labeltrace.scenarios.scenario import Scenario, scenario_json
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.sharing.replay_page import replay_page
from labeltrace.sharing.trace_exports import trace_csv, trace_graphml
from pages.widgets.server.page_work import in_turn


def save_controls(scenario: Scenario, methods: Sequence[str]) -> None:
    with st.container(horizontal=True, gap="xsmall"):
        _download("Scenario file", "scenario.json", lambda: scenario_json(scenario))
        _download("Replay (one HTML file)", "replay.html", lambda: replay_page(scenario))
        frame = st.components.v2.component(
            "labeltrace_frame",
            js=script("hosts/streamlit_frame.js"),
            css=styles("hosts/frame_buttons"),
        )
        frame(key="frame_buttons", data=f"step-{scenario.step}", width="content")
    replayed = "" if isinstance(scenario, TreeScenario) else scenario.replay
    names = tree_names if isinstance(scenario, TreeScenario) else grade_names
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom"):
        method = st.selectbox(
            "The trace of",
            sorted(dict.fromkeys(methods), key=lambda each: not each.startswith(replayed)),
            format_func=lambda each: names.look_of(each).title,
            filter_mode=None,
            width=200,
        )
        grades = () if isinstance(scenario, TreeScenario) else scenario.table.grades
        stem = re.sub(r"[^\w.]+", "-", method)
        _download("JSON", f"{stem}.json", lambda: _trace(scenario, method).to_json())
        _download("CSV", f"{stem}.csv", lambda: trace_csv(_trace(scenario, method), grades))
        _download(
            "GraphML", f"{stem}.graphml", lambda: trace_graphml(_trace(scenario, method), grades)
        )


def _download(label: str, name: str, make: Callable[[], str | bytes]) -> None:
    st.download_button(
        label, partial(in_turn, make), name, "application/octet-stream", on_click="ignore"
    )


def _trace(scenario: Scenario, method: str) -> Trace | IntervalTrace:
    if isinstance(scenario, TreeScenario):
        return search(example_of(scenario).tree, method, max_nodes=scenario.max_nodes)
    table = scenario.table
    return search_intervals(table.rows, method, scenario.beta, labels=table.labels)
