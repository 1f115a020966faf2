import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from labeltrace import IntervalClassifier, load_dataset, score_intervals, search_intervals
from labeltrace.experiments.studies.finding import find_rows
from labeltrace.experiments.studies.grade_outcome import calibration
from labeltrace.experiments.studies.grade_study import GradeStudy
from labeltrace.experiments.studies.protocol import Protocol
from labeltrace.experiments.studies.running import run_study
from labeltrace.grades.model import one_vs_rest
from labeltrace.grades.model.joint_fit import JointFit
from labeltrace.scenarios.study_rows import replay_of
from tests.experiments.conftest import evaluate

QUICK = Protocol.named("quick")
OPTIONS = ["--labels", "q0..q7", "--bins", -10, 10, 6, "--protocol", "quick"]


def binned(path):
    return load_dataset(path, ["q0..q7"], bins=(-10, 10, 6))


def test_a_draw_scores_as_the_estimator_does_with_the_other_ratings_uncut_as_features(ratings):
    data = binned(ratings)
    study = GradeStudy(data, QUICK, drawn=3)
    columns = study.columns(study.folds()[0])
    X = pd.read_csv(ratings).drop(columns=[f"q{at}" for at in columns]).to_numpy()
    Y = data.Y[:, columns]
    for result in run_study(study).evaluation.results:
        model, intervals = (
            IntervalClassifier(None, result["method"], 1, data.grades),
            np.empty((240, 3, 2), int),
        )
        for known, unseen in KFold(3, shuffle=True, random_state=0).split(X):
            intervals[unseen] = model.fit(X[known], Y[known]).predict_interval(X[unseen])
        scores = score_intervals(Y, intervals, data.grades)
        expected = [scores.f, scores.recall, scores.precision, scores.width]
        assert [result[name] for name in ("f1", "recall", "precision", "width")] == pytest.approx(
            expected
        )


def test_draws_differ_and_exact_is_paired_with_the_others_by_draw(ratings):
    document = evaluate(
        "grades",
        ratings,
        *OPTIONS,
        "--ignore",
        "age",
        "--draw",
        3,
        "--draws",
        7,
        "--folds-per-draw",
        1,
    )
    f1 = {each["method"]: each["f1_by_draw"] for each in document["results"]}
    assert len(set(f1["exact"])) == 7
    pair = next(each for each in document["by_draw"] if each["second"] == "br")
    assert pair["wilcoxon_p"] == pytest.approx(stats.wilcoxon(f1["exact"], f1["br"]).pvalue)
    assert pair["wins"] == np.greater(f1["exact"], f1["br"]).sum()


def test_greedys_misses_are_counted_and_replay_with_the_listed_numbers(ratings):
    outcome = run_study(GradeStudy(binned(ratings), QUICK, ["greedy"]))
    tables = [row for fold in outcome.folds.values() for row in fold["posteriors"]]
    gaps = [
        search_intervals(t, "exact").expected_f - search_intervals(t, "greedy").expected_f
        for t in tables
    ]
    finds, count = find_rows(outcome, "greedy", "missed", None, 3)
    assert count == sum(gap > 1e-9 for gap in gaps) > 0
    assert outcome.evaluation.results[0]["optimal"] == pytest.approx(1 - count / 240)
    scenario = replay_of(outcome, finds[0].location, "greedy", missed=True)
    assert finds[0].against - finds[0].value == pytest.approx(max(gaps))
    assert search_intervals(scenario.posteriors, "greedy").expected_f == pytest.approx(
        finds[0].value
    )
    assert scenario.truth == tuple(map(str, binned(ratings).Y[finds[0].location.row - 1]))


def test_calibration_is_scikit_learns():
    from sklearn.calibration import calibration_curve

    rng = np.random.default_rng(0)
    promised = rng.uniform(0.25, 1, 2_000)
    held = rng.random(2_000) < promised**2
    bins, (real, mean) = calibration(promised, held), calibration_curve(held, promised, n_bins=10)
    assert (bins["real"], bins["promised"]) == (pytest.approx(real), pytest.approx(mean))
    assert sum(bins["intervals"]) == 2_000


def test_iblr_is_its_definition_worked_out_by_brute_force(ratings):
    X, G = pd.read_csv(ratings).to_numpy()[:, :5], binned(ratings).Y[:, 4:]
    scaled = (X - X[:180].min(axis=0)) / np.ptp(X[:180], axis=0)
    distances = np.linalg.norm(scaled[:, None] - scaled[:180], axis=2)
    np.fill_diagonal(distances, np.inf)
    nearby, expected = G[np.argsort(distances, axis=1)[:, :10]], np.ones((60, 4), int)
    for grade in range(2, 7):
        shares = (nearby >= grade).mean(axis=1)
        for label in range(4):
            model = LogisticRegression(solver="liblinear", C=1e4).fit(
                shares[:180], G[:180, label] >= grade
            )
            expected[model.predict(shares[180:]), label] = grade
    model = IntervalClassifier(method="iblr", grades=range(1, 7)).fit(X[:180], G[:180])
    assert model.predict(X[180:]).tolist() == expected.tolist()
    assert model.predict_interval(X[180:]).tolist() == np.dstack([expected, expected]).tolist()
    assert (
        clone(model).fit(sparse.csr_array(X[:4]), [[6]] * 4).predict(sparse.csr_array(X[:1])) == 6
    )


def test_iblr_says_that_it_is_no_search():
    X, G = [[0], [1], [2]], [[1], [2], [3]]
    with pytest.raises(ValueError, match="learns from data"):
        search_intervals([[0.5, 0.5]], "iblr")
    with pytest.raises(ValueError, match="takes no estimator"):
        IntervalClassifier(LogisticRegression(), "iblr").fit(X, G)
    with pytest.raises(ValueError, match="Fit again"):
        IntervalClassifier().fit(X, G).set_params(method="iblr").predict(X)


def test_the_joint_fit_finds_liblinears_models_and_so_its_choice_of_c(ratings, monkeypatch):
    X, grades = pd.read_csv(ratings).to_numpy()[:, :6], binned(ratings).Y[:, 6] - 1
    joint = JointFit(X, grades, 7)
    for C in one_vs_rest.PAPER_GRID:
        weights, intercepts = joint.solve(C)
        assert intercepts[6] == -np.inf
        for grade in range(6):
            model = LogisticRegression(solver="liblinear", C=C, tol=1e-10).fit(X, grades == grade)
            assert X @ weights[grade] + intercepts[grade] == pytest.approx(
                model.decision_function(X), abs=5e-3
            )
    choice = one_vs_rest.OneVsRestLogistic("paper").fit(X, grades).C_
    monkeypatch.setattr(one_vs_rest, "suits_joint_fit", lambda _: False)
    assert choice == one_vs_rest.OneVsRestLogistic("paper").fit(X, grades).C_


def test_a_draw_of_bela_is_known_as_the_papers_data(shared):
    file = shared / "benchmarks" / "bela-e.csv"
    document = evaluate("grades", file, "--labels", "q1..q48", "--draw", 10, "--folds-per-draw", 1)
    published = {each["method"]: each["published"] for each in document["results"]}
    assert published["greedy"] == {
        "f1": 0.5665,
        "width": 1.64,
        "recall": 0.7458,
        "precision": 0.4594,
    }
    assert published["exact"] is None
