import math

import numpy as np
import pytest
from scipy.special import expit

from labeltrace import Explored, TableTree, search
from labeltrace.chains.batch.survey import survey_rows
from labeltrace.chains.trees.linear import LabelWeights, LinearTree
from labeltrace.chains.trees.random_trees import random_chain, random_table
from labeltrace.chains.trees.rows import LinearRows
from tests.chains.reference import Reference, prefixes, spelled

NAMES = list("abcdef")


def chain_and_its_table(seed):
    generator = np.random.default_rng(seed)
    scores, effect = generator.normal(size=6), generator.normal(size=(6, 6))
    table = {
        p: expit(scores[len(p)] + sum(effect[j, len(p)] for j, v in enumerate(p) if v == "1"))
        for p in prefixes(6)
    }
    return LinearTree(scores, LabelWeights(effect), NAMES), TableTree(table)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("method", ["astar:1", "astar:2", "astar:4", "astar:inf", "exact"])
def test_both_routes_to_the_bound_agree(seed, method):
    closed_form, enumerated = (search(tree, method) for tree in chain_and_its_table(seed))
    assert closed_form.explored == enumerated.explored
    for field in ("log_g", "log_h"):
        expected = [getattr(node, field) for node in enumerated.nodes]
        assert [getattr(node, field) for node in closed_form.nodes] == pytest.approx(expected)


@pytest.mark.parametrize("depth", [1, 2, 6])
def test_each_factor_of_the_linear_bound_is_one_evaluation(depth):
    trace = search(chain_and_its_table(0)[0], f"astar:{depth}")
    assert trace.evaluations == 1 + sum(min(depth, 6 - node.depth) for node in trace.nodes[1:])
    counts = [event.evaluations for event in trace.events if isinstance(event, Explored)]
    assert counts[0] == 1 + 2 * min(depth, 5)


def test_extreme_scores_stay_finite():
    tree = LinearTree(np.array([1000.0, -1000.0]), LabelWeights(np.zeros((2, 2))), ["a", "b"])
    trace = search(tree, "beam:4")
    assert (trace.prediction, trace.probability) == ((1, 0), 1.0)
    assert min(node.log_g for node in trace.nodes) == -2000


def test_astar_goes_straight_down_1100_coin_tosses():
    labels = [f"y{number}" for number in range(1100)]
    trace = search(
        LinearTree(np.zeros(1100), LabelWeights(np.zeros((1100, 1100))), labels), "astar:inf"
    )
    assert (trace.n_explored, trace.certified) == (1101, True)
    assert trace.log_probability == pytest.approx(1100 * math.log(0.5))


def test_the_survey_agrees_with_the_traced_searches():
    generator = np.random.default_rng(0)
    scores, weights = generator.normal(size=(60, 6)), LabelWeights(generator.normal(size=(6, 6)))
    survey = survey_rows(LinearRows(scores, weights))
    assert 0 < survey.greedy_missed.sum() < 60
    for row, row_scores in enumerate(scores):
        tree = LinearTree(row_scores, weights, NAMES)
        greedy, exact = search(tree, "greedy"), search(tree, "epsilon:0")
        assert tuple(survey.greedy[row]) == greedy.prediction
        assert tuple(survey.exact[row]) == exact.prediction
        assert survey.greedy_missed[row] == (greedy.prediction != exact.prediction)
        assert survey.difficulty[row] == exact.n_explored - 1


def test_random_trees_are_seeded_and_as_uncertain_as_asked():
    def doubt(uncertainty):
        table = random_table(tuple(NAMES), uncertainty, 1).to_dict()
        return np.mean([min(value, 1 - value) for value in table.values()])

    assert doubt(0) == 0 < doubt(0.3) < doubt(0.7) < doubt(1) == 0.5
    assert random_table(("a", "b"), 0.5, 1) == random_table(("a", "b"), 0.5, 1)
    assert random_table(("a", "b"), 0.5, 1) != random_table(("a", "b"), 0.5, 2)


def test_a_random_chain_is_solved_as_by_brute_force():
    tree = random_chain(7, 0.9, 3)
    reference = Reference({prefix: tree.probability(prefix) for prefix in prefixes(7)})
    (answer,) = spelled([search(tree, "astar:inf").prediction])
    assert reference.g(answer) == reference.best_below()
