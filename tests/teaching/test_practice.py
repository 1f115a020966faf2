import json
from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from labeltrace import InputError, TableTree, search_intervals
from labeltrace.cli.main import main
from labeltrace.grades.posteriors.editing import with_bar
from labeltrace.teaching.counterexample import find_counterexample
from labeltrace.teaching.practice import interval_goal
from labeltrace.teaching.practice.attempt import HINT, Attempt, attempt_from, new_attempt
from labeltrace.teaching.practice.tree_goals import TREE_GOALS
from labeltrace.teaching.round_numbers import round_posteriors, tenths_tree
from tests.chains.reference import PAPER, Reference, prefixes
from tests.teaching.tied_orders import TiedOrders

METHODS = ["greedy", "beam:2", "epsilon:0.25", "epsilon:0", "astar:1", "astar:inf", "exact"]


def played(attempt, moves):
    for move in moves:
        attempt = attempt.after(move)
    return attempt


@settings(max_examples=30)
@given(st.sampled_from(METHODS), st.integers(1, 999), st.data())
def test_any_tied_way_through_an_exercise_scores_full_marks(method, seed, data):
    start = new_attempt(method, 3, seed)
    order = data.draw(st.sampled_from(sorted(TiedOrders(start.tree).of(method))))
    assert played(start, order).progress.credits == [1] * len(order)
    hinted = played(start, [move for node in order for move in (HINT, node)])
    assert hinted.finished
    assert hinted.progress.credits == [0.5] * len(order)


def test_a_mistake_costs_its_step_and_the_saved_attempt_shows_it():
    start = Attempt(method="astar:inf", seed=1, labels=list("abc"), tree=PAPER)
    attempt = played(start, ["1", "101", "11", "11"])
    assert attempt.moves == ("1", "11")  # a node that is not open, or a double click, is no move
    assert "0.36 × 0.6 = 0.216, but “a, not b”" in attempt.progress.message
    saved = attempt_from(json.loads(played(attempt, ["10", "101"]).to_json("Zoë")))
    assert (saved.name, saved.progress.credits, saved.n_steps) == ("Zoë", [1, 0, 1], 3)
    with pytest.raises(InputError, match="Move 2 of the attempt"):
        attempt_from(json.loads(saved.to_json("")) | {"moves": ["1", "101"]})


def test_the_browser_is_sent_nothing_of_the_moves_to_come():
    exercise = Attempt(method="greedy", seed=1, labels=list("abc"), tree=PAPER).exercise
    scene = json.loads(exercise.scene(["1"], hinted=False))
    (panel,) = scene["panels"]
    assert len(panel["replay"]["frames"]) == 3
    assert not any("cut" in node for node in panel["replay"]["met"])
    assert (scene["verdict"], panel["result"]["code"]) == ("", "")
    board = json.loads(new_attempt("intervals", 3, 1).exercise.scene([], hinted=False))
    (lane,) = board["lanes"]
    assert all(first == last for first, last in lane["intervals"])
    assert (lane["steps"], lane["expected"], board["verdict"], board["notes"]) == ([], "", "", [])


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_interval_exercise_follows_the_search(seed):
    start = new_attempt("intervals", 3, seed)
    *widened, _ = search_intervals(start.posteriors, "greedy").events[1:]
    attempt = played(start, ["stop", *(start.labels[event.label] for event in widened), "stop"])
    assert attempt.finished
    assert attempt.progress.credits == [0] + [1] * len(widened)
    assert "It does not stop yet" in attempt.progress.mistakes[0]


def best_of(reference, order):
    return max(reference.g(node) for node in order if len(node) == reference.m)


GOAL_IS_MET = {
    "greedy": lambda r: best_of(r, r.greedy()) < r.best_below(),
    "beam": lambda r: best_of(r, r.beam(2)) < best_of(r, r.beam(1)),
    "epsilon": lambda r: best_of(r, r.epsilon(0.25)) < r.best_below(),
    "bound": lambda r: len(r.epsilon(0)) - len(r.astar(9)) >= 3,
}


