import pytest

from labeltrace import InputError, TableTree, load_dataset, search
from labeltrace.base.numbers import read_number
from labeltrace.chains.trees.random_trees import random_chain
from tests.chains.reference import PAPER
from tests.chains.test_worked_trees import Constant


@pytest.mark.parametrize(
    ("table", "labels", "message"),
    [
        ({**PAPER, "01": 1.2}, None, 'prefix "01" must be a number from 0 to 1, not 1.2'),
        ({**PAPER, "": -0.1}, None, "the root .* not -0.1"),
        ({**PAPER, "1": float("nan")}, None, 'prefix "1" .* not NaN'),
        ({"": 10**400}, None, "from 0 to 1, not 1000"),
        ({"": True}, None, "not True"),
        ({"": "0.6"}, None, "without quotes"),
        ({"": 0.5, "0": 0.5}, None, 'no probability for prefix "1"'),
        ({"0": 0.5, "1": 0.5}, None, "no probability for the root"),
        ({"": 0.5, "0" * 500: 0.5}, None, 'no probability for prefix "0"'),
        ({"": 0.5, "2": 0.5}, None, '"2" is not a prefix'),
        ({"": 0.5, 0: 0.5, 1: 0.5}, None, "0 is not a prefix"),
        ({"": 0.5, (): 0.6}, None, "more than once"),
        ({}, None, "starting with the root"),
        (PAPER, ["a", "b"], "needs 3 labels"),
        (PAPER, ["a", "b", "c", "d"], 'no probability for prefix "000"'),
        (PAPER, ["a", "b", "a"], '2 labels are called "a"'),
        (PAPER, ["a", " ", "c"], "Label 2 needs a name"),
        (PAPER, "abc", "list of names"),
    ],
)
def test_a_bad_table_is_named(table, labels, message):
    with pytest.raises(InputError, match=message):
        TableTree(table, labels)


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("dijkstra", 'Unknown method "dijkstra"'),
        ("beam:0", '"beam:0": the beam\'s width'),
        ("beam:1.5", "whole number"),
        ("beam:inf", "whole number"),
        ("beam", "needs a parameter"),
        ("astar:-1", '"astar:-1": the depth'),
        ("epsilon:nan", "from 0 to 1"),
        ("epsilon:2", "from 0 to 1"),
        ("greedy:2", "no parameter"),
        (None, "A method is text"),
    ],
)
def test_a_bad_method_is_named(method, message):
    with pytest.raises(ValueError, match=message):
        search(TableTree(PAPER), method)


@pytest.mark.parametrize(
    ("typed", "method"),
    [(" Beam: 02 ", "beam:2"), ("epsilon:1/4", "epsilon:0.25"), ("astar:∞", "astar:inf")],
)
def test_methods_are_read_as_people_type_them(typed, method):
    assert search(TableTree(PAPER), typed).method == method


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("0,25", 0.25),
        (" 25 %", 0.25),
        (".5", 0.5),
        ("1e-3", 0.001),
        ("1/0", None),
        ("1e999", None),
        ("1_0", None),
        ("0.2.5", None),
        ("", None),
    ],
)
def test_typed_numbers(text, number):
    assert read_number(text) == number


def test_work_beyond_the_limits_is_refused_before_it_starts():
    with pytest.raises(InputError, match=r"exhaustive search on 16 labels .*\(15 labels\)"):
        search(random_chain(16, 0.5, 0), "exhaustive")
    with pytest.raises(InputError, match="29 levels ahead"):
        search(Constant(30, 0.4), "astar:inf")


def test_other_mistakes_are_named():
    with pytest.raises(InputError, match="max_nodes"):
        search(TableTree(PAPER), "greedy", max_nodes=0)
    with pytest.raises(InputError, match="TableTree"):
        search(PAPER, "greedy")
    with pytest.raises(InputError, match=r"the root .* not 1\.5"):
        search(Constant(2, 1.5), "greedy")
    with pytest.raises(InputError, match="emotions, yeast, digits"):
        load_dataset("scene")
