import contextlib
import csv
import io
import json
import re

import networkx as nx
import pytest
from hypothesis import given, settings

from labeltrace import TableTree, search, search_intervals
from labeltrace.scenarios.examples import example_of
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.sharing.replay_page import replay_page
from labeltrace.sharing.snippets import python_snippet
from labeltrace.sharing.trace_exports import trace_csv, trace_graphml
from tests.chains.reference import PAPER
from tests.sharing.scenarios import NASTY, scenarios


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


@settings(max_examples=30)
@given(scenarios)
def test_the_python_really_runs_and_gives_the_same_search(scenario):
    names, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        exec(python_snippet(scenario), names)
    if isinstance(scenario, TreeScenario):
        tree, method = example_of(scenario).tree, scenario.methods[-1]
        assert names["trace"] == search(tree, method, max_nodes=scenario.max_nodes)
    else:
        assert names["trace"] == scenario.compare().traces[-1]
    assert names["trace"].method in printed.getvalue()


@settings(max_examples=30)
@given(scenarios)
def test_no_label_can_break_out_of_a_saved_replay(scenario):
    page = replay_page(scenario)
    assert page.count("</script>") == 3
    assert "<b>" not in page
    saved = json.loads(re.search(r'id="replay">(.*?)</script>', page)[1])
    assert saved["place"]["step"] == scenario.step
    assert not saved["scene"]["editable"]


def test_a_tree_trace_as_csv_and_graphml():
    trace = search(TableTree(PAPER, [NASTY[1], NASTY[0], NASTY[4]]), "astar:inf")
    rows = rows_of(trace_csv(trace))
    assert [(row["node"], row["g"], row["priority"]) for row in rows] == [
        ("root", "1.0", "1.0"),
        ("1", "0.6", "0.36"),
        ("10", "0.24", "0.24"),
        ("101", "0.24", "0.24"),
    ]
    assert rows[1]["label"] == "'=1+1"
    content = trace_graphml(trace)
    graph = nx.read_graphml(io.BytesIO(content))
    assert nx.shortest_path(graph, "root", "101") == ["root", "1", "10", "101"]
    assert graph.edges["1", "10"]["label"] == NASTY[0]
    assert graph.nodes["100"]["g"] == 0
    assert b"inf<" not in content.replace(b"astar:inf", b"")


def test_an_interval_trace_as_csv_and_graphml():
    trace = search_intervals([[0.4, 0.1, 0.4, 0.05, 0.05]], "exact", labels=["@x"])
    rows = rows_of(trace_csv(trace, "12345"))
    assert [row["intervals"] for row in rows] == ["'@x: 1", "'@x: 1–3", "'@x: 1–3"]
    graph = nx.read_graphml(io.BytesIO(trace_graphml(trace, "12345")))
    assert list(graph.edges) == [("1", "2"), ("2", "3")]
    assert graph.nodes["3"]["expected_f"] == pytest.approx(0.45)
