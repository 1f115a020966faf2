"""Diagnoses of wrong answers, and sheets on which the mistakes can be told apart."""

import json
from random import Random

import pytest

from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.teaching.homework.hand_ins import HandIn
from labeltrace.teaching.homework.key import Key, Sheet, read_key
from labeltrace.teaching.homework.order_question import NodeOrder
from labeltrace.teaching.homework.roster import Student, read_roster
from labeltrace.teaching.homework.setting import set_worksheets, with_latecomers
from labeltrace.teaching.practice.attempt import Attempt
from tests.chains.reference import PAPER, prefixes
from tests.teaching.homework_tools import FROZEN, mark_all, run, solved
from tests.teaching.tied_orders import TiedOrders
from tests.teaching.wrong_rules import labels_alone, stops_in_valley, wrong_orders

STUDENTS = [Student(f"Student {at}", f"s{1000 + at}") for at in range(10)]


@pytest.fixture(scope="module")
def key():
    return set_worksheets(STUDENTS, "seed")


@pytest.mark.parametrize("method", ["beam:2", "epsilon:0.2", "astar:1", "astar:inf", "exact"])
def test_a_diagnosis_is_the_only_wrong_rule_that_gives_the_order_under_some_ties(method):
    rng, named = Random(method), set()
    for _ in range(40):
        table = {fork: rng.randint(0, 10) / 10 for fork in prefixes(rng.choice([3, 3, 4]))}
        question = NodeOrder(TreeScenario(tree=table), method)
        right, wrong = TiedOrders(table).of(method), wrong_orders(table, method)
        for order in (each for orders in wrong.values() for each in sorted(orders)[:4]):
            fitting = [mistake for mistake, orders in wrong.items() if order in orders]
            expected = fitting[0] if len(fitting) == 1 and order not in right else None
            assert question.mark(", ".join(order)).diagnosis == expected, (table, order)
            named.add(expected)
    assert named - {None}


def test_an_order_that_only_starts_like_a_mistake_has_no_diagnosis():
    question = NodeOrder(TreeScenario(tree=PAPER), "astar:inf")
    assert question.mark("1, 0, 11, 01, 10, 101").diagnosis == "no-heuristic"
    assert question.mark("1, 0, 11, 01, 10").diagnosis is None


@pytest.mark.parametrize("n_labels", [3, 4, 5])
def test_on_a_new_sheet_each_mistake_has_an_order_of_its_own(n_labels):
    for sheet in set_worksheets(STUDENTS[:5], "a", n_labels=n_labels, intervals=False).sheets:
        for question in sheet.questions[1:4]:
            for mistake, orders in wrong_orders(sheet.orders.tree, question.method).items():
                mark = question.mark(", ".join(min(orders)))
                # With ε below one half, ε-A by the last edge is greedy search on every tree.
                if question.method == "epsilon:0.15" and mistake in ("greedy", "last-edge"):
                    assert set(mark.explanations) == {"greedy", "last-edge"}
                else:
                    assert mark.diagnosis == mistake


def test_on_a_new_sheet_both_mistakes_about_intervals_are_recognised(key):
    for sheet in key.sheets:
        rows, (steps, best) = sheet.intervals.posteriors, sheet.questions[4:6]
        assert best.mark(stops_in_valley(rows)).diagnosis == "stops-in-valley"
        assert best.mark(labels_alone(rows)).diagnosis == "labels-alone"
        assert steps.mark(labels_alone(rows)).diagnosis == "labels-alone"
        assert steps.mark(stops_in_valley(rows)).diagnosis is None
        assert best.mark("A 1, B 1, C 1").diagnosis is None


def test_answers_that_really_are_swapped_wait_and_get_no_diagnosis(key):
    text = solved(key.sheets[0]).replace("Q1", "Q_").replace("Q2", "Q1").replace("Q_", "Q2")
    result = mark_all([HandIn("a.txt", text.encode())], key)[0]
    assert (result.unread, [mark.diagnosis for mark in result.marks]) == ([1, 2], [None] * 7)


def test_a_mistake_that_gives_another_questions_answer_is_not_taken_for_a_swap():
    key = Key(sheets=[Sheet(orders=TreeScenario(tree=PAPER, methods=("greedy", "beam:2")))])
    text = "Q1: 0, 01, 011\nQ2: 1, 11, 111"
    (result,) = mark_all([HandIn("a.txt", text.encode())], key)
    assert (result.unread, result.marks[1].diagnosis) == ([], "greedy")


@pytest.mark.parametrize("name", ["answer-key-1.json", "answer-key-2.json"])
def test_a_latecomer_to_an_earlier_key_gets_a_new_tree_with_as_many_steps(name):
    old = read_key((FROZEN / name).read_bytes())
    key = with_latecomers(old, read_roster("Late Comer"))
    assert key.sheets[:-1] == old.sheets
    first, late = key.sheets[0], key.sheets[-1]
    steps = [[q.solution().count(",") for q in sheet.questions] for sheet in (first, late)]
    assert steps[0] == steps[1]
    assert late.orders.tree != first.orders.tree


def test_an_attempt_is_diagnosed_by_its_moves_up_to_the_first_wrong_one(tmp_path):
    tree = {"method": "astar:inf", "tree": PAPER}
    rows = [(0.65, 0.1, 0.1, 0.1, 0.05), (0.05, 0.65, 0.25, 0.05, 0), (0.05, 0.05, 0.4, 0.15, 0.35)]
    board = {"method": "intervals", "posteriors": rows}
    attempts = [
        (tree, ("1", "?", "0", "10", "101"), "no-heuristic"),
        (tree, ("1", "10", "101"), None),
        (board, ("C",), "labels-alone"),
        (board, ("A",), None),
    ]
    for at, (fields, moves, _) in enumerate(attempts):
        attempt = Attempt(**fields, labels=("A", "B", "C"), seed=1, moves=moves)
        (tmp_path / f"{at}.json").write_text(attempt.to_json(""))
    printed = run("check", tmp_path, "--out", tmp_path / "grades.csv", "--json").stdout
    found = [result["diagnosis"] for result in json.loads(printed)["results"]]
    assert found == [diagnosis for *_, diagnosis in attempts]
