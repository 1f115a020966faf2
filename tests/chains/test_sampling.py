from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labeltrace import InputError, TableTree, Trace, search
from labeltrace.chains.judging.comparison import compare
from labeltrace.chains.searches.sampling import recount
from labeltrace.display.trees.scene import SceneOptions, scene_json
from tests.chains.reference import PAPER, Reference, spelled, strings, tables


def test_single_draws_follow_the_trees_probabilities():
    tree, reference = TableTree(PAPER), Reference(PAPER)
    drawn = Counter(spelled(search(tree, f"sample:1@{seed}").prediction for seed in range(3_000)))
    for leaf in strings(3):
        assert drawn[leaf] / 3_000 == pytest.approx(float(reference.g(leaf)), abs=0.025)
    assert drawn["100"] == 0


@given(tables, st.integers(1, 30), st.sampled_from(["", ":frequent"]), st.sampled_from([3, 1000]))
def test_sampling_counts_distinct_nodes_and_proves_only_what_is_true(table, draws, option, budget):
    tree, reference, method = TableTree(table), Reference(table), f"sample:{draws}@5{option}"
    trace = search(tree, method, max_nodes=budget)
    nodes = spelled(trace.explored)
    assert len(set(nodes)) == trace.n_explored
    if not option:
        best = max(reference.g(node) for node in nodes if len(node) == reference.m)
        assert trace.probability == pytest.approx(float(best))
    assert not trace.certified or trace.probability == pytest.approx(float(reference.best_below()))
    assert Trace.from_json(trace.to_json()) == trace
    assert "Sample of" in scene_json(compare(tree, [method], max_nodes=budget), SceneOptions())


def test_the_most_frequent_leaf_need_not_be_the_most_probable_one_drawn():
    tree = TableTree(PAPER)
    pairs = [
        [search(tree, f"sample:9@{seed}{option}") for option in ("", ":frequent")]
        for seed in range(20)
    ]
    assert all(best.explored == frequent.explored for best, frequent in pairs)
    assert any(frequent.probability < best.probability for best, frequent in pairs)
    assert search(tree, "sample:50000:frequent").prediction == (1, 0, 1)


@pytest.mark.parametrize("method", ["sample:0", "sample:1e9", "sample:5@x", "sample:5:often"])
def test_bad_sampling_is_refused(method):
    with pytest.raises(InputError, match="whole number from 1 to 100,000"):
        search(TableTree(PAPER), method)


def test_the_story_counts_the_draws():
    trace = search(TableTree(PAPER), "sample:9@3:frequent")
    first, ends = recount(trace.events, 9, 3, is_yes_no=True)
    assert (ends.total(), set(first)) == (9, {e.node.id for e in trace.events[1:]})
    assert ends[trace.events[-1].node.id] == max(ends.values())
