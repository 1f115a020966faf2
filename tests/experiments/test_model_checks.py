"""A worthless model says so, wherever it is trained."""

import warnings

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from labeltrace import Dataset, IntervalClassifier, ProbabilisticChain
from labeltrace.chains.model import training
from labeltrace.experiments.held_out import HeldOut
from labeltrace.experiments.held_out_grades import HeldOutGrades
from labeltrace.experiments.models import warnings_about
from labeltrace.experiments.studies.chain_study import ChainStudy
from labeltrace.experiments.studies.grade_study import GradeStudy
from labeltrace.experiments.studies.protocol import Protocol
from labeltrace.experiments.studies.running import run_study
from labeltrace.experiments.trained_samples import Training, trained
from tests.test_pickles import EXPECTED, load

LUCK = np.random.default_rng(0)
X, NOISE = LUCK.normal(size=(2, 300, 2))
Y, G = (X > 0.4).astype(int), np.digitize(X, [-0.7, 0.7])
HALF_NOISE = np.column_stack([X[:, 0], NOISE[:, 1]])
NAMES = ("rock", "calm")
GUESSING = "no better than guessing the commonest answer"
ESTIMATORS = [(ProbabilisticChain, Y), (IntervalClassifier, G)]

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


@pytest.mark.parametrize(("make", "truth"), ESTIMATORS)
def test_a_model_of_noise_warns_and_a_refit_on_signal_does_not(make, truth):
    with pytest.warns(UserWarning, match=GUESSING) as caught:
        model = make().fit(NOISE, truth)
    assert warnings_about(model) == [str(each.message) for each in caught]
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        assert warnings_about(model.fit(X, truth)) == []


@pytest.mark.parametrize(("make", "truth"), ESTIMATORS)
def test_a_model_that_did_not_converge_names_its_labels(make, truth):
    with pytest.warns(UserWarning, match='did not converge for "A", "B"'):
        model = make(make_pipeline(LogisticRegression(max_iter=1))).fit(X, truth)
    assert len(warnings_about(model)) == 1


@pytest.mark.parametrize(("make", "truth"), ESTIMATORS)
def test_one_label_of_noise_is_named(make, truth):
    with pytest.warns(UserWarning, match=f'For "B", the model is {GUESSING}'):
        make().fit(HALF_NOISE, truth)


def test_the_pages_name_one_label_of_noise():
    for held_out in (
        HeldOut(HALF_NOISE, Y, NAMES, [1, 0], noise=0),
        HeldOutGrades(HALF_NOISE, G, NAMES, range(3), ordinal=False),
    ):
        assert [each.split(",")[0] for each in held_out.warnings] == ['For "calm"']


def test_a_users_own_model_that_a_timestamp_ruins_warns():
    with pytest.warns(UserWarning, match=GUESSING):
        ProbabilisticChain(training.logistic(1)).fit(np.hstack([X, NOISE * 1e6 + 1.7e9]), Y)


def test_a_perfect_model_of_four_rows_does_not_warn():
    model = ProbabilisticChain().fit([[-2], [-1], [1], [2]], [[0], [0], [1], [1]])
    assert warnings_about(model) == []


def test_released_pickles_have_nothing_to_say():
    models = [each for each in map(load, EXPECTED) if isinstance(each, ProbabilisticChain)]
    assert models
    assert not any(map(warnings_about, models))


@pytest.mark.parametrize(("features", "count"), [(X, 0), (NOISE, 1)])
def test_the_pages_models_are_judged_on_their_held_out_rows(features, count):
    for held_out in (
        HeldOut(features, Y, NAMES, [1, 0], noise=0),
        HeldOutGrades(features, G, NAMES, range(3), ordinal=False),
    ):
        assert ["100 held-out rows" in each for each in held_out.warnings] == [True] * count


def test_the_first_sample_has_no_warning():
    assert trained(Training("emotions", tuple(range(6)), 0, False, "logistic")).warnings == []


def notes_of(make, features, truth, grades=None):
    data = Dataset(
        X=features,
        Y=truth,
        feature_names=("x", "z"),
        label_names=NAMES,
        name="songs",
        grades=grades,
    )
    study = make(data, Protocol.named("quick"), ["greedy"])
    return run_study(study).evaluation.datasets[0]["notes"]


@pytest.mark.parametrize(
    ("make", "truth", "grades"), [(ChainStudy, Y, None), (GradeStudy, G, (0, 1, 2))]
)
def test_an_experiment_is_judged_on_its_tested_rows(make, truth, grades):
    assert notes_of(make, X, truth, grades) == []
    (note,) = notes_of(make, NOISE, truth, grades)
    assert GUESSING in note
    assert "300 tested rows" in note


def test_an_experiment_that_did_not_converge_says_so(monkeypatch):
    monkeypatch.setattr(
        training, "logistic", lambda *_: LogisticRegression(solver="liblinear", max_iter=1)
    )
    assert 'did not converge for "rock", "calm"' in notes_of(ChainStudy, X, Y)[0]
