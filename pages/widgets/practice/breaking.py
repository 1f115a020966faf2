"""Break the algorithm: the student edits until a goal is met."""

import json
from functools import partial
from typing import Any

import streamlit as st

from labeltrace.chains.judging.comparison import compare
from labeltrace.chains.trees.table_tree import TableTree
from labeltrace.display.trees.scene import Staging, scene_json
from labeltrace.scenarios.grade_scenario import board_methods
from labeltrace.teaching.practice import interval_goal
from labeltrace.teaching.practice.tree_goals import TREE_GOALS
from labeltrace.teaching.prompt import Button, Group, Prompt
from pages.widgets.grades.actions import answer
from pages.widgets.grades.board import editable_board
from pages.widgets.grades.workspace import Version, Workspace
from pages.widgets.player import Address, Cue, Stage, fingerprint, mount_player
from pages.widgets.practice.links import from_link
from pages.widgets.source_box import source_box
from pages.widgets.trees.edits import edit_edge

TITLE = "Break the algorithm"
_INTERVALS = "intervals"
_GOALS = {name: goal.title for name, goal in TREE_GOALS.items()} | {_INTERVALS: interval_goal.TITLE}
_UNDO_DEPTH = 100


def show() -> None:
    from_link("goal", _GOALS)
    with st.sidebar:
        name = source_box("Goal", _GOALS, "goal")
    if name == _INTERVALS:
        _show_posteriors()
    else:
        _show_tree(name)


def _show_tree(name: str) -> None:
    goal = TREE_GOALS[name]
    history: list[TableTree] = st.session_state.setdefault(f"broken_{name}", [goal.start()])
    tree = history[-1]

    def remember(edited: TableTree) -> None:
        history.append(edited)
        del history[:-_UNDO_DEPTH]

    def act(action: str, _: Any) -> None:
        if action == "undo" and len(history) > 1:
            history.pop()
        elif action == "restart":
            remember(goal.start())
        elif action == "hint":
            st.session_state.hint = (name, tree, goal.hint(tree))

    scene = scene_json(
        compare(tree, goal.methods), Staging(goal.title, editable=True, unfolded=True, named=True)
    )
    buttons = _buttons(len(history) > 1, tree != goal.start())
    prompt = _prompt(
        name, f"{goal.task} Click an edge to change it.", goal.judge(tree), tree, buttons
    )
    stage = Stage(act, Cue(fingerprint(scene), {"step": "end"}), prompt, _address(name))
    mount_player("tree", "breaking", scene, stage, lambda edit, _: edit_edge(tree, edit, remember))


def _show_posteriors() -> None:
    fresh = Workspace(interval_goal.TITLE, "", Version(interval_goal.START, None), keeps_shape=True)
    workspace: Workspace = st.session_state.setdefault("broken_posteriors", fresh)
    table = workspace.table

    def act(action: str, _: Any) -> None:
        workspace.begin(None)
        if action == "undo":
            workspace.undo()
        elif action == "restart":
            workspace.reset()
        elif action == "hint":
            st.session_state.hint = (_INTERVALS, table, interval_goal.hint(table))

    scene = json.dumps(editable_board(workspace, workspace.search(board_methods(None), 1)))
    buttons = _buttons(bool(workspace.history), table != interval_goal.START)
    prompt = _prompt(_INTERVALS, interval_goal.TASK, interval_goal.judge(table), table, buttons)
    stage = Stage(act, prompt=prompt, address=_address(_INTERVALS))
    mount_player("intervals", "breaking", scene, stage, partial(answer, workspace))


def _buttons(can_undo: bool, has_changed: bool) -> list[Button]:
    return [
        Button("Undo", "undo", enabled=can_undo),
        Button("Start again", "restart", enabled=has_changed),
    ]


def _address(name: str) -> Address:
    return Address({"activity": "break", "goal": name})


def _prompt(
    name: str, task: str, judgement: tuple[bool, str], edited: object, buttons: list[Button]
) -> Prompt:
    met, numbers = judgement
    *hinted, hint = st.session_state.get("hint", (None, None, ""))
    status = f"Done! {numbers}" if met else f"Not yet. {numbers}"
    if hinted == [name, edited] and not met:
        status += f" Hint: {hint}"
    group = Group("", [*buttons, Button("Hint", "hint", look="primary", enabled=not met)])
    return Prompt(f"{_GOALS[name]}.", task, status, [group], "right" if met else "")
