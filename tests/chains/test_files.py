import contextlib
import io
import json
import math
import random
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from labeltrace import InputError, TableTree, Trace, search
from labeltrace.scenarios.scenario import load_scenario, scenario_json
from labeltrace.scenarios.tree_scenario import TreeScenario, table_scenario
from tests.chains.reference import PAPER, spelled, tables
from tests.chains.test_properties import methods
from tests.chains.test_worked_trees import Constant

FROZEN = Path(__file__).parents[1] / "frozen"


@given(tables, methods, st.sampled_from([2, 100]))
def test_a_trace_survives_strict_json(table, method, max_nodes):
    trace = search(TableTree(table), method, max_nodes=max_nodes)
    json.loads(trace.to_json(), parse_constant=pytest.fail)
    assert Trace.from_json(trace.to_json()) == trace


def test_a_deep_trace_is_saved_in_linear_space(tmp_path):
    trace = search(Constant(1100, 0.5), "greedy")
    trace.save(tmp_path / "trace.json")
    assert (tmp_path / "trace.json").stat().st_size < 600 * 1100
    assert Trace.load(tmp_path / "trace.json").prediction == trace.prediction


def test_the_frozen_trace_of_format_1_opens_whole():
    trace = Trace.load(FROZEN / "tree-trace-1.json")
    assert (trace.method, trace.labels) == ("epsilon:0.4", ("café", "b", "c"))
    assert spelled(trace.explored) == ["", "1", "10", "101"]
    assert (trace.probability, trace.open_bound) == pytest.approx((0.385, 0.315))
    assert (trace.evaluations, trace.certified) == (3, True)
    kinds = " ".join(type(event).__name__ for event in trace.events)
    assert kinds == "Explored Cut Explored Cut Explored Parked Resumed Cut Explored Answered"
    assert trace.nodes[1].log_g == -math.inf


def test_the_frozen_trace_of_format_2_opens_whole():
    trace = Trace.load(FROZEN / "tree-trace-2.json")
    assert (trace.method, trace.wording.prompt, trace.text) == ("sample:4@2", "The", "nice runs")
    assert trace.explored == (
        (),
        ("cat",),
        ("cat", "<end>"),
        ("nice",),
        ("nice", "runs"),
        ("car",),
        ("car", "runs"),
        ("dog",),
        ("dog", "runs"),
    )
    assert trace.probability == pytest.approx(0.3)
    assert [node.n_unmet for node in trace.nodes if node.n_unmet] == [3, 2, 1]
    kinds = {type(event).__name__ for event in trace.events}
    assert kinds == {"Explored", "Revealed", "Drawn", "Answered"}


def test_the_frozen_scenario_of_format_1_opens_whole():
    scenario = load_scenario(FROZEN / "tree-1.json", TreeScenario)
    assert scenario.table == TableTree(PAPER, ["café", "b", "c"])
    assert (scenario.methods, scenario.truth) == (("greedy", "astar:inf"), (1, 0, 1))
    assert (scenario.title, scenario.lesson) == ("Frozen", "Never edit this file.")


def test_a_damaged_trace_gives_our_error_or_a_usable_trace():
    generator, text = random.Random(0), search(TableTree(PAPER), "epsilon:0.25").to_json()
    refused = 0
    for _ in range(600):
        document = json.loads(text)
        entries = document[generator.choice(["nodes", "events"])]
        entry = entries[at := generator.randrange(len(entries))]
        if generator.random() < 0.2:
            del entries[at]
        else:
            entry[generator.choice(list(entry))] = generator.choice([None, -1, 0, 3, 99, "x", []])
        refused += 1
        with contextlib.suppress(InputError):
            trace = Trace.from_json(json.dumps(document))
            refused -= 1
            assert len(trace.prediction) == 3
            assert len(trace.to_networkx()) >= len(trace.explored)
    assert refused > 300


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_scenarios_read_as_editors_save_them(tmp_path, encoding):
    tree = TableTree(PAPER, ["café", "b", "c"])
    text = scenario_json(table_scenario(tree)).replace("\n", "\r\n")
    (tmp_path / "s.json").write_bytes(text.encode(encoding))
    assert load_scenario(tmp_path / "s.json", TreeScenario).table == tree


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ('{"": 0.5}', 'needs a "format" and a "kind"'),
        ('{"format": 2, "kind": "tree"}', "newer labeltrace"),
        ('{"format": "1", "kind": "tree"}', "must be a number"),
        ('{"format": 1, "kind": "tree-trace"}', 'not "tree"'),
        ('{"format": 1, "kind": "tree"}', 'lacks "tree"'),
        ('{"format": 1, "kind": "tree", "tree": {"": NaN}}', "not NaN"),
        ('{"format": 1, "kind": "tree", "tree": {"": 0.5, "": 0.6}}', "more than once"),
        ('{"format": 1, "kind": "tree", "tree": {"": 0,5}}', "with a point"),
        ('{"format": 1, "kind": "tree", "tree": {"": 0.5,}}', "remove the comma"),
        ("{“format”: 1}", "line 1, column 2: use straight double quotes"),
        ('{"format": 1, "kind": "tree", "tree": {"": 0.5}, "truth": [1, 0]}', "has 2 values"),
        ('{"format": 1, "kind": "tree", "tree": {"": 0.5}, "labels": [[3]]}', "labels.0"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(" " * 5_000_001, "limit of 5 MB", id="large"),
    ],
)
def test_a_bad_scenario_is_named(tmp_path, text, message):
    (tmp_path / "s.json").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        load_scenario(tmp_path / "s.json", TreeScenario)


def test_a_trace_as_a_graph():
    graph = search(TableTree(PAPER), "astar:inf").to_networkx()
    assert nx.is_arborescence(graph)
    states = dict(graph.nodes(data="state"))
    assert (states["root"], states["0"], states["101"]) == ("explored", "open", "answer")
    assert nx.shortest_path_length(graph, "root", "101", "weight") == pytest.approx(-math.log(0.24))
    assert graph.edges["1", "10"]["probability"] == pytest.approx(0.4)
    nx.write_graphml(graph, io.BytesIO())
