"""Carries out what the board asks for."""

from typing import Any

import numpy as np
from pydantic import BaseModel, ValidationError

from labeltrace.base.errors import InputError
from labeltrace.grades.posteriors import editing
from labeltrace.grades.posteriors.checking import UnscaledError
from labeltrace.grades.posteriors.grade_table import read_table
from labeltrace.scenarios.scenario import MAX_BOARD_LABELS, MAX_GRADES
from pages.widgets.grades.workspace import Workspace

MAX_TEXT = 50_000


class Action(BaseModel):
    number: int
    action: str
    label: int = 0
    grade: int = 0
    value: float = 0
    text: str = ""
    rescale: bool = False
    gesture: str | None = None


class _Message(BaseModel):
    sender: str
    actions: list[Action]


def answer(workspace: Workspace, message: dict[str, Any], last_receipt: Any) -> object:
    """Do the actions that are new. The board repeats each one until it has its receipt."""
    try:
        parsed = _Message.model_validate(message)
    except ValidationError:
        return last_receipt
    known = last_receipt is not None and last_receipt["sender"] == parsed.sender
    done, earlier = (last_receipt["done"], last_receipt["refusals"]) if known else (0, {})
    refusals = {a.number: earlier[a.number] for a in parsed.actions if a.number in earlier}
    for action in (action for action in parsed.actions if action.number > done):
        try:
            _carry_out(workspace, action)
        except InputError as error:
            rescalable = isinstance(error, UnscaledError)
            refusals[action.number] = {"message": str(error), "rescalable": rescalable}
        done = action.number
    return {"sender": parsed.sender, "done": done, "refusals": refusals}


def allowed_actions(workspace: Workspace) -> dict[str, bool]:
    n_labels, n_grades = len(workspace.table.labels), len(workspace.table.grades)
    return {
        **dict.fromkeys(("sharpen", "flatten", "randomise"), n_grades > 1),
        "split": n_grades > 2,
        "add_label": n_labels < MAX_BOARD_LABELS,
        "drop_label": n_labels > 1,
        "add_grade": n_grades < MAX_GRADES,
        "drop_grade": n_grades > 2,
        "undo": bool(workspace.history),
        "reset": workspace.version != workspace.original,
    }


def _carry_out(workspace: Workspace, action: Action) -> None:
    if len(action.text) > MAX_TEXT:
        raise InputError(f"That is {len(action.text):,} characters; the limit is {MAX_TEXT:,}.")
    workspace.begin(action.gesture)
    table, label = workspace.table, action.label
    # A quick second click can name what the first one removed.
    exists = 0 <= label < len(table.labels) and 0 <= action.grade < len(table.grades)
    match action.action:
        case name if not allowed_actions(workspace).get(name, True):
            pass
        case "undo":
            workspace.undo()
        case "reset":
            workspace.reset()
        case "pin":
            workspace.toggle_pin()
        case "table":
            pasted = read_table(action.text, rescale=action.rescale)
            workspace.change(pasted, keeps_truth=set(pasted.labels) <= set(table.labels))
        case "grades":
            names = [name.strip() for name in action.text.split(",") if name.strip()]
            workspace.change(editing.with_grades(table, names))
        case "add_grade":
            workspace.change(editing.with_grades(table, [*table.grades, editing.next_grade(table)]))
        case "drop_grade":
            workspace.change(editing.with_grades(table, table.grades[:-1]))
        case "add_label":
            workspace.change(editing.with_label_added(table))
        case _ if not exists:
            pass
        case "bar":
            workspace.change(editing.with_bar(table, label, action.grade, action.value))
        case "sharpen":
            workspace.change(editing.sharpened(table, label))
        case "flatten":
            workspace.change(editing.flattened(table, label))
        case "split":
            workspace.change(editing.with_two_peaks(table, label))
        case "randomise":
            workspace.change(editing.randomised(table, label, np.random.default_rng()))
        case "rename":
            workspace.change(editing.with_label_named(table, label, action.text))
        case "drop_label":
            workspace.change(editing.without_label(table, label))
