import math

import pytest

from labeltrace import Cut, Explored, Parked, TableTree, Tree, load_tree, search
from labeltrace.base.locations import SAMPLE_DIR
from tests.chains.reference import PAPER, prefixes, spelled


def preset(name):
    return load_tree(SAMPLE_DIR / "trees" / f"{name}.json")


class Constant(Tree):
    def __init__(self, n_labels, yes):
        super().__init__([f"y{number}" for number in range(n_labels)])
        self.yes = yes

    def probability(self, prefix):
        return self.yes


@pytest.mark.parametrize(
    ("method", "explored", "answer", "probability", "evaluations", "certified"),
    [
        ("greedy", "1 11 111", "111", 0.216, 3, False),
        ("beam:2", "1 0 11 01 011 111", "011", 0.224, 5, False),
        ("epsilon:0.25", "1 0 11 01 111 011", "011", 0.224, 5, False),
        ("epsilon:0", "1 0 11 01 10 101", "101", 0.24, 6, True),
        ("astar:1", "1 0 10 101", "101", 0.24, 7, True),
        ("astar:inf", "1 10 101", "101", 0.24, 7, True),
        ("exact", "1 11 111 10 101", "101", 0.24, 7, True),
        ("exhaustive", "0 00 000 001 01 010 011 1 10 100 101 11 110 111", "101", 0.24, 7, True),
    ],
)
def test_the_papers_tree(method, explored, answer, probability, evaluations, certified):
    trace = search(preset("paper"), method)
    assert spelled(trace.explored) == ["", *explored.split()]
    assert spelled([trace.prediction]) == [answer]
    assert trace.probability == pytest.approx(probability)
    assert (trace.evaluations, trace.certified) == (evaluations, certified)


def test_events_carry_the_numbers_of_a_step():
    second = search(TableTree(PAPER), "astar:inf").events[1]
    assert isinstance(second, Explored)
    assert (second.node.g, second.node.h, second.node.priority) == pytest.approx((0.6, 0.6, 0.36))
    assert [child.priority for child in second.children] == pytest.approx([0.24, 0.216])
    with pytest.raises(AttributeError):
        second.evaluations = 0


def test_events_say_what_was_cut_or_parked_and_why():
    trace = search(TableTree(PAPER), "epsilon:0.25")
    cuts = [(trace.prefix(e.node), e.reason) for e in trace.events if isinstance(e, Cut)]
    assert cuts[:2] == [((1, 0), "epsilon"), ((0, 0), "epsilon")]
    assert [trace.prefix(e.node) for e in trace.events if isinstance(e, Parked)] == [(1, 1), (0, 1)]
    beam = search(TableTree(PAPER), "beam:2")
    cut = next(event for event in beam.events if isinstance(event, Cut))
    assert (beam.prefix(cut.node), beam.prefix(cut.rival)) == ((1, 0), (0, 1))
    assert math.exp(cut.log_bar) == pytest.approx(0.32)


def test_greedy_at_its_worst():
    greedy, best = (search(preset("greedy_worst"), method) for method in ("greedy", "astar:inf"))
    assert (greedy.prediction, best.prediction) == ((1, 1, 1, 1), (0, 1, 1, 1))
    assert (greedy.probability, best.probability) == pytest.approx((0.51**4, 0.49))


def test_a_wider_beam_loses():
    reached = [search(preset("wider_beam"), f"beam:{width}").probability for width in (1, 2, 3)]
    assert reached == pytest.approx([0.1497375, 0.13365, 0.1497375])


@pytest.mark.parametrize(("m", "explored"), [(4, 9), (5, 17), (6, 33)])
def test_astar_can_be_exponential(m, explored):
    table = {
        prefix: {m - 2: 0.6, m - 1: 0.8 if prefix.endswith("0") else 0.55}.get(len(prefix), 0.5)
        for prefix in prefixes(m)
    }
    assert search(TableTree(table), "astar:inf").n_explored == explored
    assert m != 5 or preset("exponential").to_dict() == table


@pytest.mark.parametrize(
    ("m", "counts"),
    [
        pytest.param(159, [160, 319, 477, 1575], id="bibtex"),
        pytest.param(374, [375, 749, 1122, 3725], id="corel5k"),
        pytest.param(6, [7, 13, 18, 45], id="emotions, scene"),
        pytest.param(53, [54, 107, 159, 515], id="enron"),
        pytest.param(7, [8, 15, 21, 55], id="flags, reuters"),
        pytest.param(5, [6, 11, 15, 35], id="image"),
        pytest.param(101, [102, 203, 303, 995], id="mediamill"),
        pytest.param(45, [46, 91, 135, 435], id="medical"),
        pytest.param(22, [23, 45, 66, 205], id="slashdot"),
        pytest.param(14, [15, 29, 42, 125], id="yeast"),
    ],
)
@pytest.mark.parametrize("yes", [0.3, 1.0])
def test_explored_nodes_match_table_3_of_the_paper(m, counts, yes):
    methods = ("greedy", "beam:2", "beam:3", "beam:10")
    assert [search(Constant(m, yes), method).n_explored for method in methods] == counts


@pytest.mark.parametrize("method", ["greedy", "beam:2", "epsilon:0.25"])
def test_1100_labels_at_one_half_do_not_underflow(method):
    trace = search(Constant(1100, 0.5), method)
    assert trace.log_probability == pytest.approx(1100 * math.log(0.5))
    assert trace.prediction == (0,) * 1100


def test_a_quarter_is_not_above_a_quarter():
    trace = search(Constant(3, 0.5), "epsilon:0.25")
    assert spelled(trace.explored) == ["", "0", "1", "00", "000", "10", "100"]


def test_a_tie_chooser_is_asked_only_at_ties_and_obeyed():
    asked = []

    def last(tied):
        asked.append(spelled(tied))
        return tied[-1]

    trace = search(TableTree({"": 0.5, "0": 0.9, "1": 0.8}), "greedy", choose_tie=last)
    assert (asked, trace.prediction) == ([["0", "1"]], (1, 1))
    with pytest.raises(ValueError, match="not in the tie"):
        search(Constant(2, 0.5), "beam:1", choose_tie=lambda tied: (1, 1, 1))
