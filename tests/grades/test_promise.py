from fractions import Fraction
from itertools import product
from math import ceil

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from labeltrace import CumulativeLogistic, InputError, IntervalClassifier, search_intervals
from labeltrace.grades.searching.promise import promised_intervals, surprise_limits, surprises
from labeltrace.scenarios.trial import trial_of
from tests.data.comments import comments

pytestmark = pytest.mark.filterwarnings("ignore:The model is no better")


def plain_score(posterior, grade):
    return sum((sum(posterior[: k + 1]) - (grade <= k)) ** 2 for k in range(len(posterior)))


def graded(n_rows, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n_rows, 3))
    return X, np.digitize(X[:, :2] + rng.normal(size=(n_rows, 2)), [-2, -1, 0, 1, 2])


def coverage_of(model, X, G):
    intervals = model.predict_interval(X)
    return ((intervals[..., 0] <= G) & (intervals[..., 1] >= G)).mean(axis=0)


@pytest.mark.parametrize(("n_rows", "coverage"), [*product([8, 9, 19, 99], ["0.07", "0.5", "0.9"])])
def test_the_intervals_are_those_of_the_definition(n_rows, coverage):
    rng = np.random.default_rng(n_rows)
    posteriors, truth = rng.dirichlet([0.4] * 6, (n_rows, 2)), rng.integers(0, 6, (n_rows, 2))
    limits = surprise_limits(posteriors, truth, float(coverage))
    new = rng.dirichlet([0.4] * 6, (30, 2))
    intervals = promised_intervals(new, limits)
    for label in range(2):
        scores = sorted(map(plain_score, posteriors[:, label], truth[:, label]))
        limit = [*scores, np.inf][ceil((n_rows + 1) * Fraction(coverage)) - 1]
        assert limits[label] == pytest.approx(limit)
        for own, (first, last) in zip(new[:, label], intervals[:, label], strict=True):
            inside = [grade for grade in range(6) if plain_score(own, grade) <= limit]
            median = int(np.searchsorted(np.cumsum(own), 0.5))
            assert list(range(first, last + 1)) == (inside or [median])
            assert surprises(own) == pytest.approx([plain_score(own, at) for at in range(6)])


@pytest.mark.parametrize(
    ("settings", "most"),
    [
        ({}, 0.82),
        ({"estimator": CumulativeLogistic()}, 0.82),
        # These have ties. The tree is certain of every grade, and mostly wrong.
        ({"estimator": DecisionTreeClassifier(random_state=0)}, 0.97),
        ({"estimator": DummyClassifier()}, 0.92),
        ({"method": "iblr"}, 0.97),
    ],
)
def test_the_promise_is_kept_for_each_label_whatever_the_model(settings, most):
    model = IntervalClassifier(**settings, coverage=0.8, grades=range(6))
    held = [coverage_of(model.fit(*graded(796, seed)), *graded(2_000, 99)) for seed in range(10)]
    assert np.mean(held, axis=0).min() > 0.78
    assert np.mean(held, axis=0).max() < most


def test_rows_that_are_sorted_by_grade_keep_the_promise_in_any_container():
    X, G = graded(800, 0)
    order, (new, truth) = np.argsort(G[:, 0]), graded(2_000, 1)
    for wrap in (np.array, sparse.csr_array, pd.DataFrame):
        model = IntervalClassifier(coverage=0.9).fit(wrap(X[order]), G[order])
        assert coverage_of(model, wrap(new), truth) == pytest.approx([0.9, 0.9], abs=0.04)


def test_too_few_rows_give_the_whole_scale_and_say_why():
    X, G = graded(18, 0)
    words = np.array(list("fedcba"))
    model = IntervalClassifier(coverage=0.9, grades=list(words))
    with pytest.warns(UserWarning, match="Too few rows to promise 90%.* 18 rows.* had 17"):
        model.fit(X[:17], words[G[:17]])
    assert model.predict_interval(X[:1]).tolist() == [[["f", "a"], ["f", "a"]]]
    assert not any("Too few" in warning for warning in model.fit(X, words[G]).warnings_)


@pytest.mark.parametrize("coverage", [0, 1, 90, float("nan"), "0.9", True])
def test_a_coverage_that_is_no_share_is_refused(coverage):
    with pytest.raises(InputError, match=r"such as 0\.9 for 90%"):
        IntervalClassifier(coverage=coverage).fit(*graded(30, 0))


def test_a_promise_is_never_made_without_its_rows():
    X, G = graded(60, 0)
    for fitted, wanted in [(None, 0.9), (0.8, 0.9), (0.8, None)]:
        model = IntervalClassifier(coverage=fitted).fit(X, G).set_params(coverage=wanted)
        with pytest.raises(InputError, match="Fit again"):
            model.predict_interval(X)
    with pytest.raises(InputError, match="needs rows"):
        search_intervals([[0.5, 0.5]], "coverage:0.9")


def test_on_the_board_no_row_has_a_say_in_its_own_limit():
    rng = np.random.default_rng(0)
    posteriors, truth = rng.dirichlet([1] * 5, (18, 1)), rng.integers(1, 4, (18, 1))
    for row, grade in product(range(18), (0, 4)):
        other = truth.copy()
        other[row] = grade
        before, after = (trial_of(posteriors, each, row, [], 1) for each in (truth, other))
        assert before.limits == after.limits is not None
    assert trial_of(posteriors[:17], truth[:17], 1, [], 1).limits is None


@pytest.mark.parametrize("wrap", [list, pd.Series])
def test_a_pipeline_may_take_plain_texts(wrap):
    frame = comments()
    pipeline = make_pipeline(TfidfVectorizer(), LogisticRegression())
    model = IntervalClassifier(pipeline, coverage=0.9)
    model.fit(wrap(frame.comment), frame.tags.str.count("[a-z]+"))
    assert model.predict_interval(wrap(["late and costly"])).shape == (1, 2)
    seen = [word for word in model.estimators_[0][0].vocabulary_ if word.startswith("only")]
    assert len(seen) == 150 - 150 // 4
