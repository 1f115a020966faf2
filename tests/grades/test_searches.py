import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from labeltrace import (
    InputError,
    IntervalTrace,
    Priced,
    batch_intervals,
    score_intervals,
    search_intervals,
)
from tests.grades import reference
from tests.grades.reference import OPENING, betas, every_choice, floats, mass, score, tables, width

DRAGGED = [[0.65, 0.1, 0.1, 0.1, 0.05], *OPENING[1:]]


def methods_for(n_labels, n_grades):
    budgets = range(n_labels, n_labels * n_grades + 1, max(1, n_labels * n_grades // 8))
    return ["point", "br", "greedy", "exact", *(f"budget:{n}" for n in budgets)]


@pytest.mark.parametrize(
    ("table", "method", "intervals", "expected_f"),
    [
        (OPENING, "point", ((0, 0), (1, 1), (2, 2)), 0.45),
        (OPENING, "br", ((0, 3), (1, 1), (2, 4)), 0.4455),
        (OPENING, "greedy", ((0, 0), (1, 2), (2, 2)), 0.4571),
        (OPENING, "exact", ((0, 0), (1, 2), (2, 4)), 0.4667),
        (DRAGGED, "br", ((0, 0), (1, 1), (2, 4)), 0.55),
        (DRAGGED, "greedy", ((0, 0), (1, 1), (2, 2)), 0.5667),
        (DRAGGED, "exact", ((0, 0), (1, 1), (2, 2)), 0.5667),
        ([[0.4, 0.1, 0.4, 0.05, 0.05]], "greedy", ((0, 0),), 0.4),
        ([[0.4, 0.1, 0.4, 0.05, 0.05]], "exact", ((0, 2),), 0.45),
        ([[1.0]], "exact", ((0, 0),), 1),
        ([[0, 1, 0]], "greedy", ((1, 1),), 1),
        ([[0.33, 0.33, 0.33]], "exact", ((0, 2),), 0.5),
    ],
)
def test_worked_tables(table, method, intervals, expected_f):
    trace = search_intervals(table, method)
    assert trace.intervals == intervals
    assert trace.expected_f == pytest.approx(expected_f, abs=5e-5)


@given(tables, betas)
def test_exact_is_the_narrowest_optimum_and_greedy_is_the_papers(table, beta):
    scores = {choice: score(table, choice, beta) for choice in every_choice(table)}
    best = max(scores.values())
    exact = search_intervals(floats(table), "exact", float(beta))
    assert scores[exact.intervals] == best
    assert exact.size == min(sum(map(width, c)) for c, value in scores.items() if value == best)
    assert search_intervals(floats(table), "greedy", float(beta)).intervals == reference.greedy(
        table, beta
    )
    for method in methods_for(len(table), len(table[0])):
        trace = search_intervals(floats(table), method, float(beta))
        assert trace.expected_f == pytest.approx(float(scores[trace.intervals]))


@given(tables)
def test_a_budget_holds_the_most_mass_and_favours_the_earlier_label(table):
    best = {}
    for choice in every_choice(table):
        widths = tuple(map(width, choice))
        best[sum(widths)] = max(best.get(sum(widths), (0, ())), (mass(table, choice), widths))
    for budget, wanted in best.items():
        intervals = search_intervals(floats(table), f"budget:{budget}").intervals
        assert (mass(table, intervals), tuple(map(width, intervals))) == wanted


@given(tables, betas)
def test_br_is_exact_for_each_label_alone(table, beta):
    alone = [search_intervals([row], "exact", float(beta)).intervals[0] for row in floats(table)]
    assert search_intervals(floats(table), "br", float(beta)).intervals == tuple(alone)


@given(tables)
def test_s_holds_the_leftmost_best_interval_of_each_width(table):
    matrix = search_intervals(floats(table)).matrix
    for label, row in enumerate(table):
        for size in range(1, len(row) + 1):
            best = reference.best_of_width(row, size)
            assert matrix.start[size - 1, label] == best[0]
            assert matrix.mass[size - 1, label] == pytest.approx(float(mass([row], [best])))


def test_greedy_cannot_miss_where_every_posterior_has_one_peak():
    generator = np.random.default_rng(0)
    for _ in range(100):
        values = np.sort(generator.dirichlet(np.ones(8), size=5))
        sides = generator.random(values.shape) < 0.5
        table = [[*row[left], *row[~left][::-1]] for row, left in zip(values, sides, strict=True)]
        assert search_intervals(table, "greedy").intervals == search_intervals(table).intervals


def test_exact_needs_few_passes_for_1000_labels():
    table = np.random.default_rng(0).dirichlet(np.ones(20), size=1000)
    exact = search_intervals(table)
    assert sum(isinstance(event, Priced) for event in exact.events) <= 8
    assert exact.expected_f > search_intervals(table, "greedy").expected_f
    assert search_intervals(table, f"budget:{exact.size}").mass == pytest.approx(exact.mass)


@pytest.mark.parametrize("beta", [0, 0.5, 1, 3])
@pytest.mark.parametrize("shape", [(1, 1), (1, 6), (4, 2), (5, 7)])
def test_a_batch_agrees_with_the_traced_searches(monkeypatch, shape, beta):
    monkeypatch.setattr("labeltrace.grades.searching.batch._CELLS_AT_ONCE", 500)
    generator = np.random.default_rng(1)
    counts = np.concatenate(
        [generator.integers(0, 4, (30, *shape)), generator.random((15, *shape))]
    )
    counts[..., 0] += counts.sum(axis=-1) == 0
    batch = counts / counts.sum(axis=-1, keepdims=True)
    for method in methods_for(*shape):
        traced = [search_intervals(table, method, beta).intervals for table in batch]
        assert np.array_equal(batch_intervals(batch, method, beta), traced), method


def test_the_papers_contingency_tables():
    truth = [9, 3, 5, 2]
    wide = score_intervals(truth, [(9, 9), (3, 5), (4, 5), (5, 8)], range(10))
    assert (wide.a, wide.b, wide.c, wide.d) == (3, 7, 1, 29)
    assert (wide.recall, wide.precision, wide.f, wide.width) == pytest.approx(
        (0.75, 0.3, 3 / 7, 2.5)
    )
    point = score_intervals(truth, [(9, 9), (4, 4), (5, 5), (2, 2)], range(10), beta=2)
    assert (point.a, point.b, point.c, point.d) == (3, 1, 1, 35)
    assert point.recall == point.precision == pytest.approx(point.f)


def test_a_trace_is_scored_in_grades_not_positions():
    middle = search_intervals([[0, 1, 0]])
    assert [score_intervals([truth], middle, [1, 2, 3]).f for truth in (1, 2)] == [0, 1]


def test_scores_are_averaged_over_rows_and_unseen_grades_count_toward_width():
    scale = ["low", "medium", "high"]
    scores = score_intervals([["low"], ["high"]], [[("low", "low")], [("low", "high")]], scale)
    assert (scores.precision, scores.f, scores.width) == pytest.approx((2 / 3, 0.75, 2))
    with pytest.raises(InputError, match="runs backwards"):
        score_intervals(["low"], [("high", "low")], scale)


@pytest.mark.parametrize(
    ("table", "settings", "message"),
    [
        ([[0.5, 0.5], [-0.1, 1.1]], {}, r'Label "B" at position 0 is negative \(-0.1\)'),
        ([[0.5, np.nan]], {"labels": ["taste"]}, 'Label "taste" at position 1 is NaN'),
        ([[0.5, np.inf]], {}, "is infinite"),
        ([[1, 0], [0, 0]], {}, 'Label "B" is all zeros'),
        ([[1, 0], [1]], {}, 'Label "B" has 1 values, but the scale has 2'),
        ([[30, 70]], {}, 'Label "A" sums to 100'),
        ([[0.5, "x"]], {}, 'is "x", not a number'),
        ([0.5, 0.5], {}, "one row of probabilities for each label"),
        ([[]], {}, "1 to 1,000 grades"),
        (OPENING, {"beta": -1}, "β .* not -1"),
        (OPENING, {"beta": np.nan}, "β .* not nan"),
        (OPENING, {"method": "budget:2"}, "from 3 to 15"),
        (OPENING, {"method": "budget:16"}, "from 3 to 15"),
        (OPENING, {"method": "beam:2"}, "Unknown method"),
    ],
)
def test_bad_input_is_named(table, settings, message):
    with pytest.raises(InputError, match=message):
        search_intervals(table, **settings)


def test_a_bad_batch_names_its_row():
    batch = np.full((3, 2, 2), 0.5)
    batch[2, 1, 0] = np.nan
    with pytest.raises(InputError, match="Row 2, label 1 at position 0 is NaN"):
        batch_intervals(batch)


@given(tables)
def test_a_trace_survives_json(table):
    for method in ("br", "greedy", "exact"):
        trace = search_intervals(floats(table), method)
        assert IntervalTrace.from_json(trace.to_json()) == trace


def test_the_frozen_trace_of_format_1_opens_whole():
    path = Path(__file__).parents[1] / "frozen" / "interval-trace-1.json"
    trace = IntervalTrace.load(path)
    assert (trace.method, trace.beta, trace.labels) == ("greedy", 1, ("café", "b", "c"))
    assert [type(event).__name__ for event in trace.events] == ["Started", "Widened", "Refused"]
    assert (trace.intervals, trace.size) == (((0, 0), (1, 2), (2, 2)), 4)
    assert np.allclose(trace.posteriors, OPENING)
    damaged = json.loads(path.read_text(encoding="utf-8"))
    damaged["events"][1]["label"] = 7
    with pytest.raises(InputError, match="Event 1"):
        IntervalTrace.from_json(json.dumps(damaged))
