"""`IntervalClassifier` under scikit-learn's scorers is right, or loud."""

import pickle
import warnings

import numpy as np
import pytest
from sklearn.metrics import get_scorer, roc_auc_score
from sklearn.model_selection import cross_val_predict

from labeltrace import InputError, IntervalClassifier

SCALE = ["low", "medium", "high"]
RNG = np.random.default_rng(0)
X = RNG.normal(size=(90, 2))
PLACES = np.digitize(X[:, 0] + 0.4 * RNG.normal(size=90), [-0.5, 0.5])
WORDS = np.array(SCALE)[PLACES]


@pytest.mark.parametrize(
    ("scorer", "scale"),
    [
        ("roc_auc_ovr", SCALE),
        ("neg_log_loss", SCALE),
        ("roc_auc", ["low", "high"]),
        ("roc_auc_ovo", [3, 2, 1]),
    ],
)
def test_a_scorer_of_probabilities_scores_any_scale_as_it_does_positions(scorer, scale):
    places = np.minimum(PLACES, len(scale) - 1)
    y, score = np.array(scale)[places], get_scorer(scorer)
    model = IntervalClassifier(grades=scale).fit(X, y)
    assert score(model, X, y) == pytest.approx(
        score(IntervalClassifier().fit(X, places), X, places)
    )
    assert (model.classes_[model.predict_proba(X).argmax(axis=1)] == model.predict(X)).all()


def test_a_released_pickle_with_unsorted_classes_is_scored_rightly():
    model = IntervalClassifier(grades=["low", "high"]).fit(X, y := np.where(PLACES, "high", "low"))
    model.classes_ = model.grades_
    assert get_scorer("roc_auc")(pickle.loads(pickle.dumps(model)), X, y) > 0.8


def test_what_is_right_is_quiet():
    with warnings.catch_warnings(action="error"):
        words = IntervalClassifier(grades=SCALE).fit(X, WORDS[:, None])
        auc = roc_auc_score(PLACES, words.predict_proba(X)[:, 0], multi_class="ovr")
        places = IntervalClassifier(grades=range(3)).fit(X, PLACES)
        assert get_scorer("roc_auc_ovr")(places, X, PLACES) == auc > 0.8
        assert get_scorer("accuracy")(words.fit(X, WORDS), X, WORDS) > 0.6
        assert (cross_val_predict(words, X, WORDS, cv=2) == WORDS).mean() > 0.6


@pytest.mark.parametrize("scale", [SCALE, [1, 2, 3]])
def test_grades_that_cross_val_predict_renumbered_are_refused_with_a_way_out(scale):
    model, y = IntervalClassifier(grades=scale), np.array(scale)[PLACES]
    with pytest.raises(InputError, match=r"cross_val_predict.*grades=range\(3\)"):
        cross_val_predict(model, X, y, cv=2, method="predict_proba")
    model.set_params(grades=range(3))
    posteriors = cross_val_predict(model, X, PLACES, cv=2, method="predict_proba")
    assert roc_auc_score(PLACES, posteriors, multi_class="ovr") > 0.8


def test_a_weight_counts_as_repeats_of_the_row():
    model, weights = IntervalClassifier(grades=SCALE).fit(X, WORDS), np.arange(90) % 4
    repeated = model.score(X.repeat(weights, axis=0), WORDS.repeat(weights))
    assert model.score(X, WORDS, sample_weight=weights) == pytest.approx(repeated)
    assert model.score(X, WORDS) != pytest.approx(repeated)
    for bad in (weights[1:], -weights, 0 * weights):
        with pytest.raises(InputError, match="sample_weight"):
            model.score(X, WORDS, sample_weight=bad)
