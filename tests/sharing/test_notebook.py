import pytest

from labeltrace import InputError, TableTree, Trace, compare, load_tree, search, search_intervals
from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.chains.judging import comparison
from labeltrace.display.trees.losses import loss_table
from tests.chains.reference import PAPER

TREE = TableTree(PAPER, ['"><img src=x>', "b", "c"])


def test_a_trace_alone_plays_but_only_the_tree_shows_that_it_missed():
    trace = Trace.from_json(search(TREE, "greedy").to_json())
    assert trace._repr_html_().startswith("<iframe")
    assert "<img" not in trace._repr_html_()
    assert "unknown" in repr(compare(trace))
    assert "no, the best has 0.24" in repr(compare([trace], tree=TREE))
    assert "no, the best has 0.24" in repr(compare(trace, search(TREE, "astar:inf")))


def test_interval_traces_play_too_unless_they_are_too_large():
    assert search_intervals([[0.4, 0.6]], "point")._repr_html_().startswith("<iframe")
    assert search_intervals([[0.4, 0.6]] * 21)._repr_html_() is None


def test_traces_that_do_not_belong_together_are_refused():
    other, trace = TableTree(PAPER | {"": 0.7}, TREE.labels), search(TREE, "greedy")
    for traces, tree, message in [
        ([trace, search(other, "greedy")], None, "differ at the root"),
        ([trace], other, "not of this tree"),
        ([trace, search_intervals([[1]])], None, "or else"),
        ([], None, "1 to 6"),
    ]:
        with pytest.raises(InputError, match=message):
            compare(traces, tree=tree)


def test_three_losses_want_three_answers_and_each_wins_its_own_score():
    tree = load_tree(SAMPLE_DIR / "trees" / "three_losses.json")
    table = loss_table(comparison.compare(tree, ["exact"]))
    assert [row[1] for row in table.rows] == ["101", "100", "111"]
    exact, wrong, f = ([float(row[at].split()[0]) for row in table.rows] for at in (3, 4, 5))
    assert (exact[0], wrong[1], f[2]) == (max(exact), min(wrong), max(f))
    assert exact[0] == pytest.approx(0.6 * 0.7 * 0.6)
