"""Marks against exact, independent enumeration: full for any tied answer, and for no other."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labeltrace.scenarios.grade_scenario import Posteriors
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.sharing.fixed_scenes import fixed_scene
from labeltrace.teaching.homework.construction import Construction
from labeltrace.teaching.homework.interval_questions import BestIntervals, Widenings
from labeltrace.teaching.homework.order_question import NodeOrder
from tests.chains.reference import PAPER, Reference, prefixes, strings, tables_of
from tests.teaching.tied_orders import TiedOrders

METHODS = [
    "greedy",
    "beam:2",
    "beam:3",
    "epsilon:0.25",
    "epsilon:0",
    "astar:1",
    "astar:inf",
    "exact",
]
tying_tables = tables_of(st.sampled_from([0.0, 0.2, 0.4, 0.5, 0.5, 0.6, 0.8, 1.0]), most_labels=3)
BUDGET = Posteriors(
    posteriors=[
        [0.3, 0.2, 0.2, 0.2, 0.1],
        [0.05, 0.65, 0.25, 0.05, 0],
        [0.05, 0.05, 0.4, 0.15, 0.35],
    ]
)
rows = st.lists(st.integers(0, 3), min_size=10, max_size=10).map(
    lambda drawn: [Fraction(drawn.count(grade), 10) for grade in range(4)]
)


def mark_order(method, answer, table=PAPER):
    return NodeOrder(TreeScenario(tree=table), method).mark(answer)


def shared_start(first, second):
    pairs = list(zip(first, second, strict=False))
    return next((at for at, (a, b) in enumerate(pairs) if a != b), len(pairs))


@given(tying_tables, st.sampled_from(METHODS), st.data())
def test_an_order_gets_credit_for_as_long_as_some_breaking_of_ties_follows_it(table, method, data):
    valid = TiedOrders(table).of(method)
    order = list(data.draw(st.sampled_from(sorted(valid))))
    assert mark_order(method, ", ".join(order), table).credit == 1
    node = data.draw(st.sampled_from([*prefixes(4)[1:], "0000"]))
    at = data.draw(st.integers(0, len(order) - 1))
    before, after = order[:at], order[at + 1 :]
    for changed in (
        [*before, node, *after],
        [*before, *after],
        [*before, *after[:1], order[at], *after[1:]],
        [*order, node],
    ):
        mark = mark_order(method, ", ".join(changed), table)
        if not changed or any(len(each) > len(max(table, key=len)) + 1 for each in changed):
            assert mark.credit is None
            continue
        assert mark.n_right == max(shared_start(changed, each) for each in valid)
        assert (mark.credit == 1) == (tuple(changed) in valid) == (not mark.mistake)
        assert mark.credit is not None or len(set(changed)) < len(changed)
        assert not mark.mistake or "First mistake" in fixed_scene(mark.view)


@pytest.mark.parametrize(
    ("method", "answer", "credit", "mistake"),
    [
        (
            "astar:inf",
            "1, 11",
            1 / 3,
            "Entry 2: Node 11 has g × ĥ = 0.36 × 0.6 = 0.216, but node 10 has g × ĥ = 0.24.",
        ),
        ("greedy", "0", 0, "Entry 1: Node 0 is cut: its edge (0.4) lost to that of node 1 (0.6)."),
        ("beam:2", "1, 11", 1 / 6, "11 must wait until the level above it is finished."),
        ("beam:2", "1, 0, 11, 10", 3 / 6, "its g (0.24) is not among the best 2 of its level"),
        ("epsilon:0.25", "1, 10", 1 / 6, "10 is cut: its g (0.24) is not above ε = 0.25."),
        (
            "epsilon:0.25",
            "1, 0, 11, 111",
            3 / 6,
            "111 is not above ε = 0.25, and its parent is parked.",
        ),
        ("epsilon:0.25", "1 0 11 01 011", 4 / 6, "11 is completed greedily with node 111"),
        ("epsilon:0", "1, 11", 1 / 6, "11 has only g = 0.36. The best in the queue is node 0"),
        ("greedy", "1, 111", 1 / 3, "111 cannot be taken before its parent, node 11."),
        ("greedy", "1, 11", 2 / 3, "Entry 3: The search is not over."),
        ("greedy", "1, 11, 111, 110", 3 / 4, "Entry 4: The search is over"),
    ],
)
def test_the_first_mistake_is_named_with_its_numbers(method, answer, credit, mistake):
    mark = mark_order(method, answer)
    assert mark.credit == pytest.approx(credit)
    assert mistake in mark.mistake


@pytest.mark.parametrize(
    "answer",
    [
        "root, 1, 10, 101.",
        "1 -> 10 → 101",
        "1\n10\r\n101",
        "1;10;101",
        "((), (1,), (1, 0), (1, 0, 1))",
        "[[1], [1, 0], [1, 0, 1]]",
        "['', '1', '10', '101']",
        "[1, 10, 101]",
        "1 (0.6), 10 (g = 0.24), 101: 0.24",
        "“1”, “10” and “101”",
        "\uff11\uff0c\uff11\uff10\uff0c101",
    ],
)
def test_an_order_reads_as_people_and_programs_write_it(answer):
    assert mark_order("astar:inf", answer).credit == 1


@given(st.lists(rows, min_size=2, max_size=2))
def test_intervals_get_full_marks_exactly_when_brute_force_finds_none_better(table):
    question = BestIntervals(Posteriors(posteriors=[list(map(float, row)) for row in table]))
    spans = [(first, last) for first in range(4) for last in range(first, 4)]

    def score(pair):
        mass = sum(
            sum(row[first : last + 1]) for row, (first, last) in zip(table, pair, strict=True)
        )
        return mass / (sum(last - first + 1 for first, last in pair) + 2)

    best = max(map(score, product(spans, spans)))
    assert question.mark(question.solution()).credit == 1
    for pair in sorted(product(spans, spans), key=score)[-12:]:
        answer = ", ".join(f"{first + 1}-{last + 1}" for first, last in pair)
        assert (question.mark(answer).credit == 1) == (score(pair) == best)


def tied_widenings(table, widths):
    def masses(label, width):
        return {first: sum(table[label][first : first + width]) for first in range(5 - width)}

    held = [max(masses(label, width).values()) for label, width in enumerate(widths)]
    offers = {
        (label, first): mass - held[label]
        for label, width in enumerate(widths)
        for first, mass in masses(label, width + 1).items()
    }
    best = max(offers.values(), default=0)
    if best <= sum(held) / (sum(widths) + len(widths)):
        yield ()
        return
    for label, first in (offer for offer, gain in offers.items() if gain == best):
        wider = [width + (at == label) for at, width in enumerate(widths)]
        step = f"{'AB'[label]} {first + 1}-{first + wider[label]}"
        yield from ((step, *rest) for rest in tied_widenings(table, wider))


@given(st.lists(rows, min_size=2, max_size=2))
def test_widenings_get_full_marks_exactly_when_some_breaking_of_ties_gives_them(table):
    question = Widenings(Posteriors(posteriors=[list(map(float, row)) for row in table]))
    valid = set(tied_widenings(table, [1, 1]))
    assert question.mark(question.solution()).credit == 1
    steps = [f"{label} {span}" for label in "AB" for span in ("1-2", "2-3", "3-4", "1-3", "2-4")]
    changes = {
        (*order[:at], step, *order[at + 1 :])
        for order in valid
        for at in range(3)
        for step in steps
    }
    for order in valid | changes | {order[:-1] for order in valid}:
        mark = question.mark(", ".join(order) or "none")
        assert (mark.credit == 1) == (order in valid)


@pytest.mark.parametrize(
    ("answer", "credit"),
    [
        ("A 1, B 2-3, C 3-5", 1),
        ("c: 3 to 5; b: 2–3; a: 1.", 1),
        ("1 2-3 3-5", 1),
        ("((1, 1), (2, 3), (3, 5))", 1),
        ('{"A": [1, 1], "B": [2, 3], "C": [3, 5]}', 1),
        ('[["A", 1, 1], ["B", 2, 3], ["C", 3, 5]]', 1),
        ("A {1}, B {2,3}, C {3, 4, 5}", 1),
        ("A {1}, B {2,3}, C {3, 5}", None),
        ("A 1, B 2-3, C 3", 2 / 3),
        ("A 1, A 2, B 2-3, C 3-5", None),
        ("1, 2-3, 3-5, 4", None),
        ("((0, 0), (1, 2), (2, 4))", None),
        ("A 1, B 2-3, C 3-55", None),
    ],
)
def test_intervals_read_as_people_and_programs_write_them(answer, credit):
    assert BestIntervals(BUDGET).mark(answer).credit == pytest.approx(credit)


def test_the_starting_grades_may_be_written_before_the_widenings():
    assert Widenings(BUDGET).mark("A 1, B 2, C 3, B 2-3").credit == 1
    assert Widenings(BUDGET).mark("A 2, B 2-3").credit is None


BUILD = Construction(method="beam:2", answer="011", best="101", given=("", "1"), example=PAPER)


@given(st.sampled_from(["0", "00", "01", "10", "11"]), st.integers(1, 99))
def test_a_changed_counterexample_gets_full_marks_only_if_it_still_is_one(fork, hundredths):
    table = PAPER | {fork: hundredths / 100}
    reference = Reference(table)
    only_best = all(reference.g("101") > reference.g(leaf) for leaf in strings(3) if leaf != "101")
    ends = {order[-2] for order in TiedOrders(table).of("beam:2")}
    answer = ", ".join(f"{name or 'root'}={value}" for name, value in table.items())
    assert (BUILD.mark(answer).credit == 1) == (only_best and "011" in ends)


@pytest.mark.parametrize(
    ("answer", "mistake"),
    [
        (str(PAPER), ""),
        ("0=0,8 00=0,6 01=70% 10=1,11=3/5", ""),
        ("0.6 0.8 0.6 0.6 0.7 1 0.6", ""),
        ("root=0.5, 0=0.8, 00=0.6, 01=0.7, 10=1, 11=0.6", "fixes root=0.6"),
        ("0=0.8, 00=0.6", "no probability for 01, 10 and 11"),
        ("0=8, 00=0.6", "from 0 to 1"),
        ("0=0.8, 00=0.6, 01=0.7, 10=0.9, 11=0.6", "does not beat 011"),
    ],
)
def test_a_counterexample_reads_as_people_write_it(answer, mistake):
    mark = BUILD.mark(answer)
    assert mistake in mark.mistake + mark.doubt
    assert (mark.credit == 1) == (not mistake)
