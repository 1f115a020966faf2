import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from labeltrace import (
    CumulativeLogistic,
    InputError,
    IntervalClassifier,
    OneVsRestLogistic,
    cut_ratings,
    load_dataset,
    search_intervals,
)

WORDS = np.array(["never", "rarely", "sometimes", "often", "usually", "always"])


@pytest.fixture(scope="module")
def data():
    answers = load_dataset("bfi", labels=["A3", "wastes time"])
    return answers.X[:300], answers.Y[:300]


def test_the_questionnaire_predicts_some_answers_from_the_rest():
    answers = load_dataset("bfi", labels=["N1", "A1"])
    assert answers.label_names == ("easily angered", "indifferent to others")
    assert (answers.X.shape, answers.Y[0].tolist()) == ((2436, 25), [3, 2])
    assert not set(answers.label_names) & set(answers.feature_names)
    with pytest.raises(InputError, match='no label "Z9"'):
        load_dataset("bfi", labels=["Z9"])


BY_DESIGN = {
    "check_classifiers_classes": "words with no declared order are refused",
    "check_classifier_multioutput": "posteriors have an axis for the grades",
}


@parametrize_with_checks(
    [
        OneVsRestLogistic(),
        CumulativeLogistic(),
        IntervalClassifier(),
        IntervalClassifier(coverage=0.9),
    ],
    expected_failed_checks=lambda model: BY_DESIGN if isinstance(model, IntervalClassifier) else {},
)
def test_the_estimators_pass_scikit_learns_checks(estimator, check):
    check(estimator)


def test_the_default_posteriors_are_liblinear_one_vs_rest(data):
    X, G = data
    theirs = OneVsRestClassifier(LogisticRegression(solver="liblinear")).fit(X, G[:, 1])
    assert np.allclose(
        IntervalClassifier().fit(X, G).predict_proba(X)[:, 1], theirs.predict_proba(X)
    )


def test_posteriors_survive_scores_that_underflow(data):
    posteriors = IntervalClassifier().fit(*data).predict_proba(np.full((1, 25), -1e6))
    assert np.allclose(posteriors.sum(axis=-1), 1)


def test_the_papers_tuning_shrinks_a_model_of_noise_but_not_of_signal():
    generator = np.random.default_rng(0)
    X = generator.normal(size=(120, 10))
    tuned = OneVsRestLogistic(C="paper")
    assert tuned.fit(X, generator.integers(0, 3, 120)).C_ <= 0.01
    assert tuned.fit(X, X[:, :3].argmax(axis=1)).C_ >= 1


def test_the_ordinal_model_finds_the_penalised_maximum_likelihood():
    generator = np.random.default_rng(0)
    X = generator.normal([5, 0], [1, 3], size=(200, 2))
    y = np.digitize(X @ [1, -0.5] + generator.logistic(size=200), [4, 5, 7])

    def loss(parameters):
        up_to = expit(np.sort(parameters[2:]) - (X @ parameters[:2])[:, None])
        likelihoods = np.diff(up_to, prepend=0, append=1)[np.arange(200), y]
        return parameters[:2] @ parameters[:2] / 2 - np.log(likelihoods).sum()

    model, plain = CumulativeLogistic().fit(X, y), minimize(loss, [1, -0.5, 4, 5, 7])
    assert [*model.coef_, *model.thresholds_] == pytest.approx(plain.x, abs=1e-3)
    far = model.predict_proba(generator.normal(size=(500, 2)) * 300)
    assert far.min() >= 0
    assert np.allclose(far.sum(axis=1), 1)


@pytest.mark.parametrize("base", [None, CumulativeLogistic(), DecisionTreeClassifier(max_depth=3)])
@pytest.mark.parametrize("method", ["br", "greedy", "exact", "budget:5"])
def test_predictions_are_the_traced_searches_in_the_users_words(data, base, method):
    X, G = data
    model = IntervalClassifier(base, method, beta=1.5, grades=list(WORDS)).fit(X, WORDS[G - 1])
    posteriors = model.predict_proba(X[:20])
    traced = [search_intervals(table, method, 1.5).intervals for table in posteriors]
    assert np.array_equal(model.predict_interval(X[:20]), WORDS[np.array(traced)])
    assert np.array_equal(model.predict(X[:20]), WORDS[posteriors.argmax(axis=-1)])


