"""Runs the searches once for each setting, and shows the comparison under the trees."""

from dataclasses import dataclass, replace
from pathlib import Path

import streamlit as st

from labeltrace.base.caching import SharedCache
from labeltrace.display.look import Figure
from labeltrace.display.table import Table, printable_page
from labeltrace.display.trees.comparison import compare
from labeltrace.display.trees.figures import cost_figure, label_set_figure
from labeltrace.display.trees.losses import loss_table
from labeltrace.display.trees.scene import scene_json
from labeltrace.display.trees.tables import parting_table, step_table, summary_table
from labeltrace.sharing.examples import example_of
from labeltrace.sharing.tree_scenario import TreeScenario
from pages.widgets.charts import chart_row, scrolled_here
from pages.widgets.server.page_work import waiting
from pages.widgets.text import plain_table

LISTED_STEPS = 300


@dataclass(frozen=True)
class Results:
    """What is shown, without the traces: a long one would be too big to keep in a cache."""

    title: str
    methods: tuple[str, ...]
    """Those that ran."""
    scene_json: str
    summary: Table
    partings: Table
    steps: Table
    losses: Table
    charts: dict[str, Figure]


_RESULTS = SharedCache[Results](32)


def run_searches(scenario: TreeScenario, methods: tuple[str, ...], editable: bool) -> Results:
    """The methods are as typed, right or wrong."""
    key = scenario.model_dump_json(), methods, editable
    with waiting("Searching…", unless=key in _RESULTS):
        return _RESULTS.get(key, lambda: _search(scenario, methods, editable))


def _search(scenario: TreeScenario, methods: tuple[str, ...], editable: bool) -> Results:
    example = example_of(scenario)
    comparison = compare(example.tree, methods, example.truth, scenario.max_nodes)
    charts = {
        "The most probable label sets": label_set_figure,
        "What each search cost": cost_figure,
    }
    losses = loss_table(comparison) if comparison.traces else Table([], [])
    remark = "Below, three losses want three different answers." * _all_differ(losses)
    return Results(
        example.staging.title,
        tuple(trace.method for trace in comparison.traces),
        scene_json(comparison, replace(example.staging, editable=editable, remark=remark)),
        summary_table(comparison),
        parting_table(comparison),
        step_table(comparison, LISTED_STEPS),
        losses,
        {title: draw(comparison) for title, draw in charts.items() if comparison.traces},
    )


def _all_differ(losses: Table) -> bool:
    return len({row[1] for row in losses.rows}) == 3


@st.fragment
def show_comparison(results: Results) -> None:
    if not results.summary.rows:
        return
    st.subheader("Comparison", anchor=False)
    in_sight = scrolled_here("comparison_sight")
    plain_table(results.summary, "comparison")
    names = ["Charts", "Steps", "Where they part", "Three losses", "The rules"]
    charts, steps, partings, losses, rules = st.tabs(
        names, default="Three losses" if _all_differ(results.losses) else None
    )
    with charts:
        chart_row(results.charts, drawn=in_sight)
    with steps:
        st.download_button(
            "Download as a page to print",
            printable_page(results.title, [results.steps, results.summary]),
            "steps.html",
            "text/html",
            on_click="ignore",
        )
        plain_table(results.steps, "steps")
    with partings:
        if results.partings.rows:
            plain_table(results.partings, "partings")
        else:
            st.write("Add a second search to see where two of them part.")
    with losses:
        plain_table(results.losses, "losses")
    rules.markdown(Path(__file__).with_name("rules.md").read_text(encoding="utf-8"))
