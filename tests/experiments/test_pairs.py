import csv
import io
import json
from itertools import product

import numpy as np
import pytest
from click.testing import CliRunner
from plotly.graph_objects import Figure
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier

from labeltrace import InputError, IntervalClassifier, evaluate_pair, load_dataset, search
from labeltrace.cli.main import main
from labeltrace.display.pairs.figures import order_figure, pair_figures
from labeltrace.experiments.pairs.difference import difference_in_accuracy, difference_in_means
from labeltrace.experiments.pairs.paired_rows import AGREE, paired_rows
from labeltrace.scenarios.study_rows import replay_of_pair
from tests.experiments.conftest import evaluate, run

DATA, FOLDS = load_dataset("emotions"), KFold(3, shuffle=True, random_state=0)
LOGISTIC = LogisticRegression(solver="liblinear")
BINS = "--labels", "q0..q2", "--bins", -10, 10, 8


def right_under(model):
    return (cross_val_predict(model, DATA.X, DATA.Y, cv=FOLDS) == DATA.Y).all(axis=1)


def lines(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def my_greedy(tree):
    prefix = ()
    while len(prefix) < tree.n_labels:
        prefix += (int(tree.probability(prefix) > 0.5),)
    return prefix


@pytest.fixture(scope="module")
def result():
    return evaluate_pair(DATA, "independent", "greedy", orders=2)


def test_the_figures_are_those_of_scikit_learn_and_scipy(result):
    first, second = map(right_under, (MultiOutputClassifier(LOGISTIC), ClassifierChain(LOGISTIC)))
    a, b = int((first & ~second).sum()), int((second & ~first).sum())
    assert (result.rows, result.first_only_right, result.second_only_right) == (593, a, b)
    assert result.difference == pytest.approx((b - a) / 593)
    assert result.p == pytest.approx(stats.binomtest(a, a + b).pvalue)
    gains = second.astype(float) - first
    theirs = stats.bootstrap((gains,), np.mean, method="percentile", rng=0).confidence_interval
    assert result.interval == pytest.approx(tuple(theirs), abs=0.002)
    rows = lines(result.to_csv())
    assert [int(row["row"]) for row in rows] == list(range(1, 594))
    assert [row["second_right"] == "1" for row in rows] == second.tolist()
    assert sum(row["part_at"] != "" for row in rows) == 593 - result.agree


def test_each_label_order_is_a_chain_of_that_order_on_the_same_folds(result):
    assert len({result.labels, *(each.labels for each in result.orders)}) == 3
    for each in result.orders:
        order = list(map(DATA.label_names.index, each.labels))
        assert each.second_score == right_under(ClassifierChain(LOGISTIC, order=order)).mean()
        assert each.first_score == result.first_score
    assert len(Figure(order_figure(result)).data[0].y) == 3


def test_the_command_agrees_with_evaluate_chains_and_takes_a_users_function(tmp_path):
    (tmp_path / "mine.py").write_text("def zeros(tree):\n    return (0,) * tree.n_labels\n")
    options = "emotions", "--method", f"{tmp_path}/mine.py:zeros", "--method", "beam:2"
    options += "--folds", 2, "--seed", 5
    pair, means = (
        evaluate("pair", *options, "--out", tmp_path / "a.csv"),
        evaluate("chains", *options),
    )
    first, second = (each["subset_loss"] for each in means["results"])
    assert pair["difference"] == pytest.approx(first - second)
    assert (pair["first_only_right"], pair["second_cost"]) == (0, means["results"][1]["explored"])
    assert "Beam of 2 gets more rows wholly right than zeros" in pair["verdict"]
    assert len(lines((tmp_path / "a.csv").read_bytes())) == 593


def test_equal_searches_cannot_be_told_apart():
    same = evaluate_pair(DATA, my_greedy, "greedy", folds=2)
    assert (same.agree, same.p) == (593, 1)
    assert "cannot tell them apart" in str(same)
    assert "95% interval −0.47 to +0.47" in str(same)
    assert len(pair_figures(paired_rows(same._outcome))) == 1


@pytest.mark.parametrize("other", ["epsilon:0.25", "exact", "sample:3", "independent"])
def test_a_row_opens_with_the_same_answers_where_they_part(other):
    rows = paired_rows(evaluate_pair(DATA, "greedy", other, folds=2, seed=3)._outcome)
    charts = [Figure(figure) for figure in pair_figures(rows).values()]
    differing = np.flatnonzero(rows.parted_at != AGREE)
    named = sorted(name for points in charts[0].data for name in points.customdata)
    assert named == sorted(f"Row {rows.locate(at).row}" for at in differing)
    for at in differing[::10]:
        scenario, label = replay_of_pair(rows, at), rows.parted_at[at]
        tree, step = scenario.given_tree, scenario.step
        first, *rest = (search(tree, method) for method in scenario.methods)
        second = rest[0].prediction if rest else tuple(int(p > 0.5) for p in scenario.alone)
        assert [list(first.prediction), list(second)] == rows.answers[:, at].tolist()
        assert first.prediction[:label] == second[:label]
        assert first.prediction[label] != second[label]
        assert rows.parting_value[at] == pytest.approx(tree.probability(second[:label]))
        if rest:
            assert first.explored[: step - 1] == rest[0].explored[: step - 1]
            assert first.explored[:step] != rest[0].explored[:step]
        else:
            assert len(first.explored[step - 1]) == label + 1


def test_four_rows_of_593_do_not_exclude_zero():
    found = difference_in_accuracy(np.repeat([1, 0], [4, 589]))
    assert found.p == 0.125
    assert found.interval == pytest.approx((-0.0013, 0.0148), abs=5e-5)
    assert difference_in_accuracy(np.ones(3)).interval[1] == 1


@pytest.mark.parametrize(("rows", "lose", "win"), [(30, 0, 0.05), (60, 0.1, 0.2), (593, 0, 0.004)])
def test_the_interval_holds_the_true_difference_95_times_in_100(rows, lose, win):
    held = 0
    for a, b in product(range(25), repeat=2):
        if a + b <= rows:
            counts = [a, b, rows - a - b]
            low, high = difference_in_accuracy(np.repeat([-1, 1, 0], counts)).interval
            if low <= win - lose <= high:
                held += stats.multinomial.pmf(counts, rows, [lose, win, 1 - lose - win])
    assert held > 0.945


def test_grades_get_no_interval_where_few_rows_differ():
    assert difference_in_means(np.repeat([0.1, 0], [29, 500]), 0).interval is None
    assert difference_in_means(np.repeat([0.1, 0], [30, 500]), 0).interval[0] > 0
    data = load_dataset("bfi", labels=["wastes time"])
    same = evaluate_pair(data, "br", "exact", folds=2)  # on one label they are one search
    assert json.loads(same.to_json())["interval"] is None
    assert "There is no 95% interval" in str(same)


def test_p_for_gains_of_any_size_is_that_of_every_change_of_sign():
    gains = np.array([0.5, 0.5, 0.25, -0.1, 0.3, 0.2, 0.2, -0.25, 0.4, 0.1])
    totals = np.array(list(product((-1, 1), repeat=10))) @ gains
    exact = (abs(totals) >= gains.sum() - 1e-9).mean()
    assert difference_in_means(np.append(gains, [0] * 30), 0).p == pytest.approx(exact, abs=0.005)


def test_many_small_losses_do_not_outvote_an_equal_total_of_gains():
    gains = np.repeat([-0.01, 0.09], [900, 100])
    assert stats.wilcoxon(gains).pvalue < 0.001
    assert difference_in_means(gains, 0).p > 0.9


def test_interval_searches_are_compared_by_f_and_a_promise_is_the_estimators(ratings):
    options = ratings, *BINS, "--protocol", "quick", "--method", "br"
    means = evaluate("grades", *options, "--coverage", 0.8)["results"]
    pair = evaluate("pair", *options, "--method", "coverage:0.8")
    assert [pair["first_score"], pair["second_score"]] == pytest.approx([m["f1"] for m in means])
    assert pair["interval"][0] < pair["difference"] < pair["interval"][1]
    data, held = load_dataset(ratings, ["q0..q2"], bins=(-10, 10, 8)), []
    for training, test in FOLDS.split(data.X):
        model = IntervalClassifier(coverage=0.8, grades=data.grades)
        ends = model.fit(data.X[training], data.Y[training]).predict_interval(data.X[test])
        held.append((ends[..., 0] <= data.Y[test]) & (data.Y[test] <= ends[..., 1]))
    assert (means[1]["coverage"], means[1]["recall"]) == pytest.approx((0.8, np.mean(held)))
    rows = paired_rows(evaluate_pair(data, "iblr", "budget:6")._outcome)
    assert len([Figure(figure) for figure in pair_figures(rows).values()]) == 2
    assert replay_of_pair(rows, 0).budget == 6
    rows = paired_rows(evaluate_pair(data, "br", "coverage:0.9")._outcome)
    board, (first, last) = replay_of_pair(rows, 0), rows.answers[1, 0, 0]
    assert board.trial is None
    assert f"it says {data.grades[first]} to {data.grades[last]};" in board.lesson


def test_predict_says_what_intervals_claim_and_can_promise(ratings):
    def predicted(*more):
        arguments = map(str, ("predict", ratings, ratings, *BINS, "--json", *more))
        result = CliRunner().invoke(main, list(arguments))
        rows = np.array(json.loads(result.stdout)["rows"])
        return (rows[:, 3::3] - rows[:, 2::3]).mean(), result.stderr

    (usual, claim), (wide, promise) = predicted(), predicted("--coverage", 0.95)
    assert wide > usual
    assert "On 80 held-out rows, intervals like these claimed" in claim
    assert "The promise of 95%" in promise


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("emotions --method greedy", "twice"),
        ("emotions --method greedy --method GREEDY", "Both sides"),
        ("emotions yeast --method greedy --method exact", "one data set"),
        ("emotions --method greedy --method exact --orders 101", "0 to 100"),
        ("emotions --method greedy --method exact --draw 2", "yes and no"),
        ("bfi --draw 2 --method br --method exact --orders 2", "no order"),
        ("bfi --draw 2 --method br --method coverage:90", "0.9 for 90%"),
    ],
)
def test_a_bad_pair_is_named(arguments, message):
    refused = run("pair", *arguments.split())
    assert refused.exit_code == 2
    assert message in refused.output


def test_bad_arguments_in_the_library_are_named():
    for settings in ({"protocol": "slow"}, {"seed": -1}, {"folds": 2.5}, {"orders": True}):
        with pytest.raises(InputError, match=next(iter(settings))):
            evaluate_pair(DATA, "greedy", "exact", **settings)
