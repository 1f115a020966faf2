"""Studies under a classifier of the user's, checked against scikit-learn and brute force."""

import json
import re
from dataclasses import replace
from itertools import pairwise, product
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from pypdf import PdfReader
from scipy import sparse
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import LinearSVC

from labeltrace import (
    InputError,
    ProbabilisticChain,
    evaluate_pair,
    evaluate_searches,
    load_dataset,
    search,
)
from labeltrace.chains.judging.comparison import compare
from labeltrace.cli.main import main
from labeltrace.display.latex import to_latex
from labeltrace.display.pairs.figures import order_figure
from labeltrace.display.pictures.text import text_width
from labeltrace.display.table import Table
from labeltrace.display.trees.scene import scene_json, scene_options
from labeltrace.display.trees.verdict import verdict
from labeltrace.experiments.classifier import Classifier
from labeltrace.experiments.pairs.paired_rows import AGREE, paired_rows
from labeltrace.scenarios.examples import example_of
from labeltrace.scenarios.own_rows import row_scenario
from labeltrace.scenarios.scenario import read_scenario, scenario_json
from labeltrace.scenarios.study_rows import replay_of_pair
from labeltrace.screens.trees.presets import preset
from labeltrace.screens.trees.state import TreeState
from labeltrace.sharing.snippets import python_snippet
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
    names = " ".join(each.text for each in searches.chart().layout.annotations)
    assert sorted(map(float, re.findall(r"[\d.]+", names))) == [0.03, 0.1, 0.25, 2, 3, 5, 10]


@pytest.mark.parametrize("width_cm", [8, 14])
def test_the_printed_chart_has_its_width_and_no_name_on_a_line(searches, tmp_path, width_cm):
    searches.figure(tmp_path / "chart.svg", width_cm)
    svg = ElementTree.parse(tmp_path / "chart.svg").getroot()
    assert svg.get("width") == f"{width_cm * 72 / 2.54:.2f}pt"
    dots = []
    for line in svg.findall("*[@stroke-dasharray]"):
        moves = np.array(re.findall(r"[-\d.]+", line.get("d")), float).reshape(-1, 2)
        dots += [np.linspace(*ends, 200) for ends in pairwise(moves.cumsum(axis=0))]
    names = [each for each in svg if " = " in (each.text or "")]
    assert len(names) >= 5
    for name in names:
        away = abs(np.concatenate(dots) - (float(name.get("x")), float(name.get("y")) - 3))
        assert not (away < (text_width(name.text) / 2, 4)).all(axis=1).any(), name.text


def test_a_search_has_one_symbol_in_both_charts(searches):
    symbols = {each.name: each.marker.symbol for each in searches.chart().data}
    pair = evaluate_pair(DATA, "exact", "greedy", estimator=BOOSTED)
    sides = [each["marker"]["symbol"] for each in order_figure(pair)["data"]]
    assert sides == [symbols["Branch and bound (exact)"], symbols["Greedy"]]


def test_a_replay_costs_what_the_librarys_trace_does_and_gives_the_studys_count():
    outcome = evaluate_pair(DATA, "greedy", "exact", estimator=BOOSTED)._outcome
    rows = paired_rows(outcome)
    index = int(rows.cost[1].argmax())
    scenario = read_scenario(scenario_json(replay_of_pair(rows, index)))
    traced = search(outcome.example(rows.locate(index))[0], "exact")
    assert search(scenario.given_tree, "exact").evaluations == traced.evaluations < 63
    options = scene_options(scenario, example_of(scenario))
    scene = scene_json(compare(scenario.given_tree, scenario.methods), options)
    assert f"{rows.cost[1, index]:.0f} model calls" in json.loads(scene)["verdict"]
    exec(python_snippet(scenario), names := {})
    assert names["trace"].evaluations == traced.evaluations


