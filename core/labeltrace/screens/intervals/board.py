"""The editable board, on its own page and in an exercise: its scene, and what its tools do."""

import json
from typing import Any

import numpy as np
from pydantic import BaseModel

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import clipped
from labeltrace.data.formats.layout import Layout
from labeltrace.display.intervals.scene import describe_board
from labeltrace.grades.judging.comparison import Comparison
from labeltrace.grades.posteriors import editing
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.posteriors.reading import Reading, understand_table
from labeltrace.scenarios.grade_scenario import GradeScenario, Posteriors, table_fields
from labeltrace.scenarios.scenario import MAX_BOARD_LABELS, MAX_GRADES
from labeltrace.scenarios.trial import Trial
from labeltrace.screens.common.action import Action

MAX_TEXT = 50_000
ACTIONS = (
    *("bar", "sharpen", "flatten", "split", "randomise", "rename", "pin", "table", "grades"),
    *("add_label", "drop_label", "add_grade", "drop_grade"),
)


class _Edit(BaseModel):
    label: int = 0
    grade: int = 0
    value: float = 0
    text: str = ""
    rescale: bool = False
    header: bool | None = None
    named: bool | None = None
    decimal: str | None = None

    def reading(self) -> Reading:
        layout = Layout(decimal=self.decimal, header=self.header)
        return understand_table(self.text, layout, named=self.named, rescale=self.rescale)


def scene_of(scenario: GradeScenario, comparison: Comparison, *, can_reset: bool) -> str:
    before = scenario.before.compare() if scenario.before else None
    allowed = _allowed(scenario.table) | {"reset": can_reset}
    scene = describe_board(
        comparison, before, with_point=scenario.with_point, trial=scenario.trial
    ) | {
        "title": scenario.title or "How likely each grade is",
        "lesson": scenario.lesson,
        "text": scenario.text,
        "editable": True,
        "allowed": allowed,
        "pinned": scenario.pinned,
    }
    return json.dumps(scene, allow_nan=False, separators=(",", ":"))


def edited(scenario: GradeScenario, action: Action, rng: np.random.Generator) -> GradeScenario:
    if action.name == "pin":
        return scenario.but(
            pinned=not scenario.pinned, before=scenario.before or numbers_of(scenario)
        )
    old, table = scenario.table, _edited_table(scenario.table, action, rng)
    if table == old:
        return scenario
    for count, noun, most in [
        (len(table.labels), "labels", MAX_BOARD_LABELS),
        (len(table.grades), "grades", MAX_GRADES),
    ]:
        if count > most:
            raise InputError(f"The page holds up to {most} {noun}, and this makes {count}.")
    is_unrelated = action.name == "table" and not set(table.labels) <= set(old.labels)
    truth = None if is_unrelated else _truth_for(table, scenario)
    budget = budget_within(scenario.budget, table)
    trial = None if is_unrelated else _trial_for(table, scenario)
    edited = changed(scenario, **table_fields(table), truth=truth, budget=budget, trial=trial)
    is_reordered = table.grades != old.grades and sorted(table.grades) == sorted(old.grades)
    if is_reordered or (action.name == "table" and not _is_an_edit_of(old, table)):
        return edited.but(before=None, pinned=False)
    return edited


def _is_an_edit_of(old: GradeTable, table: GradeTable) -> bool:
    """Return whether a row is unchanged. Names prove little: unnamed labels all get A, B, C."""
    if len(old.labels) == 1:
        return old.labels == table.labels
    return any(
        np.allclose(row, was) for row in table.rows for was in old.rows if len(was) == len(row)
    )


def how_it_was_read(action: Action) -> str:
    """Return a sentence on how a pasted table was understood, once `edited` has accepted it."""
    reading = action.read(_Edit).reading()
    return clipped(" ".join([reading.understood, "If not, press Table.", *reading.notes]), 300)


def changed(scenario: GradeScenario, **changes: Any) -> GradeScenario:
    return outlined(scenario.but(**changes, before=None), scenario)


