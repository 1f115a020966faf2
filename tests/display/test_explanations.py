import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labeltrace import TableTree, search
from labeltrace.chains.judging.comparison import Comparison, compare
from labeltrace.chains.judging.ranking import Ranking
from labeltrace.chains.trees.random_trees import random_chain
from labeltrace.display.table import printable_page
from labeltrace.display.trees.figures import cost_figure, label_set_figure
from labeltrace.display.trees.misses import find_miss
from labeltrace.display.trees.numbers import show, show_pair, show_subtraction
from labeltrace.display.trees.searches.catalogue import narrator_of
from labeltrace.display.trees.steps import steps_of
from labeltrace.display.trees.tables import step_table, summary_table
from labeltrace.display.trees.verdict import verdict
from tests.chains.reference import PAPER, Reference, spelled, tables
from tests.chains.test_properties import methods

NAMED = TableTree(PAPER, ["beach", "sunset", "people"])


@pytest.mark.parametrize(
    ("method", "step", "sentence"),
    [
        ("greedy", 2, "for sunset, yes (0.6) is likelier than no (0.4), which is cut"),
        ("beam:2", 3, "keeps the best 2 for sunset (down to 0.32) and cuts 0.24 and 0.08"),
        ("beam:2", 7, "0.36 × 0.6 = 0.216, which is no better, so it answers with an earlier leaf"),
        ("epsilon:0.25", 2, "queues yes (0.36) and cuts no (0.24), which is not above ε = 0.25"),
        ("epsilon:0.25", 4, "neither child (0.216, 0.144) is above ε = 0.25, so it parks"),
        ("epsilon:0.25", 6, "completes the parked “beach, sunset” (0.36) greedily"),
        ("astar:inf", 2, "“beach”: its g × ĥ = 0.6 × 0.6 = 0.36 beats the runner-up (0.224)"),
        ("astar:inf", 4, "no open node can beat it (at most 0.224), so it stops"),
    ],
)
def test_sentences_hold_the_numbers_of_the_step(method, step, sentence):
    trace = search(NAMED, method)
    assert sentence in narrator_of(trace).say(steps_of(trace)[step - 1])


@pytest.mark.parametrize(
    ("method", "step", "lost_to", "cost"),
    [
        ("greedy", 2, "lost to yes (0.36)", "0.24 − 0.216 = 0.024"),
        ("beam:2", 3, "the last node kept in the beam (0.32)", "0.24 − 0.224 = 0.016"),
        ("epsilon:0.25", 2, "not being above ε = 0.25", "0.24 − 0.224 = 0.016"),
    ],
)
def test_why_the_papers_searches_miss(method, step, lost_to, cost):
    comparison = compare(NAMED, [method])
    (trace,) = comparison.traces
    miss = find_miss(comparison, trace, steps_of(trace))
    assert (miss.step, trace.prefix(miss.lost), miss.cost) == (step, (1, 0), cost)
    assert lost_to in miss.explanation


@given(tables, methods, st.sampled_from([2, 100, 100]))
def test_a_miss_is_the_loss_of_the_last_optimal_branch(table, method, max_nodes):
    reference, comparison = Reference(table), compare(TableTree(table), [method], None, max_nodes)
    (trace,), best = comparison.traces, reference.best_below()
    steps = steps_of(trace)
    miss = find_miss(comparison, trace, steps)
    assert (miss is None) == (reference.g(*spelled([trace.prediction])) == best)
    if miss:
        later = [cut.node for step in steps[miss.step :] for cut in step.cuts]
        worth = [reference.best_below(n) for n in spelled(map(trace.prefix, [miss.lost, *later]))]
        assert worth[0] == best
        assert best not in worth[1:]


@given(tables, methods)
def test_the_unresolved_probability_only_shrinks(table, method):
    trace = search(TableTree(table), method)
    left = [math.exp(step.log_unresolved) for step in steps_of(trace)]
    assert all(after <= before + 1e-12 for before, after in zip([1, *left], left, strict=False))
    assert left[-1] == pytest.approx(trace.open_bound)


@given(tables, methods, methods)
def test_traces_part_where_their_explored_nodes_first_differ(table, first, second):
    (parting,) = compare(TableTree(table), [first, second]).partings()
    mine, theirs = parting.first.explored, parting.second.explored
    if parting.step is None:
        assert mine == theirs
    else:
        assert mine[: parting.step - 1] == theirs[: parting.step - 1]
        assert mine[: parting.step] != theirs[: parting.step]


def test_the_summary_judges_the_searches_and_the_verdict_the_model():
    comparison = compare(NAMED, ["greedy", "astar:inf"], truth=(1, 1, 1))
    table = summary_table(comparison)
    judged = [row[table.header.index("Most probable?")] for row in table.rows]
    assert judged == ["no, the best has 0.24", "yes"]
    assert "The model was wrong" in verdict(comparison)


def test_a_miss_for_lack_of_nodes_blames_the_budget():
    comparison = compare(NAMED, ["greedy", "beam:2"], truth=(1, 1, 1), max_nodes=1)
    greedy, beam = (find_miss(comparison, t, steps_of(t)).explanation for t in comparison.traces)
    assert greedy.startswith("Here “beach, not sunset”")
    assert beam.startswith("Out of nodes, it went on greedily")
    assert "Beam of 2 ran out of nodes." in verdict(comparison)


def test_nothing_is_called_optimal_without_a_proof():
    tree = random_chain(40, 1.0, 0)
    traces = tuple(search(tree, method, max_nodes=50) for method in ("greedy", "astar:inf"))
    comparison = Comparison(tree, traces, Ranking(()))
    assert {comparison.is_optimal(trace) for trace in traces} == {None, False}
    assert verdict(comparison).startswith("No search proved")


def test_label_names_stay_text_in_pages_and_charts():
    comparison = compare(TableTree({"": 0.9}, ['<a href="x">y</a>']), ["greedy"])
    page = printable_page("<b>", [step_table(comparison, 9), summary_table(comparison)])
    assert "<a" not in page
    assert "<b>" not in page
    assert label_set_figure(comparison)["layout"]["annotations"][0]["text"].startswith("&lt;a href")


def test_the_charts_show_the_comparison():
    comparison = compare(NAMED, ["greedy", "astar:inf"])
    assert label_set_figure(comparison)["data"][0]["x"][:3] == pytest.approx([0.24, 0.224, 0.216])
    assert [bar["x"] for bar in cost_figure(comparison)["data"]] == [[4, 4], [3, 7]]


def test_numbers_never_hide_what_decides_a_step():
    log = math.log
    assert show_pair(log(0.25001), log(0.25)) == ("0.25001", "0.25")
    assert show_pair(log(0.6) + log(0.4), log(0.8) + log(0.3)) == ("0.24", "0.24")
    assert (show(log(0.9999)), show(0.0), show(-math.inf)) == ("0.9999", "1", "0")
    assert (show(1100 * log(0.5)), show(log(9.9999e-5))) == ("7.36e-332", "1e-4")
    assert show_subtraction(log(0.21262), log(0.20155)) == "0.213 − 0.202 = 0.011"
