"""The counting bound and the hard pass of `exact`, against brute force."""

import json
import math
from itertools import product

import numpy as np
import pytest

from labeltrace import InputError, TableTree, search
from labeltrace.chains.batch.many_rows import search_rows
from labeltrace.chains.judging.comparison import compare
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.trees import counting_tables
from labeltrace.chains.trees.linear import LabelWeights, LinearTree
from labeltrace.chains.trees.rows import LinearRows
from labeltrace.display.trees.scene import SceneOptions, scene_json
from tests.display.test_scene import code_of


def chain(seed, n_labels, spread=1.0):
    random = np.random.default_rng(seed)
    weights = LabelWeights(random.normal(0, spread, (n_labels, n_labels)))
    return LinearTree(random.normal(-0.7, 1, n_labels), weights, map(str, range(n_labels)))


def every_leaf(tree):
    values = np.array(list(product((0, 1), repeat=tree.n_labels)))
    scores = tree.scores + values @ tree.weights.effect
    return values, -np.logaddexp(0, np.where(values, -scores, scores)).sum(axis=1)


def bounds(tree, method):
    trace = search(tree, method)
    return {trace.prefix(node): node.log_priority for node in trace.nodes[1:]}


def batch(tree, method, budget=100_000):
    rows = LinearRows(tree.scores[None], tree.weights)
    return search_rows(rows, parse_method(method), budget, np.arange(tree.n_labels))


def test_the_worked_example():
    effect = np.full((5, 5), -1.0)
    effect[0], effect[1:, 4] = 0, 1
    tree = LinearTree(np.array([0, -1, -1, -1, -0.5]), LabelWeights(effect), [*"abcde"])
    assert search(tree, "astar:inf").nodes[1].h == pytest.approx(0.5668, abs=1e-4)
    assert search(tree, "counting:2").nodes[1].h == pytest.approx(0.2432, abs=1e-4)


@pytest.mark.parametrize("seed", range(25))
def test_it_is_admissible_and_tightens_from_the_papers_bound(seed):
    tree = chain(seed, 2 + seed % 7, spread=(0.3, 1, 4)[seed % 3])
    values, log_leaves = every_leaf(tree)
    looser = bounds(tree, "astar:inf")
    assert bounds(tree, "counting:0") == looser
    for method in ("counting:1", "counting:2", "counting:4", "counting:32"):
        found = bounds(tree, method)
        for prefix, bound in found.items():
            best = log_leaves[(values[:, : len(prefix)] == prefix).all(axis=1)].max()
            assert best - 1e-9 <= bound <= looser.get(prefix, 0) + 1e-9
        assert search(tree, method).log_probability == pytest.approx(log_leaves.max())
        looser = found


@pytest.mark.parametrize("seed", range(8))
def test_the_closed_form_is_what_enumeration_gives(seed):
    tree, method = chain(seed, 6), f"counting:{1 + seed % 4}"
    prefixes = (prefix for depth in range(6) for prefix in product((0, 1), repeat=depth))
    table = TableTree({prefix: tree.probability(prefix) for prefix in prefixes})
    assert bounds(table, method) == pytest.approx(bounds(tree, method))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("budget", [5, 100_000])
def test_the_kernel_agrees_with_the_trace(seed, budget):
    tree, method = chain(seed, 12, spread=(0.3, 1, 200)[seed % 3]), f"counting:{seed % 5}"
    tree.scores[3] *= 1e4 if seed % 4 == 0 else 1
    trace, answers = search(tree, method, max_nodes=budget), batch(tree, method, budget)
    assert answers.log_probability[0] == pytest.approx(trace.log_probability)
    assert (answers.explored[0], answers.evaluations[0], answers.certified[0]) == (
        trace.n_explored,
        trace.evaluations,
        trace.certified,
    )


@pytest.mark.parametrize("spread", [0.05, 0.2, 0.6, 2, 100])
def test_the_hard_pass_finds_the_best_of_all_label_sets(spread):
    for seed in range(20):
        tree = chain(seed, 14, spread)
        tree.scores[seed % 14] = (-1e3, 1e3)[seed % 2]  # too large for the first pass
        answers, (values, log_leaves) = batch(tree, "exact"), every_leaf(tree)
        assert answers.certified[0]
        assert answers.log_probability[0] == pytest.approx(log_leaves.max(), abs=1e-8)
        assert answers.predictions[0].tolist() == values[log_leaves.argmax()].tolist()


def test_exact_proves_a_noisy_chain_on_which_the_papers_bound_gives_up():
    tree = chain(0, 70, spread=0.14)
    tree.scores -= 0.5
    assert not batch(tree, "astar:inf").certified[0]
    assert batch(tree, "exact").certified[0]


def test_past_the_memory_limit_it_counts_less_far(monkeypatch):
    monkeypatch.setattr(counting_tables, "_MOST_BYTES", 3 * 16 * 36)
    assert bounds(chain(1, 8), "counting:8") == bounds(chain(1, 8), "counting:2")


@pytest.mark.parametrize("count", [1, 3])
def test_each_factor_is_the_edge_that_it_points_at(count):
    tree = chain(4, 7)
    scene = json.loads(
        scene_json(compare(tree, ["astar:inf", f"counting:{count}"]), SceneOptions())
    )
    for met in scene["panels"][1]["replay"]["met"]:
        start, factors = code_of(scene["nodes"], met["node"]), met.get("factors", [])
        product_ = math.prod(float(factor) for factor, _ in factors)
        assert product_ == pytest.approx(float(met.get("h", 1)), rel=2e-2)
        for factor, index in factors:
            path = start + scene["routes"][index][len(start) :]
            yes = tree.probability(path[:-1])
            assert float(factor) == pytest.approx(yes if path[-1] == "1" else 1 - yes, rel=1e-2)


@pytest.mark.parametrize("setting", ["-1", "1.5", "33", "inf"])
def test_a_bad_count_is_named(setting):
    with pytest.raises(InputError, match="from 0 to 32"):
        parse_method(f"counting:{setting}")