def outlined(scenario: GradeScenario, last: GradeScenario) -> GradeScenario:
    """Make the outlines show the `last` numbers, if these differ and no outlines are pinned."""
    now = (scenario.table.rows, scenario.beta, scenario.budget)
    then = (last.table.rows, last.beta, last.budget)
    before = last.before if last.pinned or now == then else numbers_of(last)
    if before and len(before.table.grades) != len(scenario.table.grades):
        before = None
    return scenario.but(before=before, pinned=last.pinned and before is not None)


def numbers_of(scenario: GradeScenario) -> Posteriors:
    return Posteriors(**table_fields(scenario.table), beta=scenario.beta, budget=scenario.budget)


def budgets(table: GradeTable) -> range:
    return range(len(table.labels), len(table.labels) * len(table.grades) + 1)


def budget_within(budget: int | None, table: GradeTable) -> int | None:
    return None if budget is None else min(max(budget, budgets(table)[0]), budgets(table)[-1])


def _allowed(table: GradeTable) -> dict[str, bool]:
    n_labels, n_grades = len(table.labels), len(table.grades)
    return {
        **dict.fromkeys(("sharpen", "flatten", "randomise"), n_grades > 1),
        "split": n_grades > 2,
        "add_label": n_labels < MAX_BOARD_LABELS,
        "drop_label": n_labels > 1,
        "add_grade": n_grades < MAX_GRADES,
        "drop_grade": n_grades > 2,
    }


def _edited_table(table: GradeTable, action: Action, rng: np.random.Generator) -> GradeTable:
    edit = _Edit() if action.value is None else action.read(_Edit)
    if len(edit.text) > MAX_TEXT:
        raise InputError(f"That is {len(edit.text):,} characters; the limit is {MAX_TEXT:,}.")
    # A quick second click can name what the first one removed.
    exists = 0 <= edit.label < len(table.labels) and 0 <= edit.grade < len(table.grades)
    match action.name:
        case name if not _allowed(table).get(name, True):
            return table
        case "table":
            return edit.reading().table
        case "grades":
            names = [name.strip() for name in edit.text.split(",") if name.strip()]
            return editing.with_grades(table, names)
        case "add_grade":
            return editing.with_grades(table, [*table.grades, editing.next_grade(table)])
        case "drop_grade":
            return editing.with_grades(table, table.grades[:-1])
        case "add_label":
            return editing.with_label_added(table)
        case _ if not exists:
            return table
        case "bar":
            return editing.with_bar(table, edit.label, edit.grade, edit.value)
        case "sharpen":
            return editing.sharpened(table, edit.label)
        case "flatten":
            return editing.flattened(table, edit.label)
        case "split":
            return editing.with_two_peaks(table, edit.label)
        case "randomise":
            return editing.randomised(table, edit.label, rng)
        case "rename":
            return editing.with_label_named(table, edit.label, edit.text)
        case "drop_label":
            return editing.without_label(table, edit.label)
    return table


def _truth_for(table: GradeTable, scenario: GradeScenario) -> tuple[str, ...] | None:
    """Return the true grades for an edited table, or None unless every label still has one."""
    old, positions = scenario.table, scenario.true_positions
    if positions is None or len(table.grades) != len(old.grades):
        return None
    if set(table.labels) <= set(old.labels):
        positions = tuple(positions[old.labels.index(name)] for name in table.labels)
    elif len(table.labels) != len(old.labels):
        return None
    grades = old.grades if sorted(old.grades) == sorted(table.grades) else table.grades
    return tuple(grades[position] for position in positions)


def _trial_for(table: GradeTable, scenario: GradeScenario) -> Trial | None:
    """Return the trial if it still applies: to the same labels and scale, even if renamed."""
    old, trial = scenario.table, scenario.trial
    is_renamed = table.rows == old.rows
    if trial is None or is_renamed:
        return trial
    is_same_shape = (table.labels, table.grades) == (old.labels, old.grades)
    return trial.but(edited=True) if is_same_shape else None
