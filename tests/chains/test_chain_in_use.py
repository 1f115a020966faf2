"""`ProbabilisticChain` as a scikit-learn estimator, and on inputs that break other chains."""

import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import GridSearchCV, RepeatedStratifiedKFold, cross_val_score
from sklearn.multioutput import ClassifierChain
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from labeltrace import ProbabilisticChain, load_dataset, search
from labeltrace.chains.model.training import PAPER_GRID, logistic
from labeltrace.chains.trees.rows import LinearRows, ModelRows, every_prefix

METHODS = [
    "greedy",
    "beam:3",
    "epsilon:0.1",
    "astar:2",
    "astar:inf",
    "exact",
    "exhaustive",
    "sample:9@1",
]
ORDER = [4, 2, 0, 5, 1, 3]
BASES = pytest.mark.parametrize(
    "base", [None, GaussianNB(var_smoothing=0.1)], ids=["linear", "not linear"]
)
SETS = every_prefix(6)


@pytest.fixture(scope="module")
def data():
    emotions = load_dataset("emotions")
    X = emotions.X.clip(0)  # for MultinomialNB
    return X[:300], emotions.Y[:300], X[300:340]


def joint(chain, x):
    """The probability of each of SETS, read as columns of Y, from the links themselves."""
    values, product = SETS[:, chain.order_], np.ones(len(SETS))
    for depth, link in enumerate(chain.estimators_):
        inputs = np.hstack([np.tile(x, (len(SETS), 1)), values[:, :depth]])
        product *= link.predict_proba(inputs)[np.arange(len(SETS)), values[:, depth]]
    return product


@parametrize_with_checks([ProbabilisticChain(), ProbabilisticChain(make_pipeline(logistic(1)))])
def test_it_passes_scikit_learns_checks(estimator, check):
    check(estimator)


def test_it_works_in_a_pipeline_a_grid_search_and_a_pickle(data):
    X, Y, new = data
    steps = make_pipeline(StandardScaler(), ProbabilisticChain(order="random", random_state=1))
    grid = {"probabilisticchain__C": [1e-4, 0.1], "probabilisticchain__loss": ["subset", "f"]}
    found = GridSearchCV(steps, grid, cv=2, scoring="f1_samples", error_score="raise").fit(X, Y)
    assert found.best_params_["probabilisticchain__loss"] == "f"
    again = pickle.loads(pickle.dumps(found.best_estimator_))
    assert np.array_equal(again.predict(new), clone(again).fit(X, Y).predict(new))
    assert cross_val_score(steps, X, Y, cv=2, scoring="roc_auc", error_score="raise").min() > 0.7


@BASES
@pytest.mark.parametrize("method", METHODS)
def test_every_method_gives_its_traced_search_in_the_columns_of_y(data, base, method):
    X, Y, new = data
    chain = ProbabilisticChain(base, method, ORDER, max_nodes=20).fit(X, Y)
    traces = [search(chain.tree(x), method, max_nodes=20) for x in new[:10]]
    answers = chain.search_all(new[:10])
    if method != "exact":  # which has its own count
        assert answers.explored.tolist() == [trace.n_explored for trace in traces]
    assert answers.predictions[:, ORDER].tolist() == [list(trace.prediction) for trace in traces]


@BASES
def test_probabilities_rankings_and_losses_match_brute_force(data, base):
    X, Y, new = data
    chain = ProbabilisticChain(base, order=ORDER).fit(X, Y)
    weights = np.array([joint(chain, x) for x in new])
    sets, probabilities = chain.top_label_sets(new, 5)
    assert np.array_equal(sets, SETS[np.argsort(-weights)[:, :5]])
    assert np.allclose(probabilities, -np.sort(-weights)[:, :5])
    assert np.allclose(chain.label_set_probability(new, sets[:, 3]), probabilities[:, 3])
    assert np.allclose(chain.label_set_probability(new, SETS[9], log=True), np.log(weights[:, 9]))
    assert np.allclose(chain.predict_proba(new), weights @ SETS)
    wrong = np.abs(SETS[:, None] - SETS).sum(axis=2)
    assert np.array_equal(
        chain.set_params(loss="hamming").predict(new), SETS[(weights @ wrong).argmin(axis=1)]
    )
    for beta in (0.5, 1, 2):
        sizes = beta**2 * SETS.sum(axis=1)[:, None] + SETS.sum(axis=1)
        f = np.where(sizes, (1 + beta**2) * (SETS @ SETS.T) / np.maximum(sizes, 1e-9), 1)
        assert np.array_equal(
            chain.set_params(loss="f", beta=beta).predict(new), SETS[(weights @ f).argmax(axis=1)]
        )
        assert beta != 1 or f[11, 25] == pytest.approx(f1_score(SETS[11], SETS[25]))