def test_a_models_tree_counts_calls_under_any_settings_and_a_typed_tree_does_not():
    tree = ProbabilisticChain(BOOSTED).fit(DATA.X, DATA.Y).tree(DATA.X[0])
    state = TreeState(scenario=preset("paper")).searching(("beam:10", "astar:inf"))
    scenario = state.showing(row_scenario(tree, None, "Row")).scenario
    assert scene_options(scenario, example_of(scenario)).show_evaluations
    assert re.search(
        "Beam of 10 made 35 model calls for 45 nodes, and A. made 63 for",
        verdict(compare(scenario.given_tree, scenario.methods)),
    )
    typed = scenario.but(from_model=False)
    assert "calls" not in verdict(compare(typed.given_tree, typed.methods))


def test_a_pipeline_is_named_by_its_classifier_and_settings_without_addresses():
    pipeline = make_pipeline(FunctionTransformer(untimed), "passthrough", RandomForestClassifier(7))
    assert Classifier(pipeline).title == (
        "RandomForestClassifier(n_estimators=7) after FunctionTransformer(func=untimed)"
    )


def _selecting(columns, remainder):
    step = make_column_transformer((StandardScaler(), columns), remainder=remainder)
    return make_pipeline(step, GaussianNB())


@pytest.mark.parametrize(
    ("pipeline", "cause"),
    [
        (_selecting([0, 1], "drop"), "ColumnTransformer drops the earlier labels"),
        (make_pipeline(FunctionTransformer(lambda X: X[:, :8]), GaussianNB()), "drops"),
        (_selecting(["a"], "passthrough"), "selects columns by name"),
    ],
)
def test_a_pipeline_that_breaks_the_chain_is_refused_with_the_cure(pipeline, cause):
    with pytest.raises(InputError, match=f"{cause}.*passthrough"):
        evaluate_pair(DATA, "greedy", "exact", estimator=pipeline)
    with pytest.raises(InputError, match=cause):
        ProbabilisticChain(pipeline).fit(DATA.X, DATA.Y)


@pytest.mark.filterwarnings("ignore:.*no better than guessing")
def test_a_pipeline_may_keep_the_labels_or_drop_them_on_merit():
    first_column = SelectKBest(lambda X, y: -np.arange(X.shape[1]), k=1)
    for pipeline in (_selecting([0, 1], "passthrough"), make_pipeline(first_column, GaussianNB())):
        ours = ProbabilisticChain(pipeline, "greedy").fit(DATA.X, DATA.Y).predict(DATA.X)
        assert (ours == ClassifierChain(pipeline).fit(DATA.X, DATA.Y).predict(DATA.X)).all()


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
    assert bayes["protocol"]["classifier"] == "models.py:bayes = GaussianNB()"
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
    options = ["--model", "models.py:bayes", "--out", "table.tex", "--chart"]
    greedy = evaluate("searches", *files, *options, "chart.html")["results"][0]
    row = f"Greedy (greedy) & {100 * greedy['search_errors']:.2f} & 3.00 & 4.00 &"
    assert row in (tmp_path / "table.tex").read_text(encoding="utf-8")
    assert json.dumps("Beam of width B") in (tmp_path / "chart.html").read_text(encoding="utf-8")
    evaluate("searches", *files, *options, "chart.pdf", "--width-cm", 2.54 * 4)
    (page,) = PdfReader("chart.pdf").pages
    assert (page.mediabox.width, "Beam of width B" in page.extract_text()) == (4 * 72, True)


def test_the_study_says_what_to_type_and_its_table_can_be_cited(searches):
    assert re.search("method “(exact|epsilon:0)”", searches.verdict)
    assert r"\label{tab:searches-emotions-histgradientboostingclassifier}" in searches.to_latex()
    assert r"errors, \%" in searches.to_latex()


def test_latex_has_only_ascii_of_ours_and_a_users_text_stays_text(searches):
    assert searches.to_latex().isascii()
    latex = to_latex(Table(["a_b", "a_b"], [["[x] 5% & $", r"\input{x}"]]), "#1\n\n~", "}")
    assert r"{[}x] 5\% \& \$ & \textbackslash{}input\{x\} \\" in latex
    assert r"a\_b & a\_b \\" in latex
    assert r"\caption{\#1 \textasciitilde{}}" in latex
