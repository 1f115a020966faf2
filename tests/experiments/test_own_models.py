"""Studies under a classifier of the user's, checked against scikit-learn and brute force."""

import json
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import LinearSVC

from labeltrace import InputError, evaluate_pair, evaluate_searches, load_dataset
from labeltrace.cli.main import main
from labeltrace.display.latex import to_latex
from labeltrace.display.table import Table
from labeltrace.experiments.classifier import Classifier
from labeltrace.experiments.pairs.paired_rows import AGREE, paired_rows
from tests.experiments.conftest import evaluate, run, untimed

_SONGS = load_dataset("emotions")
DATA = replace(_SONGS, X=_SONGS.X[:150, :8], Y=_SONGS.Y[:150], feature_names=tuple("abcdefgh"))
BOOSTED = HistGradientBoostingClassifier(max_iter=8, random_state=0)
FOLDS = KFold(3, shuffle=True, random_state=0)
EVERY_SET = np.array(list(product((0, 1), repeat=6)))
MODELS = """
from sklearn.base import BaseEstimator
from sklearn.naive_bayes import GaussianNB

bayes = GaussianNB()
number = 3

class Wrapped(BaseEstimator):
    def fit(self, X, y):
        self.inner_ = GaussianNB().fit(X, y)
        self.classes_ = self.inner_.classes_
        return self

    def predict_proba(self, X):
        return self.inner_.predict_proba(X)

class Broken(Wrapped):
    def fit(self, X, y):
        raise KeyError("depth")

def forgetful():
    GaussianNB()
"""


@pytest.fixture(scope="module")
def brute_force():
    """Each row's probability of every label set, and the place of scikit-learn's answer."""
    joint, greedy = np.ones((len(DATA.Y), len(EVERY_SET))), np.zeros(len(DATA.Y), int)
    for known, unseen in FOLDS.split(DATA.X):
        chain = ClassifierChain(BOOSTED).fit(DATA.X[known], DATA.Y[known])
        greedy[unseen] = chain.predict(DATA.X[unseen]) @ 2 ** np.arange(6)[::-1]
        X, sets = DATA.X[unseen].repeat(64, axis=0), np.tile(EVERY_SET, (len(unseen), 1))
        for at, link in enumerate(chain.estimators_):
            edges = link.predict_proba(np.hstack([X, sets[:, :at]]))
            joint[unseen] *= edges[np.arange(len(X)), sets[:, at]].reshape(-1, 64)
    return joint, greedy


@pytest.fixture(scope="module")
def searches():
    return evaluate_searches(DATA, estimator=BOOSTED)


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "models.py").write_text(MODELS)
    table = pd.DataFrame(DATA.X).add_prefix("x").join(pd.DataFrame(DATA.Y[:, :3], columns=[*"abc"]))
    table.to_csv("songs.csv", index=False)
    return ["songs.csv", "--labels", "a,b,c"]


def test_a_pair_counts_the_rows_that_scikit_learn_and_brute_force_get_right(brute_force):
    joint, greedy = brute_force
    first, second = (
        (EVERY_SET[answers] == DATA.Y).all(axis=1) for answers in (greedy, joint.argmax(axis=1))
    )
    pair = evaluate_pair(DATA, "greedy", "exact", estimator=BOOSTED)
    assert pair.agree == (greedy == joint.argmax(axis=1)).sum() < pair.rows
    assert (pair.first_score, pair.second_score) == pytest.approx((first.mean(), second.mean()))
    assert pair.second_only_right == (second & ~first).sum()
    assert (pair.cost_unit, pair.first_cost) == ("evaluations", 6)
    rows = paired_rows(pair._outcome)
    index = np.flatnonzero(rows.parted_at != AGREE)[0]
    at, own = rows.parted_at[index], joint[rows.places[index]]
    below = (EVERY_SET[:, :at] == rows.answers[0, index, :at]).all(axis=1)
    yes = own[below & (EVERY_SET[:, at] == 1)].sum() / own[below].sum()
    assert rows.parting_value[index] == pytest.approx(yes)


def test_the_baseline_uses_the_same_classifier():
    predicted = cross_val_predict(MultiOutputClassifier(BOOSTED), DATA.X, DATA.Y, cv=FOLDS)
    pair = evaluate_pair(DATA, "independent", "greedy", estimator=BOOSTED)
    assert pair.first_score == pytest.approx((predicted == DATA.Y).all(axis=1).mean())


def test_search_errors_are_those_of_brute_force(searches, brute_force):
    joint, greedy = brute_force
    missed = joint[np.arange(len(joint)), greedy] < joint.max(axis=1) * (1 - 1e-9)
    frame = searches.to_frame()
    assert frame.loc["greedy", "search_errors"] == pytest.approx(missed.mean())
    assert missed.any()
    assert not frame.loc[["epsilon:0", "astar:1", "astar:2", "exact"], "search_errors"].any()
    assert list(frame.loc[["greedy", "beam:2", "beam:3"], "evaluations"]) == [6, 11, 15]


