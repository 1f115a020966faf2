"""The kernels against the traced searches, on chains with many ties and with huge scores."""

import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from labeltrace import search
from labeltrace.base.names import default_names
from labeltrace.chains.batch import compiled
from labeltrace.chains.batch.many_rows import rank_rows, search_rows
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.trees.linear import LabelWeights, LinearTree
from labeltrace.chains.trees.random_trees import random_chain
from labeltrace.chains.trees.rows import LinearRows, every_prefix

METHODS = ["greedy", "beam:1", "beam:3", "epsilon:0", "epsilon:0.1", "epsilon:0.25", "epsilon:1"]
METHODS += ["astar:0", "astar:1", "astar:2", "astar:inf"]
NUMBERS = [
    st.integers(-40, 40).map(lambda tenths: tenths / 10),
    st.sampled_from([0, 0, math.log(1.5), -math.log(1.5), math.log(3), -math.log(3)]),
    st.sampled_from([0, 0, 1, -1000, 1000]),
]


@st.composite
def chains(draw):
    size, numbers = draw(st.integers(1, 7)), draw(st.sampled_from(NUMBERS))
    scores, effect = (
        draw(arrays(float, shape, elements=numbers, fill=st.nothing()))
        for shape in ((3, size), (size, size))
    )
    return LinearRows(scores, LabelWeights(effect))


def traces(rows, method, budget):
    trees = (
        LinearTree(scores, rows.weights, default_names(rows.n_labels)) for scores in rows.scores
    )
    return [search(tree, method, max_nodes=budget) for tree in trees]


def batch(rows, method, budget=100_000):
    return search_rows(rows, parse_method(method), budget, np.arange(rows.n_labels))


def assert_same(answers, expected):
    assert answers.predictions.tolist() == [list(trace.prediction) for trace in expected]
    assert answers.log_probability == pytest.approx([trace.log_probability for trace in expected])
    assert answers.explored.tolist() == [trace.n_explored for trace in expected]
    assert answers.evaluations.tolist() == [trace.evaluations for trace in expected]
    assert answers.certified.tolist() == [trace.certified for trace in expected]
    assert answers.budget_reached.tolist() == [trace.budget_reached for trace in expected]


def leaves(rows, row):
    alone = LinearRows(np.tile(rows.scores[row], (2**rows.n_labels, 1)), rows.weights)
    return alone.log_probability(every_prefix(rows.n_labels))


@pytest.mark.parametrize("method", METHODS)
@given(chains(), st.sampled_from([1, 2, 5, 11, 100_000, 100_000]))
def test_a_kernel_gives_the_traced_answers_counts_and_proofs(method, rows, budget):
    assert compiled.has_kernel(parse_method(method))
    assert_same(batch(rows, method, budget), traces(rows, method, budget))


@given(chains(), st.sampled_from([1, 9, 100_000]))
def test_exact_is_optimal_whenever_it_says_so_and_never_below_greedy(rows, budget):
    answers = batch(rows, "exact", budget)
    assert answers.log_probability == pytest.approx(rows.log_probability(answers.predictions))
    assert (answers.log_probability >= batch(rows, "greedy").log_probability - 1e-9).all()
    assert answers.certified.all() or budget < 100_000
    for row in np.flatnonzero(answers.certified):
        assert answers.log_probability[row] == pytest.approx(leaves(rows, row).max())


@given(chains(), st.integers(1, 6), st.sampled_from([6, 12, 100_000]))
def test_the_best_label_sets_are_the_same_with_and_without_numba(rows, count, budget):
    count, order = min(count, 2**rows.n_labels), np.arange(rows.n_labels)[::-1].copy()
    fast = rank_rows(rows, count, budget, order)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiled, "has_numba", lambda: False)
        slow = rank_rows(rows, count, budget, order)
    assert np.array_equal(fast.predictions, slow.predictions)
    assert np.allclose(fast.log_probability, slow.log_probability, equal_nan=True)
    if budget == 100_000:
        assert fast.log_probability[0] == pytest.approx(np.sort(leaves(rows, 0))[::-1][:count])


@pytest.mark.parametrize("seed", range(4))
def test_long_chains_agree_where_the_first_pass_of_exact_gives_up(seed):
    tree = random_chain(30, 0.95, seed)
    rows = LinearRows(tree.scores[None], tree.weights)
    assert_same(batch(rows, "astar:inf", 3_000), traces(rows, "astar:inf", 3_000))
    answers, best = batch(rows, "exact", 10**7), batch(rows, "astar:inf", 10**7)
    assert answers.explored[0] > 200 + 2 * 30**2
    assert answers.certified[0]
    assert answers.log_probability == pytest.approx(best.log_probability)


@pytest.mark.parametrize("method", ["greedy", "beam:2", "astar:inf", "exact"])
def test_eleven_hundred_labels_at_one_half_do_not_underflow(method):
    answers = batch(LinearRows(np.zeros((1, 1100)), LabelWeights(np.zeros((1100, 1100)))), method)
    assert answers.log_probability[0] == pytest.approx(1100 * math.log(0.5))
    assert not answers.predictions.any()


def test_a_budget_beyond_the_first_allotment_is_granted():
    rows = LinearRows(np.full((2, 18), [[0.001], [9.0]]), LabelWeights(np.zeros((18, 18))))
    answers = batch(rows, "epsilon:0", 10**12)
    assert answers.explored.tolist() == [2**18, 19]


def test_everything_works_where_numba_cannot_be_imported():
    program = """
import sys
sys.modules["numba"] = None
from labeltrace import ProbabilisticChain
chain = ProbabilisticChain().fit([[0], [1], [2], [9]], [[0, 1], [0, 1], [0, 1], [1, 0]])
print(chain.predict([[30]]).tolist(), chain.top_label_sets([[30]], 2)[0].shape)
"""
    path = f"import sys; sys.path[:0] = {sys.path!r}"
    done = subprocess.run(
        [sys.executable, "-c", path + program], capture_output=True, text=True, check=True
    )
    assert done.stdout.strip() == "[[1, 0]] (1, 2, 2)"
