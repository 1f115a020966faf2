import json

import numpy as np
import pytest
from hypothesis import given

from labeltrace.display.intervals.changes import Change
from labeltrace.display.intervals.figures import best_curve
from labeltrace.display.intervals.narration import Narrator
from labeltrace.display.intervals.scene import describe_board
from labeltrace.display.intervals.valleys import explain_greedy
from labeltrace.grades.judging.comparison import compare
from labeltrace.grades.posteriors import editing
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.screens.intervals import presets
from tests.grades.reference import betas, floats, tables, width
from tests.grades.test_tables import TABLE

METHODS = ["br", "greedy", "exact"]


def named(rows):
    names = tuple("ABCDEFGH"[: len(rows)])
    return GradeTable(names, tuple(map(str, range(len(rows[0])))), tuple(map(tuple, rows)))


def preset(name):
    return compare(presets.preset(name).table, METHODS, 1.0)


def widths(comparison, method):
    return [width(interval) for interval in comparison.trace(method).intervals]


def test_each_preset_shows_what_it_says():
    assert widths(preset("confident_unsure"), "exact") == [1, 2, 3]
    assert widths(preset("two_peaks"), "exact") == [3, 1, 1]
    spending = preset("br_overspends")
    assert (widths(spending, "br"), widths(spending, "exact")) == ([1, 1, 5], [1, 1, 1])
    stalling = preset("greedy_stalls")
    assert (widths(stalling, "greedy"), widths(stalling, "exact")) == ([1], [3])
    jump = preset("jump")
    assert (
        "jumps (1 → 5–6)"
        in [*Narrator(jump.trace("greedy"), jump.table.grades).steps()][1].sentence
    )
    assert preset("paper").trace("greedy").intervals == ((9, 9), (3, 5), (4, 5), (5, 8))


def test_every_miss_of_greedy_gets_a_true_valley():
    generator, causes = np.random.default_rng(0), set()
    for _ in range(400):
        comparison = compare(named(generator.dirichlet(np.ones(7), size=6)), METHODS, 1.0)
        greedy = comparison.trace("greedy")
        sentence, valleys = explain_greedy(comparison, greedy)
        assert bool(valleys) == (greedy.intervals != comparison.optimum.intervals)
        for label, grade in valleys.items():
            row = comparison.table.rows[label]
            assert max(row[:grade]) > row[grade] < max(row[grade + 1 :])
        causes |= {cause for cause in ("stopped it", "finds") if cause in sentence}
    assert len(causes) == 2


def test_greedy_can_also_miss_by_spending_too_much():
    comparison = compare(
        named([[0.25, 0.201, 0.183, 0.183, 0.183], [0.4, 0.2, 0.4, 0, 0]]), METHODS, 1.0
    )
    assert (widths(comparison, "greedy"), widths(comparison, "exact")) == ([2, 3], [1, 3])
    sentence, valleys = explain_greedy(comparison, comparison.trace("greedy"))
    assert "gave A 1 grade too many" in sentence
    assert valleys == {1: 1}


@pytest.mark.parametrize(
    ("after", "beta", "expected"),
    [
        (editing.with_bar(TABLE, 0, 0, 0.65), 1, "Changing A raised the best expected F"),
        (editing.with_bar(TABLE, 0, 0, 0.65), 1, "takes 2 grades from C (3–5 → 3): they add 0.25"),
        (
            editing.with_bar(TABLE, 0, 0, 0.65),
            1,
            "Each label alone moves only A (1–4 → 1): it pays",
        ),
        (editing.with_bar(TABLE, 0, 0, 0.65), 1, "grades got dearer for it"),
        (editing.with_bar(TABLE, 1, 4, 0.01), 1, "not enough to move an interval"),
        (editing.without_label(TABLE, 0), 1, "Dropping A raised"),
        (editing.with_label_added(TABLE), 1, "Adding D lowered"),
        (TABLE, 2, "Setting β to 2 lowered the price"),
    ],
)
def test_a_change_is_explained(after, beta, expected):
    change = Change(compare(TABLE, METHODS, 1.0), compare(after, METHODS, beta))
    assert expected in " ".join(change.sentences())


@given(tables, betas)
def test_any_table_makes_a_board_and_the_curve_peaks_at_the_optimum(table, beta):
    rows, methods = floats(table), [*METHODS, f"budget:{len(table)}"]
    before = compare(named([row[::-1] for row in rows]), methods, 1.0)
    comparison = compare(named(rows), methods, float(beta), truth=(0,) * len(rows))
    board = json.loads(json.dumps(describe_board(comparison, before), allow_nan=False))
    assert all(lane["steps"][-1]["intervals"] == lane["intervals"] for lane in board["lanes"])
    assert max(best_curve(comparison)[1]) == pytest.approx(comparison.optimum.expected_f)