def test_grades_that_a_label_never_shows_keep_their_place():
    X, G = np.zeros((4, 1)), [[10, 30], [30, 30], [10, 30], [30, 30]]
    model = IntervalClassifier(beta=3, grades=[0, 10, 20, 30]).fit(X, G)
    assert np.allclose(model.predict_proba(X[:1]), [[[0, 0.5, 0, 0.5], [0, 0, 0, 1]]])
    assert model.predict_interval(X[:1]).tolist() == [[[10, 30], [30, 30]]]
    assert model.score(X, G) == pytest.approx(10 * 2 / (4 + 9 * 2))


@pytest.mark.parametrize(
    ("grades", "scale"),
    [
        ([1, 2, 5, 4], [1, 2, 3, 4, 5]),
        ([0, 25, 100, 75], [0, 25, 50, 75, 100]),
        ([0.5, 1.5, 1.0, 1.0], [0.5, 1.0, 1.5]),
        (pd.Series(pd.Categorical(list("lhlh"), list("lmh"), ordered=True)), list("lmh")),
    ],
)
def test_an_undeclared_scale_is_inferred(grades, scale):
    model = IntervalClassifier().fit(np.eye(4), grades)
    assert model.grades_.tolist() == scale
    assert model.predict_interval(np.eye(4)).shape == (4, 2)


@pytest.mark.parametrize(
    ("settings", "grades", "message"),
    [
        ({}, [["low"], ["high"]], "words have no order"),
        ({"grades": {"low", "high"}}, [["low"], ["high"]], "list in order"),
        ({"grades": ["low", "low"]}, [["low"], ["low"]], "twice"),
        (
            {"grades": [1, 2]},
            pd.DataFrame({"taste": [1, 3]}),
            '"taste" in row 1 is 3, which is not',
        ),
        ({}, [[1, 2], [np.nan, 1]], 'Label "A" in row 1 has no grade'),
        ({}, [[1, 2], [1]], "different lengths"),
        ({"beta": -1}, [[1], [2]], "β"),
        ({"method": "budget:9"}, [[1], [2]], "from 1 to 2"),
    ],
)
def test_bad_training_input_is_named(settings, grades, message):
    with pytest.raises(InputError, match=message):
        IntervalClassifier(**settings).fit([[0.0], [1.0]], grades)


def test_it_works_in_scikit_learns_tools(data):
    X, G = data
    pipeline = make_pipeline(StandardScaler(), IntervalClassifier(grades=range(1, 7)))
    grid = GridSearchCV(pipeline, {"intervalclassifier__method": ["point", "exact"]}, cv=2)
    assert grid.fit(X, G).best_params_ == {"intervalclassifier__method": "exact"}
    model = IntervalClassifier().fit(X, G)
    expected = model.predict_proba(X)
    assert np.array_equal(pickle.loads(pickle.dumps(model)).predict_proba(X), expected)
    for wrap in (sparse.csr_array, pd.DataFrame):
        again = clone(model).fit(wrap(X), pd.DataFrame(G)).predict_proba(wrap(X))
        assert np.allclose(again, expected, atol=1e-3)


def test_ratings_are_cut_into_equal_bins():
    assert cut_ratings([[0, 0.29999], [0.3, 1]], 0, 1, 10).tolist() == [[0, 2], [3, 9]]
    with pytest.raises(InputError, match=r"at \[1\] is 99.0, outside -10 to 10"):
        cut_ratings([0, 99], -10, 10, 5)
    with pytest.raises(InputError, match="cut_ratings"):
        IntervalClassifier().fit(np.zeros((30, 1)), np.linspace(0, 1, 30))