@pytest.mark.parametrize("name", TREE_GOALS)
def test_following_the_hints_meets_a_tree_goal(name):
    goal = TREE_GOALS[name]
    assert not goal.judge(goal.start())[0]
    for tree in (goal.start(), tenths_tree(Random(1), len(goal.levels))):
        left = 99
        while not goal.judge(tree)[0]:
            assert not GOAL_IS_MET[name](Reference(tree.to_dict()))
            plan = goal.plan(tree)
            assert len(plan) < left
            left, (prefix, value) = len(plan), next(iter(plan.items()))
            assert f"node {prefix}1 from {tree.probability(prefix):g} to {value:g}" in goal.hint(
                tree
            )
            tree = TableTree(tree.to_dict() | {prefix: value})
        assert GOAL_IS_MET[name](Reference(tree.to_dict()))


def test_following_the_hints_makes_greedy_intervals_stall():
    assert not interval_goal.judge(interval_goal.START)[0]
    sure = with_bar(with_bar(interval_goal.START, 0, 2, 1), 1, 0, 1)
    for table in (
        interval_goal.START,
        sure,
        *(round_posteriors(Random(n), 2, 5) for n in range(8)),
    ):
        for _ in range(3):
            if not interval_goal.judge(table)[0]:
                table = with_bar(table, *interval_goal.plan(table)[0])
        greedy, exact = (search_intervals(table.rows, m).expected_f for m in ("greedy", "exact"))
        assert greedy < exact - 1e-9


@pytest.mark.parametrize(
    ("method", "n_labels"),
    [("greedy", 2), ("greedy", 7), ("beam:2", 4), ("beam:7", 4), ("epsilon:0.25", 3)],
)
def test_a_counterexample_is_round_and_tie_free_and_the_method_misses(method, n_labels):
    table = find_counterexample(method, n_labels, seed=7).to_dict()
    reference = TiedOrders(table)
    (order,) = reference.of(method)
    assert best_of(reference, order) < reference.best_below()
    assert all(0 < value == round(value, 2) < 1 for value in table.values())
    nodes = prefixes(n_labels + 1)
    assert len({reference.g(node) for node in nodes}) == len(nodes)


def test_the_counterexample_command_is_seeded_and_prints_a_scenario(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(main, arguments).stdout

    found = [run("counterexample", "beam:2", "--seed", seed, "--json") for seed in "778"]
    assert found[0] == found[1] != found[2]
    (tmp_path / "s.json").write_text(found[0], encoding="utf-8")
    results = json.loads(run("trace", str(tmp_path / "s.json"), "--json"))["results"]
    assert [result["optimal"] for result in results] == [False, True]


@pytest.mark.parametrize(
    ("method", "n_labels", "status", "message"),
    [
        ("astar:inf", 4, 2, "it is exact"),
        ("exact", 4, 2, "it is exact"),
        ("greedy", 1, 2, "one label"),
        ("beam:4", 3, 2, "a beam of 4 or more"),
        ("epsilon:0", 4, 2, "above 1/15"),
        ("epsilon:0.14", 3, 2, "above 1/7"),
        ("greedy", 9, 2, "1 to 8 labels"),
        ("epsilon:0.004", 8, 1, "did not on any of"),
    ],
)
def test_where_there_is_no_counterexample_it_says_so(method, n_labels, status, message):
    result = CliRunner().invoke(main, ["counterexample", method, "--n-labels", str(n_labels)])
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_the_threshold_for_epsilon_is_sharp():
    # Six leaves share what the branch 00 leaves over, and 000 just beats each of them.
    table = {"": 0.571, "0": 0.666, "1": 0.5, "00": 0.0, "01": 0.5, "10": 0.5, "11": 0.5}
    reference = Reference(table)
    assert best_of(reference, reference.epsilon(0.1433)) < reference.best_below()
    assert best_of(reference, reference.epsilon(0.1428)) == reference.best_below()