@BASES
def test_sampled_marginals_are_seeded_close_and_independent_of_the_other_rows(
    data, base, monkeypatch
):
    X, Y, new = data
    chain = ProbabilisticChain(base, order=ORDER, random_state=3, n_samples=4_000).fit(X, Y)
    exact, best = chain.predict_proba(new), chain.set_params(loss="f").predict(new)
    for rows in (LinearRows, ModelRows):
        monkeypatch.setattr(rows, "most_enumerated_labels", 0)
    sampled = chain.predict_proba(new)
    assert 0 < np.abs(sampled - exact).max() < 0.04
    assert np.array_equal(chain.predict_proba(new[7:8]), sampled[7:8])
    for x, *answers in zip(new, best, chain.predict(new), strict=True):
        top, found = (
            joint(chain, x) @ (2 * SETS @ y / (SETS.sum(axis=1) + y.sum())) for y in answers
        )
        assert found > top - 0.02


class Counting(GaussianNB):
    calls = 0

    def predict_proba(self, X):
        Counting.calls += 1
        return super().predict_proba(X)


@pytest.mark.parametrize(
    "method", ["greedy", "beam:3", "epsilon:0", "astar:2", "exact", "sample:9"]
)
def test_a_model_that_is_not_linear_is_asked_about_many_nodes_at_a_time(method):
    yeast = load_dataset("yeast")
    chain = ProbabilisticChain(Counting(var_smoothing=10), method).fit(yeast.X[:400], yeast.Y[:400])
    Counting.calls = 0
    explored = chain.search_all(yeast.X[400:440]).explored.sum()
    assert Counting.calls < explored / 5
    Counting.calls = 0
    search(chain.tree(yeast.X[400]), method)
    assert Counting.calls <= 2 * 14


def test_c_is_chosen_for_each_label_as_a_grid_search_by_brier_loss_would(data):
    X, Y = data[0][:120, :10], data[1][:120, :2]
    chain = ProbabilisticChain(C="paper", n_jobs=2).fit(X, Y)
    folds = RepeatedStratifiedKFold(n_splits=2, n_repeats=5, random_state=0)
    for place, link in enumerate(chain.estimators_):
        grid = GridSearchCV(logistic(1), {"C": PAPER_GRID}, scoring="neg_brier_score", cv=folds)
        assert grid.fit(np.hstack([X, Y[:, :place]]), Y[:, place]).best_params_ == {"C": link.C}


@pytest.mark.parametrize("base", [None, MultinomialNB()], ids=["linear", "not linear"])
@pytest.mark.parametrize("positives", [0, 1, 2, 40])
def test_a_constant_or_rare_label_fits_in_every_fold(data, base, positives):
    X, Y = data[0][:40, :5], data[1][:40, :3].copy()
    Y[:, 1] = np.arange(40) < positives
    chain = ProbabilisticChain(base, C=1.0 if base else "paper")
    assert np.isfinite(cross_val_score(chain, X, Y, cv=2, error_score="raise")).all()
    assert (chain.fit(X, Y).predict(X)[:, 1] == (positives == 40)).mean() > 0.9


@pytest.mark.parametrize("base", [None, MultinomialNB()], ids=["linear", "not linear"])
def test_sparse_boolean_and_framed_input_is_the_same_as_dense(data, base):
    X, Y, new = data
    plain = ProbabilisticChain(base).fit(X, Y).predict(new)
    for as_x, as_y in [
        (sparse.csr_matrix, sparse.csc_array),
        (sparse.coo_array, lambda Y: Y == 1),
        (lambda X: pd.DataFrame(X).add_prefix("x"), lambda Y: pd.DataFrame(Y).astype("boolean")),
        (np.ndarray.tolist, lambda Y: Y.astype(float).tolist()),
    ]:
        chain = ProbabilisticChain(base, n_jobs=2).fit(as_x(X), as_y(Y))
        assert np.array_equal(chain.predict(as_x(new)), plain)


