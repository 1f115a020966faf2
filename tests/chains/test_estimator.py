import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.multioutput import ClassifierChain
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import LinearSVC

from labeltrace import ProbabilisticChain, load_dataset, search
from labeltrace.experiments.held_out import HeldOut, flip_labels
from tests.chains.reference import strings

ORDER = [4, 2, 0, 5, 1, 3]
LOGISTIC = LogisticRegression(solver="liblinear", random_state=0)


@pytest.fixture(scope="module")
def emotions():
    return load_dataset("emotions")


@pytest.mark.parametrize(
    ("name", "shape", "cardinality"),
    [("emotions", (593, 72, 6), 1.868), ("yeast", (2417, 103, 14), 4.237)],
)
def test_samples_have_their_published_shape(name, shape, cardinality):
    data = load_dataset(name)
    assert (*data.X.shape, data.Y.shape[1]) == shape
    assert (len(data.feature_names), len(data.label_names)) == shape[1:]
    assert data.Y.sum(axis=1).mean() == pytest.approx(cardinality, abs=1e-3)


def test_digits_light_the_right_segments():
    data = load_dataset("digits")
    assert data.Y[:10].sum(axis=1).tolist() == [6, 2, 5, 5, 4, 5, 6, 3, 7, 6]  # the digits 0 to 9
    lit = {name for name, on in zip(data.label_names, data.Y[4], strict=True) if on}
    assert lit == {"top left", "top right", "middle", "low right"}


@pytest.mark.parametrize("order", [None, ORDER])
@pytest.mark.parametrize("base", [LOGISTIC, GaussianNB()], ids=["linear", "not linear"])
def test_greedy_is_scikit_learns_chain(emotions, base, order):
    X, Y, held_out = emotions.X[:400], emotions.Y[:400], emotions.X[400:]
    theirs = ClassifierChain(base, order=order).fit(X, Y)
    ours = ProbabilisticChain(base, method="greedy", order=order).fit(X, Y)
    adopted = ProbabilisticChain.from_sklearn(theirs).set_params(method="greedy")
    assert np.array_equal(ours.predict(held_out), theirs.predict(held_out))
    assert np.array_equal(adopted.predict(held_out), theirs.predict(held_out))


@pytest.mark.parametrize("base", [LOGISTIC, GaussianNB()], ids=["linear", "not linear"])
def test_exact_prediction_matches_brute_force_over_the_fitted_models(emotions, base):
    chain = ProbabilisticChain(base, order=ORDER).fit(emotions.X[:400], emotions.Y[:400])
    candidates = np.array([list(map(int, leaf)) for leaf in strings(6)])
    for x, predicted in zip(emotions.X[400:430], chain.predict(emotions.X[400:430]), strict=True):
        joint = np.ones(64)
        for depth, link in enumerate(chain.estimators_):
            inputs = np.hstack([np.tile(x, (64, 1)), candidates[:, :depth]])
            joint *= link.predict_proba(inputs)[np.arange(64), candidates[:, depth]]
        assert predicted[ORDER].tolist() == candidates[joint.argmax()].tolist()
        assert search(chain.tree(x), "astar:inf").probability == pytest.approx(joint.max())


def test_frames_sparse_matrices_and_pickles_give_the_same_tree(emotions):
    X, Y = emotions.X[:200], emotions.Y[:200]
    plain = ProbabilisticChain().fit(X, Y)
    frame = pd.DataFrame(X, columns=emotions.feature_names)
    framed = ProbabilisticChain().fit(frame, pd.DataFrame(Y == 1, columns=emotions.label_names))
    thin = ProbabilisticChain().fit(sparse.csr_array(X), sparse.csr_array(Y))
    trees = [
        framed.tree(frame.iloc[3]),
        thin.tree(sparse.csr_array(X)[3]),
        pickle.loads(pickle.dumps(plain)).tree(list(X[3])),
    ]
    expected = plain.tree(X[3]).probability("10")
    assert [tree.probability("10") for tree in trees] == pytest.approx([expected] * 3, rel=1e-3)
    assert trees[0].labels == emotions.label_names


def test_a_label_with_one_class_gets_a_smoothed_constant():
    X = np.arange(8.0).reshape(8, 1)
    chain = ProbabilisticChain().fit(X, np.column_stack([np.ones(8), np.zeros(8)]))
    assert chain.tree([3.0]).probability("") == pytest.approx(0.9)
    assert chain.predict(X).tolist() == [[1, 0]] * 8


@pytest.mark.parametrize(
    ("settings", "Y", "message"),
    [
        ({}, [[0, 0], [1, 2], [0, 1]], r'column 1 \("B"\) holds 2 in row 1'),
        ({}, [[0, np.nan], [1, 1], [0, 1]], "holds nan"),
        ({}, [[0], [1]], r"shape \(3, labels\)"),
        ({"order": [0, 0]}, [[0, 0], [1, 1], [0, 1]], "each of the columns 0 to 1 once"),
        ({"method": "dfs"}, [[0, 0], [1, 1], [0, 1]], "Unknown method"),
        ({"estimator": LinearSVC()}, [[0, 0], [1, 1], [0, 1]], "no predict_proba"),
    ],
)
def test_bad_training_input_is_named(settings, Y, message):
    with pytest.raises(ValueError, match=message):
        ProbabilisticChain(**settings).fit([[0.0], [1.0], [2.0]], Y)


def test_bad_examples_are_named(emotions):
    chain = ProbabilisticChain().fit(emotions.X, emotions.Y)
    with pytest.raises(ValueError, match="one example, not 2 rows"):
        chain.tree(emotions.X[:2])
    with pytest.raises(ValueError, match="expecting 72 features"):
        chain.tree(emotions.X[0, :5])
    with pytest.raises(ValueError, match="Column 5 of X holds NaN"):
        chain.tree(np.where(np.arange(72) == 5, np.nan, emotions.X[0]))


def test_noise_flips_the_share_asked_for(emotions):
    noisy = flip_labels(emotions.Y, 0.2, seed=1)
    assert (noisy != emotions.Y).sum() == round(0.2 * emotions.Y.size)
    assert np.array_equal(noisy, flip_labels(emotions.Y, 0.2, seed=1))


def test_rows_are_found_by_who_is_right(emotions):
    held_out = HeldOut(emotions.X, emotions.Y, emotions.label_names, ORDER, noise=0.1)
    found = {"exact": [], "greedy": [], "neither": []}
    for row, place in enumerate(held_out.rows):
        assert held_out.truth(row) == tuple(emotions.Y[place, ORDER])
        answers = {m: search(held_out.tree(row), m).prediction for m in ("exact", "greedy")}
        if answers["exact"] != answers["greedy"]:
            right = [method for method, answer in answers.items() if answer == held_out.truth(row)]
            found[right[0] if right else "neither"].append(row)
    assert all(found.values())
    assert {winner: held_out.disagreements(winner) for winner in found} == found


def test_a_chain_that_learnt_from_predicted_labels_is_refused(emotions):
    theirs = ClassifierChain(GaussianNB(), cv=2).fit(emotions.X, emotions.Y)
    with pytest.raises(ValueError, match="fitted with cv="):
        ProbabilisticChain.from_sklearn(theirs)
