"""A student's own search or heuristic, and their mistakes."""

import json
import math
from dataclasses import replace
from itertools import product
from random import Random

import numpy as np
import pytest

from labeltrace import (
    InputError,
    ProbabilisticChain,
    TableTree,
    Trace,
    check_heuristic,
    compare,
    load_dataset,
    search,
)
from labeltrace.chains.trees.random_trees import random_chain
from labeltrace.scenarios.own_search import OwnSearch
from labeltrace.teaching.counterexample import find_counterexample
from labeltrace.teaching.round_numbers import has_missed, leaf_probabilities, tenths_tree
from tests.chains.reference import PAPER

TREE = TableTree(PAPER)
TREES = [tenths_tree(Random(seed), 4) for seed in range(30)]


def greedy(tree):
    prefix = ()
    while len(prefix) < tree.n_labels:
        prefix += (int(tree.probability(prefix) > 0.5),)
    return prefix


def next_edge(tree, prefix):
    return max(tree.probability(prefix), 1 - tree.probability(prefix))


def ask_everything(tree):
    for prefix in product((0, 1), repeat=tree.n_labels - 1):
        tree.probability(prefix)
    return (0,) * tree.n_labels


def costs(trace):
    return trace.explored, trace.evaluations, trace.certified, trace.budget_reached


def test_a_hand_written_greedy_is_greedy():
    for tree in [*TREES, random_chain(40, 0.2, 1)]:
        mine = search(tree, greedy, name="Mine")
        assert costs(mine) == costs(search(tree, "greedy"))
        assert Trace.from_json(mine.to_json()) == mine


def test_a_question_explores_the_ancestors_that_it_skipped_and_only_once():
    def jump(tree):
        assert tree.probability("10") == tree.probability([1, 0]) == 1
        assert tree.probability(()) == 0.6
        return np.array([0, 1, 1])

    trace = search(TREE, jump)
    assert trace.explored == ((), (1,), (1, 0), (0,), (0, 1), (0, 1, 1))
    assert (trace.method, trace.evaluations, trace.certified) == ("own:jump", 5, False)
    assert "was passed over" in compare(trace, tree=TREE)._repr_html_()


def test_a_heuristic_orders_the_search_as_ours_does_and_proves_nothing():
    for tree in TREES:
        mine, ours = search(tree, "astar", heuristic=next_edge), search(tree, "astar:1")
        assert (mine.explored, mine.evaluations) == (ours.explored, ours.evaluations)
        blind = search(tree, "astar", heuristic=lambda prefix: 1.0)
        assert costs(blind) == costs(search(tree, "astar:0"))
        wrong = search(tree, "astar", heuristic=lambda prefix: 0.01)
        assert not (wrong.certified and has_missed(tree, wrong))
        assert Trace.from_json(wrong.to_json()).certified == wrong.certified
    gloomy = search(TREE, "astar", heuristic=lambda prefix: 0.01)
    assert "No search proved its answer" in compare(gloomy)._repr_html_()


def test_no_file_and_no_trace_built_by_hand_can_claim_a_proof():
    missed = search(TREE, "greedy")
    boast = replace(missed.events[-1], log_open_bound=-math.inf)
    assert not Trace("mine", missed.labels, (*missed.events[:-1], boast)).certified
    document = json.loads(missed.to_json())
    document["events"][-1]["log_open_bound"] = None
    for node in document["nodes"][1:]:
        node["log_h"] = -9.0 if node["value"] == 0 else 0.0
    assert not Trace.from_json(json.dumps(document)).certified
    forged = Trace.from_json(json.dumps(document | {"method": "astar:inf"}))
    assert not forged.certified
    assert "No search proved its answer" in compare(forged)._repr_html_()
    assert "certified&quot;:true" not in compare(forged)._repr_html_().replace(" ", "")
    with pytest.raises(InputError, match="that this tree does not give"):
        compare(forged, tree=TREE)
    document["nodes"][1]["log_g"] = -9.0
    with pytest.raises(InputError, match="do not add up"):
        Trace.from_json(json.dumps(document))


