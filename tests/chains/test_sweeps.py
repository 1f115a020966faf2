"""Searches of many rows under any classifier, against the traced searches, brute force and
scikit-learn. The trees are tables with many ties, zeros and ones."""

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.multioutput import ClassifierChain
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from labeltrace import ProbabilisticChain, TableTree, load_dataset, search
from labeltrace.base.progress import counting_rows
from labeltrace.chains.batch import prefetch, sweeps
from labeltrace.chains.batch.many_rows import rank_rows, search_rows
from labeltrace.chains.model import progress_bar
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.trees.linear import LabelWeights
from labeltrace.chains.trees.rows import LinearRows, ModelRows, every_prefix

EDGES = {
    "smooth": np.linspace(0.01, 0.99, 9973),
    "tied": [0.2, 0.25, 0.3, 0.4, 0.5, 0.5, 0.6, 0.7, 0.75, 0.8],
    "sure": [0, 0.4, 0.5, 0.5, 0.6, 1],
}
KINDS = pytest.mark.parametrize("kind", EDGES)


class Lookup:
    """A link that reads its row's number and the earlier labels, and looks the answer up."""

    classes_ = (0, 1)

    def __init__(self, table):
        self.table, self.asked, self.calls = table, 0, 0

    def predict_proba(self, inputs):
        self.asked, self.calls = self.asked + len(inputs), self.calls + 1
        inputs = inputs.astype(int)
        yes = self.table[inputs[:, 0], inputs[:, 1:] @ 2 ** np.arange(inputs.shape[1] - 1)[::-1]]
        return np.column_stack([1 - yes, yes])


def random_rows(kind, n_labels, n_rows=40):
    rng = np.random.default_rng(n_labels)
    links = [Lookup(rng.choice(EDGES[kind], (n_rows, 2**depth))) for depth in range(n_labels)]
    tables = [
        {
            "".join(map(str, prefix)): float(link.table[row, at])
            for depth, link in enumerate(links)
            for at, prefix in enumerate(every_prefix(depth))
        }
        for row in range(n_rows)
    ]
    return ModelRows(links, np.arange(n_rows, dtype=float)[:, None]), list(map(TableTree, tables))


def batch(rows, method, budget=100_000):
    return search_rows(rows, parse_method(method), budget, np.arange(rows.n_labels))


def leaves(rows):
    """Return the probability of every label set, of shape (rows, sets)."""
    joint = np.ones((rows.n_rows, 1))
    for link in rows._links:
        joint = np.stack([joint * (1 - link.table), joint * link.table], -1).reshape(len(joint), -1)
    return joint


def assert_same(answers, traces, *names):
    assert answers.predictions.tolist() == [list(trace.prediction) for trace in traces]
    assert answers.probability == pytest.approx([trace.probability for trace in traces])
    for name in ("certified", "budget_reached", *names):
        assert getattr(answers, name).tolist() == [getattr(trace, name) for trace in traces]


@KINDS
@pytest.mark.parametrize(
    "method", ["greedy", "beam:1", "beam:3", "beam:99", "epsilon:0.1", "astar:2", "sample:5@1"]
)
def test_a_batch_has_the_traced_answers_counts_and_proofs(kind, method):
    for n_labels, budget in ((1, 100), (3, 3), (5, 9), (6, 1_000)):
        rows, trees = random_rows(kind, n_labels, 25)
        answers = batch(rows, method, budget)
        traces = [search(tree, method, max_nodes=budget) for tree in trees]
        assert_same(answers, traces, "evaluations")
        assert answers.explored.tolist() == [trace.n_explored for trace in traces]


@KINDS
@pytest.mark.parametrize("first_width", [1, 2, 64])
def test_exact_has_the_traced_answer_among_equals_however_narrow_it_starts(
    kind, first_width, monkeypatch
):
    monkeypatch.setattr(sweeps, "_FIRST_WIDTH", first_width)
    monkeypatch.setattr(sweeps, "_WIDENING", 2)
    monkeypatch.setattr(sweeps, "_MOST_IN_A_LEVEL", 30)
    for n_labels in (1, 2, 4, 7):
        rows, trees = random_rows(kind, n_labels)
        answers = batch(rows, "exact")
        assert answers.evaluations.sum() == sum(link.asked for link in rows._links)
        assert_same(answers, [search(tree, "exact") for tree in trees])
        assert answers.probability == pytest.approx(leaves(rows).max(axis=1))


