import math
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from labeltrace import TableTree, search
from labeltrace.chains.judging.ranking import rank_label_sets
from tests.chains.reference import Reference, prefixes, spelled, strings, tables

EXACT = ["exhaustive", "exact", "epsilon:0", "astar:0", "astar:1", "astar:2", "astar:inf"]
methods = st.sampled_from([*EXACT, "greedy", "beam:2", "beam:3", "epsilon:0.1", "epsilon:0.25"])


def explored(table, method):
    return spelled(search(TableTree(table), method).explored)


@given(tables, st.integers(1, 5), st.sampled_from([0, 0.06, 0.12, 0.125, 0.24, 0.25, 0.5, 1]))
def test_every_step_matches_exact_arithmetic(table, number, epsilon):
    reference = Reference(table)
    assert explored(table, "greedy") == reference.greedy()
    assert explored(table, f"beam:{number}") == reference.beam(number)
    assert explored(table, f"epsilon:{epsilon}") == reference.epsilon(epsilon)
    assert explored(table, f"astar:{number - 1}") == reference.astar(number - 1)


@given(tables)
def test_methods_that_are_the_same_search(table):
    assert explored(table, "greedy") == explored(table, "beam:1") == explored(table, "epsilon:0.5")
    assert explored(table, "epsilon:0") == explored(table, "astar:0")
    tree = TableTree(table)
    everything = search(tree, "exhaustive")
    assert everything.n_explored == 2 ** (tree.n_labels + 1) - 1
    assert search(tree, f"beam:{2**tree.n_labels}").prediction == everything.prediction


@given(tables)
def test_exact_searches_match_brute_force_and_the_shortest_path(table):
    reference = Reference(table)
    graph = nx.DiGraph([(leaf, "end", {"weight": 0}) for leaf in strings(reference.m)])
    for node in prefixes(reference.m + 1)[1:]:
        if reference.edge(node):
            graph.add_edge(node[:-1], node, weight=-math.log(reference.edge(node)))
    shortest = nx.shortest_path_length(graph, "", "end", weight="weight")
    for method in EXACT:
        trace = search(TableTree(table), method)
        assert reference.g(*spelled([trace.prediction])) == reference.best_below()
        assert trace.log_probability == pytest.approx(-shortest)
        assert trace.certified


@given(tables)
def test_the_bound_is_optimistic_and_tightens_with_depth(table):
    reference, seen = Reference(table), {}
    for depth in range(reference.m + 1):
        trace = search(TableTree(table), f"astar:{depth}")
        for node in trace.nodes[1:]:
            (name,) = spelled([trace.prefix(node)])
            assert node.h == pytest.approx(float(reference.h(name, depth)))
            assert node.priority >= reference.best_below(name) - 1e-12
            assert node.h <= seen.get(name, 1) + 1e-12
            seen[name] = node.h


@given(tables)
def test_epsilon_loses_no_more_than_its_guarantee(table):
    reference = Reference(table)
    for k in range(1, reference.m + 1):
        (answer,) = spelled([search(TableTree(table), f"epsilon:{2**-k}").prediction])
        lost = reference.best_below() - reference.g(answer)
        assert lost <= Fraction(1, 2**k) - Fraction(1, 2**reference.m)


@pytest.mark.parametrize("seed", range(25))
def test_without_ties_a_deeper_bound_never_explores_more(seed):
    generator = np.random.default_rng(seed)
    tree = TableTree({prefix: generator.uniform(0.2, 0.8) for prefix in prefixes(7)})
    counts = [search(tree, f"astar:{depth}").n_explored for depth in range(8)]
    assert counts == sorted(counts, reverse=True)


@given(tables, methods, st.sampled_from([1, 2, 3, 5, 8, 100_000]))
def test_the_certificate_follows_from_the_branches_left(table, method, max_nodes):
    reference, trace = Reference(table), search(TableTree(table), method, max_nodes=max_nodes)
    taken = spelled(trace.explored)
    left = {node + v for node in taken if len(node) < reference.m for v in "01"} - set(taken)
    depth = {"exact": 9, "astar:inf": 9, "astar:1": 1, "astar:2": 2}.get(method, 0)
    bound = max((reference.g(node) * reference.h(node, depth) for node in left), default=0)
    answer = reference.g(*spelled([trace.prediction]))
    assert len(set(taken)) == len(taken) <= max_nodes + reference.m
    assert answer == max(reference.g(node) for node in taken if len(node) == reference.m)
    assert trace.open_bound == pytest.approx(float(bound))
    assert trace.certified == (answer >= bound)
    assert answer == reference.best_below() or not trace.certified


@given(tables, st.integers(0, 3))
def test_evaluations_count_each_prefix_once(table, depth):
    asked = []

    class Spy(TableTree):
        def probability(self, prefix):
            asked.append(prefix)
            return super().probability(prefix)

    trace = search(Spy(table), f"astar:{depth}")
    assert trace.evaluations == len(asked) == len(set(asked))


@given(tables)
def test_label_sets_are_ranked_as_by_brute_force(table):
    reference, ranking = Reference(table), rank_label_sets(TableTree(table), 3)
    leaves = {leaf: reference.g(leaf) for leaf in strings(reference.m)}
    ranked = [leaves[name] for name in spelled(values for values, _ in ranking.label_sets)]
    assert ranked[:3] == sorted(leaves.values(), reverse=True)[:3]
    optima = {leaf for leaf, value in leaves.items() if value == ranked[0]}
    assert set(spelled(values for values, _ in ranking.optima)) == optima


def test_a_spent_budget_completes_the_best_open_node():
    table = dict.fromkeys(prefixes(5), 0.55)
    trace = search(TableTree(table), "astar:0", max_nodes=3)
    assert spelled(trace.explored) == ["", "1", "0", "11", "111", "1111", "11111"]
    assert (trace.budget_reached, trace.certified) == (True, False)
    assert trace.open_bound == pytest.approx(0.55 * 0.45)
