"""The default models work whatever the units, and leave ordinary features alone."""

import json
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import sparse, stats
from sklearn.linear_model import LogisticRegression
from sklearn.multioutput import ClassifierChain

from labeltrace import (
    CumulativeLogistic,
    IntervalClassifier,
    OneVsRestLogistic,
    ProbabilisticChain,
    load_dataset,
)
from labeltrace.base.units import choose_units
from labeltrace.cli.main import main
from labeltrace.experiments.models import base_classifier
from labeltrace.experiments.split import hold_out_a_third
from labeltrace.experiments.studies.chain_study import ChainStudy
from labeltrace.experiments.studies.protocol import Protocol

SONGS = Path(__file__).with_name("large_numbers.csv")
LUCK = np.random.default_rng(0)
X = LUCK.normal(size=(450, 3))
Y = (X[:, :2] + 0.1 * LUCK.normal(size=(450, 2)) > [0, 0.5]).astype(int)
G = np.digitize(X[:, :2] + 0.1 * LUCK.normal(size=(450, 2)), [-0.5, 0.5])
UNITS = {
    "timestamp": (1e6, 1.7e9),
    "timestamps of one minute": (10, 1.7e9),
    "nanoseconds": (1e15, 1.7e18),
    "huge": (1e200, 0),
    "salary": (5e3, 2e4),
    "year": (3, 2020),
    "body temperature": (0.5, 37),
    "small": (1e-2, 0),
    "tiny": (1e-9, 0),
}
MODELS = {
    "chain": (ProbabilisticChain(method="greedy"), Y),
    "grades": (IntervalClassifier(), G),
    "ordinal": (IntervalClassifier(CumulativeLogistic()), G),
}


def in_units(name, columns):
    size, centre = UNITS[name]
    features = X.copy()
    features[:, columns] = features[:, columns] * size + centre
    return features


def accuracy(model, truth, features):
    return (model.fit(features[:300], truth[:300]).predict(features[300:]) == truth[300:]).mean()


@pytest.mark.parametrize("units", UNITS)
@pytest.mark.parametrize("name", MODELS)
def test_units_do_not_matter_whether_or_not_the_column_does(name, units):
    usual = accuracy(*MODELS[name], X)
    assert usual > 0.85
    for columns in ([0], [2], [0, 1, 2]):
        assert accuracy(*MODELS[name], in_units(units, columns)) > usual - 0.03


@pytest.mark.parametrize("units", ["timestamp", "tiny"])
@pytest.mark.parametrize(
    ("model", "truth"),
    [
        (ProbabilisticChain(method="greedy", C="paper"), Y[:, :1]),
        (IntervalClassifier(OneVsRestLogistic("paper")), G),
        (IntervalClassifier(base_classifier("forest", 300)), G),
        (IntervalClassifier(base_classifier("neighbours", 300)), G),
    ],
)
def test_nor_do_they_to_the_tuned_and_the_other_offered_models(model, truth, units):
    assert accuracy(model, truth, in_units(units, [0, 2])) > 0.8


@pytest.mark.parametrize("name", MODELS)
def test_sparse_features_stay_sparse_and_give_the_dense_model(name):
    model, truth = MODELS[name]
    dense = np.column_stack([in_units("timestamp", [0]), 1e-7 * (X[:, 1] > 1), 1e7 * (X[:, 2] > 1)])
    thin = sparse.csr_array(dense)
    assert choose_units(thin).apply(thin).nnz == thin.nnz
    expected = model.fit(dense, truth).predict_proba(dense)
    assert model.fit(thin, truth).predict_proba(thin) == pytest.approx(expected, abs=2e-3)


def test_the_links_take_features_as_given_and_are_those_of_the_standardised_column():
    features = in_units("timestamp", [0]).astype(np.int64)
    standard = features.astype(float)
    standard[:, 0] -= np.median(standard[:, 0])
    standard[:, 0] /= stats.median_abs_deviation(standard[:, 0])
    theirs = LogisticRegression(solver="liblinear").fit(standard, Y[:, 0]).predict_proba(standard)
    ours = ProbabilisticChain().fit(features, Y).estimators_[0].predict_proba(features)
    assert ours == pytest.approx(theirs)


def test_a_large_constant_does_no_harm():
    assert accuracy(*MODELS["chain"], np.column_stack([X, np.full(450, 1.7e9)])) > 0.9


def test_a_users_own_classifier_gets_the_features_as_given():
    features, base = in_units("year", [2]), LogisticRegression(solver="liblinear", random_state=0)
    ours, theirs = (make(base).fit(features, Y) for make in (ProbabilisticChain, ClassifierChain))
    assert np.array_equal(ours.estimators_[1].coef_, theirs.estimators_[1].coef_)


@pytest.mark.parametrize("name", ["emotions", "yeast", "digits", "bfi"])
def test_the_samples_are_left_alone(name):
    data = load_dataset(name)
    for rows in (slice(None), hold_out_a_third(len(data.Y))[0]):
        assert choose_units(data.X[rows], data.Y[rows]).columns.size == 0


def test_play_counts_do_not_spoil_an_evaluation_and_a_note_names_them(tmp_path):
    command = f"evaluate chains {SONGS} --labels rock,calm --keep plays --method greedy --json"
    command += " --jobs 1"
    found = json.loads(CliRunner().invoke(main, [*command.split(), "--save", tmp_path]).stdout)
    assert found["results"][0]["subset_loss"] < 0.25
    assert any("rescaled" in note and '"plays"' in note for note in found["datasets"][0]["notes"])


def test_play_counts_do_not_spoil_predictions():
    data = load_dataset(SONGS, labels=["rock", "calm"], keep=["plays"])
    assert ProbabilisticChain(method="greedy").fit(data.X, data.Y).score(data.X, data.Y) > 0.8


def test_folds_that_were_saved_without_the_rescaling_are_not_taken_up():
    data = load_dataset(SONGS, labels=["rock", "calm"], keep=["plays"])
    study, as_released = (ChainStudy(data, Protocol.named("quick")) for _ in range(2))
    as_released.rescaled = []
    assert study.key(study.folds()[0]) != as_released.key(study.folds()[0])


@pytest.mark.parametrize("skew", [2, 3])
@pytest.mark.parametrize("as_given", [np.asarray, sparse.csr_matrix])
def test_a_long_tail_does_not_squash_the_other_values(skew, as_given):
    counts = as_given(np.column_stack([np.round(np.exp(8 + skew * X[:, 0])), X[:, 1:]]))
    chain = ProbabilisticChain(method="greedy").fit(counts[:300], Y[:300])
    assert (chain.predict(counts[300:]) == Y[300:]).mean(axis=0).min() > 0.9
