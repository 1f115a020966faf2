"""The board and the comparison under it. An edit reruns only this."""

import json
from functools import partial
from pathlib import Path

import streamlit as st

from labeltrace.display.intervals.figures import curve_figure, matrix_figure
from labeltrace.display.intervals.report import summary_table
from labeltrace.display.intervals.scene import describe_board
from labeltrace.grades.judging.comparison import Comparison
from pages.widgets.charts import chart_row, open_tab, scrolled_here
from pages.widgets.grades.actions import allowed_actions, answer
from pages.widgets.grades.settings import Settings
from pages.widgets.grades.workspace import Workspace
from pages.widgets.player import mount_player
from pages.widgets.share.stage import shared_stage, show_share_menu
from pages.widgets.text import plain_table


@st.fragment
def show_board(workspace: Workspace, settings: Settings) -> None:
    if not settings.suit(workspace.table):
        st.rerun()  # the budget's slider, outside this fragment, needs new ends
    comparison = workspace.search(settings.methods, settings.beta)
    scene = editable_board(workspace, comparison)
    scene_json = json.dumps(scene, allow_nan=False, separators=(",", ":"))
    stage = shared_stage(workspace.scenario(comparison), scene_json)
    mount_player("intervals", "main", scene_json, stage, partial(answer, workspace))
    if scrolled_here("grades_sight"):
        _show_comparison(comparison)
    else:
        st.space(550)
    show_share_menu([*settings.methods[1:], "point"])


def editable_board(workspace: Workspace, comparison: Comparison) -> dict[str, object]:
    editing = {"editable": True, "allowed": allowed_actions(workspace), "pinned": workspace.pinned}
    return describe_board(comparison, workspace.before) | workspace.heading | editing


def _show_comparison(comparison: Comparison) -> None:
    name, tab = open_tab(["Charts", "Table", "The rules"], "grade_tab", "Charts")
    with tab:
        if name == "Charts":
            curve, matrix = curve_figure(comparison), matrix_figure(comparison)
            chart_row(
                {
                    "Expected F against the number of grades": curve,
                    "The matrix S: each label's best interval of each width": matrix,
                }
            )
        elif name == "Table":
            plain_table(summary_table(comparison), "comparison")
        else:
            st.markdown(Path(__file__).with_name("rules.md").read_text(encoding="utf-8"))