@KINDS
@pytest.mark.parametrize("budget", [1, 6, 20])
def test_exact_on_a_small_budget_is_never_below_greedy_and_claims_no_false_proof(kind, budget):
    rows, _ = random_rows(kind, 8)
    answers = batch(rows, "exact", budget)
    assert answers.log_probability == pytest.approx(rows.log_probability(answers.predictions))
    assert (answers.probability >= batch(rows, "greedy").probability).all()
    assert (answers.certified | answers.budget_reached).all()
    assert answers.budget_reached.any()
    assert (answers.evaluations <= 8 + budget).all()
    best = leaves(rows).max(axis=1)
    assert answers.probability[answers.certified] == pytest.approx(best[answers.certified])


@KINDS
def test_the_best_label_sets_are_those_of_brute_force(kind, monkeypatch):
    monkeypatch.setattr(prefetch, "_MOST_KNOWN_NODES", 300)
    rows, _ = random_rows(kind, 5)
    ranked = rank_rows(rows, 4, 1_000, np.arange(5))
    assert ranked.probability == pytest.approx(-np.sort(-leaves(rows))[:, :4])


@pytest.mark.parametrize(
    ("method", "sweeps"),
    [
        ("greedy", 1),
        ("beam:4", 1),
        ("exact", 2),
        ("sample:9", 1),
        ("epsilon:0.1", 2),
        ("astar:2", 2),
    ],
)
def test_each_classifier_is_called_once_in_a_sweep(method, sweeps):
    rows, _ = random_rows("smooth", 7)
    batch(rows, method)
    assert max(link.calls for link in rows._links) == sweeps


@pytest.mark.parametrize(
    "base",
    [HistGradientBoostingClassifier(max_iter=3), DecisionTreeClassifier(min_samples_leaf=20)],
    ids=["boosted", "a tree with ties"],
)
def test_greedy_is_scikit_learns_chain_and_exact_is_the_best_of_all_sets(base):
    data = load_dataset("emotions")
    X, new = data.X[:200, :8], data.X[200:300, :8]
    theirs = ClassifierChain(base, order=[3, 0, 2, 1]).fit(X, data.Y[:200, :4])
    ours = ProbabilisticChain.from_sklearn(theirs)
    assert np.array_equal(ours.search_all(new, "greedy").predictions, theirs.predict(new))
    best = np.max([ours.label_set_probability(new, each) for each in every_prefix(4)], axis=0)
    assert ours.label_set_probability(new, ours.predict(new)) == pytest.approx(best)


@pytest.mark.parametrize("method", ["greedy", "beam:2", "exact", "astar:1", "sample:3"])
@pytest.mark.parametrize("is_linear", [True, False])
def test_progress_counts_every_row_and_every_proof_once(method, is_linear):
    rng = np.random.default_rng(0)
    noisy = LinearRows(rng.normal(0, 1, (30, 8)), LabelWeights(rng.normal(0, 0.3, (8, 8))))
    rows, reports = noisy if is_linear else random_rows("smooth", 8, 30)[0], []
    with counting_rows(lambda *counts: reports.append(counts)):
        answers = batch(rows, method, 20)
    assert np.sum(reports, axis=0).tolist() == [30, answers.certified.sum()]


def test_a_long_search_shows_the_share_proved_unless_it_is_told_not_to(capsys, monkeypatch):
    data = load_dataset("emotions")
    chain = ProbabilisticChain(GaussianNB(), "greedy").fit(data.X, data.Y)
    share = int(100 * chain.search_all(data.X).certified.mean())
    assert not capsys.readouterr().err
    monkeypatch.setattr(progress_bar.SearchProgress.__init__, "__defaults__", (0,))
    chain.predict(data.X)
    assert f"{share}% proved optimal" in capsys.readouterr().err
    chain.set_params(verbose=False).predict(data.X)
    assert not capsys.readouterr().err
