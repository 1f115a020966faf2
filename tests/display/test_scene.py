import json
import math
from itertools import compress, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labeltrace import TableTree, search
from labeltrace.chains.judging.comparison import compare
from labeltrace.chains.trees.random_trees import random_chain
from labeltrace.data.samples.digits import digit_shown
from labeltrace.display.trees.scene import SceneOptions, scene_json
from labeltrace.scenarios.examples import example_of
from labeltrace.scenarios.scenario import load_scenario
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.sharing.fixed_scenes import fixed_scene
from tests.chains.reference import PAPER, tables
from tests.chains.test_linear import chain_and_its_table
from tests.chains.test_properties import methods
from tests.test_cli import FROZEN


def scene_of(tree, methods, max_nodes=100_000, **options):
    text = scene_json(compare(tree, methods, None, max_nodes), SceneOptions(**options))
    return json.loads(text, parse_constant=pytest.fail)


def code_of(nodes, index):
    return code_of(nodes, nodes[index]["parent"]) + str(nodes[index]["value"]) if index else ""


@given(tables, st.lists(methods, min_size=1, max_size=3), st.sampled_from([2, 4, 100]))
def test_any_searches_make_a_scene_whose_nodes_never_overlap(table, chosen, max_nodes):
    scene = scene_of(TableTree(table), chosen, max_nodes)
    nodes = scene["nodes"]
    for depth in range(len(scene["labels"]) + 1):
        level = [(code_of(nodes, i), n["row"]) for i, n in enumerate(nodes) if n["depth"] == depth]
        rows = [row for _, row in sorted(level, reverse=True)]
        assert all(below - above >= 1 for above, below in pairwise(rows))
    assert min(node["row"] for node in nodes) == 0
    for panel in scene["panels"]:
        assert len(panel["replay"]["frames"]) == panel["result"]["explored"] + 1


@pytest.mark.parametrize("route", [0, 1], ids=["closed form", "enumeration"])
def test_each_factor_names_the_edge_that_supplied_it(route):
    tree = chain_and_its_table(3)[route]
    scene = scene_of(tree, ["astar:2", "astar:inf"])
    for panel in scene["panels"]:
        for met in (met for met in panel["replay"]["met"] if "h" in met):
            start = code_of(scene["nodes"], met["node"])
            factors = scene["nodes"][met["node"]]["factors"][: panel["replay"]["lookAhead"]]
            assert math.prod(float(f) for f, _ in factors) == pytest.approx(float(met["h"]), 1e-2)
            for level, (factor, index) in enumerate(factors, start=1):
                path = start + scene["routes"][index][len(start) :]
                yes = tree.probability(path[:-1])
                assert len(path) == len(start) + level
                assert float(factor) == pytest.approx(yes if path[-1] == "1" else 1 - yes, abs=5e-4)


def test_only_what_some_panel_touched_is_drawn():
    assert len(scene_of(TableTree(PAPER), ["greedy"])["nodes"]) == 15
    assert len(scene_of(random_chain(50, 0.1, 1), ["astar:inf"])["nodes"]) < 400
    assert len(scene_of(random_chain(7, 0.1, 1), ["greedy"], unfolded=True)["nodes"]) == 255


def test_a_trace_too_long_to_draw_keeps_its_result_and_a_refusal_its_place():
    scene = scene_of(random_chain(12, 0.3, 0), ["exhaustive", "beam:0", "greedy"])
    long, refused, drawn = scene["panels"]
    assert long["notice"].startswith("Too long to draw: this search met 8,191 nodes")
    assert (long["result"]["judgement"], "replay" in long) == ("most probable", False)
    assert "beam:0" in refused["notice"]
    assert len(drawn["replay"]["frames"]) == 14


def test_a_waterfall_adds_up_to_each_edge():
    scenario = TreeScenario(sample={"name": "emotions", "row": 5}, methods=["exhaustive"])
    scene = json.loads(fixed_scene(scenario))
    workings = scene["workings"]
    for index, node in enumerate(scene["nodes"][1:], start=1):
        *earlier, value = map(int, code_of(scene["nodes"], index))
        label = len(earlier)
        added = sum(on * each for on, each in zip(earlier, workings["effects"][label], strict=True))
        yes = 1 / (1 + math.exp(-workings["scores"][label] - added))
        assert float(node["edge"]) == pytest.approx(yes if value else 1 - yes, rel=1e-2)


@pytest.mark.parametrize(
    ("digit", "strokes"),
    [
        (1, [[(50, 15), (50, 85)]]),
        (4, [[(40, 15), (26, 58), (76, 58)], [(62, 25), (60, 85)]]),
        (7, [[(5, 5), (25, 5), (12, 35)], [(10, 20), (26, 20)]]),
    ],
)
def test_a_drawn_digit_is_read_wherever_it_stands(digit, strokes):
    example = example_of(TreeScenario(sample={"name": "digits", "row": 1, "drawn": strokes}))
    answer = search(example.tree, "exact").prediction
    assert digit_shown(list(compress(example.tree.labels, answer))) == digit


def test_the_frozen_drawing_opens_whole():
    scenario = load_scenario(FROZEN / "tree-drawn-1.json", TreeScenario)
    scene = json.loads(fixed_scene(scenario))
    assert (scenario.all_numbers, scenario.one_tree, scene["showEvaluations"]) == (True,) * 3
    assert scene["handwriting"]["strokes"] == [[[26, 16], [74, 16], [44, 85]]]
    assert [panel["title"] for panel in scene["panels"]] == ["Greedy", "Each label alone"]