def test_the_chart_has_two_lines_from_greedy_and_the_exact_searches_as_points(searches):
    frame, (beams, cut_offs, *points) = searches.to_frame(), searches.chart().data
    widening = frame.loc[["greedy", "beam:2", "beam:3", "beam:5", "beam:10"]]
    assert list(beams.x) == list(widening["evaluations"])
    assert list(beams.y) == list(100 * widening["search_errors"])
    assert (cut_offs.x[0], cut_offs.x[-1]) == (6, frame.loc["epsilon:0", "evaluations"])
    assert [each.y for each in points if each.name.endswith("(exact)")] == [(0,)] * 4
    assert (beams.text[:2], cut_offs.text[-1]) == (("", "B = 2"), "")


def test_the_seed_decides_a_model_that_has_none_and_leaves_it_unchanged():
    forest = RandomForestClassifier(3)
    one, two = (evaluate_pair(DATA, "greedy", "exact", estimator=forest) for _ in range(2))
    assert one.to_csv() == two.to_csv()
    assert (forest.random_state, hasattr(forest, "classes_")) == (None, False)


def test_a_classifier_that_needs_dense_features_takes_sparse_data():
    results = [
        evaluate_pair(data, "greedy", "exact", estimator=GaussianNB()).to_csv()
        for data in (DATA, replace(DATA, X=sparse.csr_matrix(DATA.X)))
    ]
    assert results[0] == results[1]
    with pytest.raises(InputError, match="too many to make dense"):
        Classifier(GaussianNB()).readable(sparse.csr_matrix((20_000, 20_000)))


def test_a_logistic_classifier_keeps_the_linear_bound():
    result = evaluate_searches(DATA, estimator=LogisticRegression(solver="liblinear"))
    assert result.to_frame().loc["astar:inf", "search_errors"] == 0


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (GaussianNB, r"write GaussianNB\(\)"),
        (LinearSVC(), "no predict_proba"),
        (ClassifierChain(BOOSTED), "not a chain"),
        ("trees", "There are logistic, boosted"),
        (RandomForestClassifier(-1), "failed: InvalidParameterError"),
    ],
)
def test_what_is_no_classifier_is_named(estimator, message):
    with pytest.raises(InputError, match=message):
        evaluate_pair(DATA, "greedy", "exact", estimator=estimator)


def test_the_commands_take_a_files_model_or_class(files):
    command = ["searches", *files, "--method", "greedy", "--method", "exact", "--model"]
    bayes, wrapped = (evaluate(*command, f"models.py:{name}") for name in ("bayes", "Wrapped"))
    assert untimed(bayes) == untimed(wrapped)
    assert bayes["protocol"]["classifier"] == "GaussianNB()"
    predict = ["predict", "songs.csv", *files, "--method", "greedy", "--model", "models.py:bayes"]
    assert CliRunner().invoke(main, [*predict, "--out", "out.csv"]).exit_code == 0
    expected = ClassifierChain(GaussianNB()).fit(DATA.X, DATA.Y[:, :3]).predict(DATA.X)
    assert (pd.read_csv("out.csv")[[*"abc"]].to_numpy() == expected).all()


def test_saved_folds_serve_only_the_same_model_and_never_code_that_may_have_changed(files):
    def is_reused(model):
        options = ["--method", "greedy", "--jobs", 1, "--save", "folds", "--model", model]
        result = run("chains", *files, *options)
        assert result.exit_code == 0, result.output
        return "saved earlier" in result.stderr

    models = ["logistic", "models.py:bayes", "models.py:bayes", *["models.py:Wrapped"] * 2]
    assert list(map(is_reused, models)) == [False, False, True, False, False]


def test_grades_take_a_model_too(ratings):
    command = ["grades", ratings, "--labels", "q0,q1", "--bins", -10, 10, 3, "--method", "br"]
    logistic, forest = (evaluate(*command, "--model", name) for name in ("logistic", "forest"))
    assert forest["results"][0]["claimed"] != logistic["results"][0]["claimed"]


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("models.py", "as in models.py:my_model"),
        ("models.py:other", "It has bayes."),
        ("models.py:number", "must be a scikit-learn classifier"),
        ("models.py:forgetful", "gives None"),
        ("models.py:Broken", "Broken() failed: KeyError"),
        ("svm", "logistic, boosted, forest, neighbours or FILE.py:NAME"),
    ],
)
def test_a_bad_model_option_is_named(files, model, message):
    result = run("chains", *files, "--jobs", 1, "--model", model)
    assert (result.exit_code, message in result.stderr) == (2, True), result.output


def test_the_command_writes_the_chart_and_the_figures_as_latex(files, tmp_path):
    options = ["--model", "models.py:bayes", "--out", "table.tex", "--chart", "chart.html"]
    greedy = evaluate("searches", *files, *options)["results"][0]
    row = f"Greedy (GS) & {100 * greedy['search_errors']:.2f} & 3.00 & 4.00 &"
    assert row in (tmp_path / "table.tex").read_text(encoding="utf-8")
    assert json.dumps("Beam of width B") in (tmp_path / "chart.html").read_text(encoding="utf-8")


def test_latex_has_only_ascii_of_ours_and_a_users_text_stays_text(searches):
    assert searches.to_latex().isascii()
    latex = to_latex(Table(["a_b", "a_b"], [["[x] 5% & $", r"\input{x}"]]), "#1\n\n~")
    assert r"{[}x] 5\% \& \$ & \textbackslash{}input\{x\} \\" in latex
    assert r"a\_b & a\_b \\" in latex
    assert r"\caption{\#1 \textasciitilde{}}" in latex