def test_sparse_input_stays_sparse():
    X = sparse.random_array((300, 2_000_000), density=1e-5, rng=0, format="csr")
    Y = np.random.default_rng(0).integers(0, 2, (300, 2))
    chain = ProbabilisticChain(C=100.0).fit(X, Y)
    assert chain.predict(sparse.vstack([X] * 100)).shape == (30_000, 2)  # dense, 480 GB


def test_nan_is_left_to_the_base_model_and_else_its_column_is_named(data):
    X, Y, _ = data
    clean = pd.DataFrame(X[:, :3], columns=["a", "b", "c"])
    gappy = clean.copy()
    gappy.loc[7, "b"] = np.nan
    tolerant = ProbabilisticChain(HistGradientBoostingClassifier(max_iter=2)).fit(gappy, Y)
    assert tolerant.predict(gappy).shape == Y.shape
    for base in (None, GaussianNB()):
        with pytest.raises(ValueError, match=r'Column 1 \("b"\) of X holds NaN in row 7'):
            ProbabilisticChain(base).fit(gappy, Y)
        with pytest.raises(ValueError, match=r'Column 1 \("b"\) of X holds NaN in row 7'):
            ProbabilisticChain(base).fit(clean, Y).predict(gappy)
    with pytest.raises(ValueError, match="Column 1 of X holds NaN in row 7"):
        ProbabilisticChain().fit(X[:, :3], Y).predict(sparse.csr_array(gappy.to_numpy()))


def with_weights(n_labels, weights):
    """A fitted chain on one feature, whose link at each place has `weights(place)`."""
    chain = ClassifierChain(LogisticRegression()).fit([[0], [1]], [[0] * n_labels, [1] * n_labels])
    for place, link in enumerate(chain.estimators_):
        link.coef_[0], link.intercept_[0] = weights(place), 0
    return chain


@pytest.mark.parametrize("method", METHODS)
def test_scores_of_a_thousand_give_no_overflow_and_no_nan(method):
    theirs = with_weights(4, lambda place: [1000.0] + [-2000.0] * place)
    chain = ProbabilisticChain.from_sklearn(theirs, method=method)
    with warnings.catch_warnings(action="error"):
        assert chain.predict([[1], [-1]]).tolist() == [[1, 0, 0, 0], [0, 0, 0, 0]]
        assert chain.predict_proba([[1]]).tolist() == [[1, 0, 0, 0]]
        assert chain.top_label_sets([[1]], 2)[1].tolist() == [[1, 0]]
        assert chain.label_set_probability([[1]], [0, 0, 0, 0], log=True)[0] == -4000


@pytest.mark.parametrize("method", ["exact", "astar:inf", "epsilon:0"])
def test_two_hundred_labels_near_one_half_stop_at_the_budget_with_one_warning(method):
    random = np.random.default_rng(0)
    theirs = with_weights(200, lambda place: random.normal(0, 0.05, place + 1))
    chain, X = ProbabilisticChain.from_sklearn(theirs, method=method), [[0.1], [0.2], [0.3]]
    with pytest.warns(RuntimeWarning, match="on 3 of 3 rows.*not certified") as raised:
        predictions = chain.predict(X)
    assert (len(raised), predictions.shape) == (1, (3, 200))
    if method == "exact":
        greedy = chain.label_set_probability(X, theirs.predict(X), log=True)
        assert (chain.label_set_probability(X, predictions, log=True) >= greedy).all()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"loss": "zero-one"}, "loss must be"),
        ({"C": 0}, 'above 0 or "paper"'),
        ({"C": 2, "estimator": GaussianNB()}, "default classifier"),
        ({"max_nodes": 0.5}, "max_nodes must be"),
        ({"beta": -1}, "beta must be"),
    ],
)
def test_a_bad_setting_is_named(data, settings, message):
    with pytest.raises(ValueError, match=message):
        ProbabilisticChain(**settings).fit(*data[:2])


def test_named_labels_are_matched_by_name(data):
    X, Y = data[0], pd.DataFrame(data[1][:, :3], columns=["a", "b", "c"])
    chain = ProbabilisticChain(order=["c", "a", "b"]).fit(X, Y)
    assert chain.order_.tolist() == [2, 0, 1]
    expected = chain.label_set_probability(X, Y.to_numpy())
    assert np.array_equal(chain.label_set_probability(X, Y[["c", "b", "a"]]), expected)
    assert chain.label_set_probability(X, Y.iloc[0, ::-1])[0] == expected[0]
    with pytest.raises(ValueError, match="but the labels are"):
        chain.label_set_probability(X, Y.add_prefix("x"))