@pytest.mark.parametrize("method", ["astar:inf", "astar:1", "astar:2*0.5", "counting:2", "exact"])
def test_a_loaded_trace_proves_by_g_alone_until_its_tree_confirms_its_bounds(method):
    for tree in [*TREES, random_chain(12, 0.2, 1)]:
        trace = search(tree, method)
        loaded = Trace.from_json(trace.to_json())
        left = [node.g for node in trace.nodes if trace.prefix(node) not in trace.explored]
        assert loaded.open_bound >= max(left) * (1 - 1e-9)
        assert compare(loaded, tree=tree)._repr_html_() == compare(trace, tree=tree)._repr_html_()


def endless(tree):
    while True:
        try:
            tree.probability(())
        except Exception:
            continue


def faulty(tree):
    return [tree.probability(())][1]


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda prefix: 0.5, r"have it take \(tree, prefix\)"),
        (lambda: 1, "Your search failed"),
        (lambda tree: tree.depth, "A tree has n_labels"),
        (lambda tree: None, "returned nothing"),
        (lambda tree: (1, 0), r"returned 2 values, \(1, 0\).* 3 labels"),
        (lambda tree: (1, math.nan, 0), "It must return a leaf"),
        (lambda tree: (0.24, (1, 0, 1)), "It must return a leaf"),
        (lambda tree: tree.probability((1, 0, 1)), "failed at line .* No label follows"),
        (endless, "2,000 questions, but about only 1 node"),
        (
            faulty,
            rf"line {faulty.__code__.co_firstlineno + 1} of test_own.*`return .*IndexError",
        ),
        (lambda tree, prefix: math.nan, 'asked about prefix "0", returned NaN'),
        (lambda tree, prefix: -0.5, "not its logarithm"),
        (lambda tree, prefix: None, "returned nothing"),
        (lambda tree, prefix: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_mistake_is_named(function, message):
    with pytest.raises(InputError, match=message):
        search(TREE, function, max_nodes=2000)


def test_the_check_agrees_with_brute_force():
    for tree in TREES:
        leaves, expected = leaf_probabilities(tree), {}
        for prefix in (each for depth in (1, 2, 3) for each in product((0, 1), repeat=depth)):
            below = {leaf: p for leaf, p in leaves.items() if leaf[: len(prefix)] == prefix}
            if (truth := max(below.values()) / sum(below.values())) > 0.55:
                expected[prefix] = truth
        check = check_heuristic(tree, lambda prefix: 0.55)
        assert {each.prefix: each.truth for each in check.violations} == pytest.approx(expected)
        for prefix, _, truth in check.violations:
            g = sum(p for leaf, p in leaves.items() if leaf[: len(prefix)] == prefix)
            assert leaves[check.paths[prefix]] == pytest.approx(g * truth)
        sound = check_heuristic(tree, next_edge)
        assert (check.admissible, sound.admissible) == (False, True)
        assert 1 - 1e-9 <= sound.looseness_of_paper <= sound.looseness


def test_on_a_large_tree_the_check_says_that_it_only_sampled():
    tree = random_chain(16, 0.2, 0)
    check = check_heuristic(tree, next_edge)
    assert (check.admissible, "too large to check" in repr(check)) == (None, True)
    assert check_heuristic(tree, lambda prefix: 0.1).admissible is False


def test_the_finder_and_the_estimator_take_a_function():
    tree = find_counterexample(greedy, 3, 0)
    assert has_missed(tree, search(tree, "greedy"))
    data = load_dataset("emotions")
    chain, rows = ProbabilisticChain(method=greedy).fit(data.X, data.Y), data.X[:40]
    assert (chain.predict(rows) == chain.search_all(rows, "greedy").predictions).all()
    assert (
        chain.set_params(method=next_edge).predict(rows)
        == chain.search_all(rows, "exact").predictions
    ).all()


@pytest.mark.parametrize("function", [greedy, ask_everything, next_edge])
@pytest.mark.parametrize("budget", [3, 1000])
def test_a_scenario_keeps_a_search_without_its_code(function, budget):
    for tree in TREES[:10]:
        trace = search(tree, function, max_nodes=budget)
        kept = OwnSearch.model_validate_json(OwnSearch.of(trace).model_dump_json())
        assert costs(kept.trace_on(tree)) == costs(trace)
