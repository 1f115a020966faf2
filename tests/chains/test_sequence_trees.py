"""Trees of any shape, against brute force and against searches that see every child at once."""

import heapq
import math
import time
from collections import Counter
from random import Random

import pytest

from labeltrace import (
    Drawn,
    InputError,
    LanguageModel,
    Revealed,
    SequenceTree,
    TableTree,
    Trace,
    search,
)
from labeltrace.chains.judging.comparison import compare
from labeltrace.chains.judging.recorded_tree import is_tree_of, tree_seen_by, with_checked_bounds
from labeltrace.chains.searching.bounds import LevelBound
from labeltrace.chains.trees.node import Node
from labeltrace.chains.trees.tree import Oracle

END = "<end>"
EXACT = ["exact", "astar:0", "astar:1", "astar:2", "astar:inf", "epsilon:0", "exhaustive"]
OTHERS = ["greedy", "beam:2", "beam:5", "beam:3:penalty=1", "epsilon:0.05", "epsilon:0.3"]
OTHERS += ["sample:5", "sample:9:frequent", "astar:2*0.5"]


def random_table(seed):
    """Return a table with early leaves and wide nodes, and its length. Odd seeds give ties."""
    rng, table, length = Random(seed), {}, 1 + seed % 4
    waiting = [()]
    while waiting:
        prefix = waiting.pop()
        width = rng.choice([1, 2, 3, 3, 7, 20] if len(table) < 12 else [1, 2, 6])
        tokens = rng.sample([END, *(f"w{at}" for at in range(width + 1))], width)
        weights = [rng.choice([1, 1, 2, 4]) if seed % 2 else rng.random() ** 3 for _ in tokens]
        table[prefix] = {t: w / sum(weights) for t, w in zip(tokens, weights, strict=True)}
        if len(prefix) + 1 < length:
            waiting += [(*prefix, token) for token in tokens if token != END]
    return table, length


def trees_of(seed):
    table, length = random_table(seed)
    return table, SequenceTree(table if seed % 3 else table.__getitem__, length, END)


def leaves(table, prefix=(), g=1.0):
    if prefix not in table:
        return {prefix: g}
    below = (leaves(table, (*prefix, token), g * edge) for token, edge in table[prefix].items())
    return {leaf: value for each in below for leaf, value in each.items()}


def children(table, entry):
    """Return a node's children as tuples that sort by the tie rule."""
    _, depth, positions, prefix, g = entry
    return [
        (-round(math.log(g * edge), 8), depth - 1, (*positions, at), (*prefix, token), g * edge)
        for at, (token, edge) in enumerate(table.get(prefix, {}).items())
    ]


ROOT = (0, 0, (), (), 1.0)


@pytest.mark.parametrize("seed", range(120))
def test_no_search_is_certified_wrongly_and_the_exact_ones_find_the_best(seed):
    table, tree = trees_of(seed)
    truth = leaves(table)
    best = max(truth.values())
    for method in EXACT + OTHERS:
        for max_nodes in (100_000, 1 + seed % 6):
            trace = search(tree, method, max_nodes=max_nodes)
            assert trace.probability == pytest.approx(truth[trace.prediction])
            assert max(trace.probability, trace.open_bound) >= best * (1 - 1e-8)
            assert not trace.certified or trace.probability == pytest.approx(best)
            assert trace.certified or method not in EXACT or trace.budget_reached
            assert len(set(trace.explored)) == trace.n_explored
    assert set(search(tree, "exhaustive").explored) == {*table, *truth}


@pytest.mark.parametrize("seed", range(60))
def test_meeting_children_lazily_changes_no_order(seed):
    table, tree = trees_of(seed)
    queue, order = [ROOT], []
    while not order or order[-1] in table:
        entry = heapq.heappop(queue)
        order.append(entry[3])
        for child in children(table, entry):
            heapq.heappush(queue, child)
    assert search(tree, "astar:0").explored == search(tree, "epsilon:0").explored == tuple(order)
    assert search(tree, "astar:0").evaluations == len(order) - 1
    assert search(tree, "beam:1").explored == search(tree, "greedy").explored

    kept, finished = [ROOT], []
    while kept:  # to the end, without the early stop
        kept = sorted(child for entry in kept for child in children(table, entry))[:4]
        finished += [entry for entry in kept if entry[3] not in table]
    assert search(tree, "beam:4").probability == pytest.approx(max(e[4] for e in finished))
    penalised = search(tree, "beam:4:penalty=1.5")
    score = penalised.log_probability / len(penalised.prediction) ** 1.5
    assert score == pytest.approx(max(math.log(e[4]) / len(e[3]) ** 1.5 for e in finished))


@pytest.mark.parametrize("seed", range(30))
def test_the_cut_off_queues_only_what_is_above_epsilon(seed):
    table, tree = trees_of(seed)
    trace, truth = search(tree, "epsilon:0.043"), leaves(table)
    if max(truth.values()) > 0.043:
        assert trace.certified
    else:
        above = {prefix for prefix in table if math.prod(edges_to(table, prefix)) > 0.043}
        assert set(trace.explored[: len(above)]) == above


def edges_to(table, prefix):
    return [table[prefix[:at]][token] for at, token in enumerate(prefix)]


def test_the_bound_ends_at_the_first_level_that_holds_a_leaf():
    table = {"": {END: 0.4, "a": 0.6}, "a": {"b": 0.5, "c": 0.5}}
    oracle = Oracle(SequenceTree(table, 2, END))
    assert math.exp(LevelBound(2).log_h(oracle, Node())) == pytest.approx(0.6)  # not 0.6 × 0.5


def test_an_optimum_behind_the_stub_is_found_and_counts_against_a_beams_proof():
    root = {f"w{at}": (1000 - at) / sum(range(951, 1001)) for at in range(50)}
    tree = SequenceTree(
        lambda prefix: (
            root if not prefix else {"x": 1} if prefix == ("w38",) else {"x": 0.5, "y": 0.5}
        ),
        2,
    )
    best, beam = search(tree, "astar:0"), search(tree, "beam:4")
    assert (best.prediction, best.certified, beam.certified) == (("w38", "x"), True, False)
    assert sum(isinstance(event, Revealed) for event in best.events) == 39 - 3
    assert [node.n_unmet for node in search(tree, "greedy").nodes if node.n_unmet] == [47]


@pytest.mark.parametrize("seed", range(12))
def test_a_saved_trace_reads_back_the_same_and_fits_its_tree(seed):
    _, tree = trees_of(seed)
    traces = [search(tree, method) for method in EXACT[:4] + OTHERS]
    loaded = [Trace.from_json(trace.to_json()) for trace in traces]
    assert loaded == traces
    assert is_tree_of(loaded, tree)
    assert not is_tree_of(loaded, trees_of(seed + 4)[1])
    assert [with_checked_bounds(t, tree).certified for t in loaded] == [t.certified for t in traces]
    assert search(tree_seen_by(loaded), "greedy").probability == traces[4].probability


def test_a_file_cannot_prove_an_answer_by_shrinking_a_stub():
    tree = SequenceTree({"": {str(at): 0.125 for at in range(8)}})
    saved = search(tree, "greedy").to_json()
    with pytest.raises(InputError, match="do not add up"):
        Trace.from_json(saved.replace('"n_unmet": 5', '"n_unmet": 1'))


def test_the_text_leaves_out_the_end_and_the_prediction_keeps_it():
    replies = {(): {"big": 0.9, END: 0.1}, ("big",): {"dog": 1}, ("big", "dog"): {END: 1}}
    trace = search(SequenceTree(replies.get, max_length=8, end=END), "beam:2")
    assert (trace.prediction, trace.text) == (("big", "dog", END), "big dog")
    assert set(trace.to_networkx()) == {(), ("big",), (END,), ("big", "dog"), trace.prediction}


def test_a_length_penalty_prefers_the_long_answer_and_claims_no_proof():
    table = {"": {END: 0.4, "a": 0.6}, "a": {"b": 0.6, "c": 0.4}, "a b": {END: 1}, "a c": {END: 1}}
    tree = SequenceTree(table, end=END)
    plain, penalised = search(tree, "beam:2"), search(tree, "beam:2 penalty 1")
    assert (plain.text, plain.certified) == ("", True)
    assert (penalised.method, penalised.text) == ("beam:2:penalty=1", "a b")
    assert not penalised.certified


def test_draws_follow_the_edges_behind_the_stub_too():
    edges = {f"w{at}": at / 55 for at in range(11)}
    trace = search(SequenceTree({"": edges}), "sample:20000")
    counts = Counter(event.node.value for event in trace.events if isinstance(event, Drawn))
    assert counts["w0"] == 0
    assert [counts[word] / 20_000 for word in edges] == pytest.approx([*edges.values()], abs=0.01)


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ({"temperature": 0.5}, {"a": 1 / 30, "b": 16 / 30, "c": 9 / 30, "d": 4 / 30}),
        ({"top_k": 2}, {"b": 4 / 7, "c": 3 / 7}),
        ({"top_p": 0.7}, {"b": 4 / 7, "c": 3 / 7}),
        ({"top_p": 0.71}, {"b": 4 / 9, "c": 3 / 9, "d": 2 / 9}),
        ({"temperature": 0.5, "top_k": 3, "top_p": 0.55}, {"b": 1}),
        ({"temperature": 1e-4}, {"a": 0, "b": 1, "c": 0, "d": 0}),
    ],
)
def test_temperature_then_top_k_then_top_p_reshape_the_edges(shape, expected):
    tree = SequenceTree({"": {"a": 0.1, "b": 0.4, "c": 0.3, "d": 0.2}})
    assert tree.shaped(**shape).next_tokens() == pytest.approx(expected)


def test_searches_of_a_tree_and_of_its_shapes_share_their_calls():
    asked = []
    table, length = random_table(7)
    tree = SequenceTree(lambda prefix: asked.append(prefix) or table[prefix], length, END)
    for each in (tree, tree.shaped(temperature=2)):
        compare(each, ["greedy", "beam:3", "exact", "sample:30"])
    assert len(asked) == len(set(asked)) > 3


def test_out_of_time_a_search_is_unproved_and_exact_has_at_least_greedys_answer(capsys):
    def slow(prefix):
        time.sleep(0.002)
        return {"a": 0.3, "b": 0.28, "c": 0.22, "d": 0.2}

    tree = SequenceTree(slow, max_length=12)
    for budget in ({"max_seconds": 1e-4}, {"max_nodes": 2}):
        trace = search(tree, "exact", **budget)
        assert (trace.budget_reached, trace.certified) == (True, False)
        assert trace.prediction == ("a",) * 12
        assert "unproved" in repr(trace)
    assert "its answer is unproved" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"x": 0.5, "y": 0.4}, r"after the prefix \('a',\) sum to 0.9"),
        ({}, r"no children after the prefix \('a',\)"),
        ({"x": math.nan}, r"after the prefix \('a',\) must be a number"),
        ({"x": -1, "y": 2}, "must be a number from 0 to 1"),
        ({("x",): 1}, "A token is text or a whole number"),
        ([0.5, 0.5], r"children of the prefix \('a',\) must be like"),
        (None, r"failed at the prefix \('a',\): KeyError"),
    ],
)
def test_a_bad_reply_names_its_prefix(reply, message):
    replies = {(): {"a": 1.0}} | ({} if reply is None else {("a",): reply})
    with pytest.raises(InputError, match=message):
        search(SequenceTree(replies.__getitem__, max_length=2), "greedy")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: SequenceTree({"": {"a": 1}, "b": {"c": 1}}), "Nothing in the table leads to"),
        (lambda: SequenceTree({"": {"a": 1}}, max_length=2), r"no children for the prefix \('a',"),
        (lambda: SequenceTree({"": {"a": 0.5, END: 0.5}}, end=END), "no children for the prefix"),
        (lambda: SequenceTree({"a": {"b": 1}}), "lacks the root"),
        (lambda: SequenceTree(lambda prefix: {}), "max_length must be"),
        (lambda: SequenceTree({"": {"a": 1}}).shaped(temperature=0), "use top_k=1"),
        (lambda: SequenceTree({"": {"a": 1}}).shaped(top_k=1.5), "top_k must be"),
        (lambda: SequenceTree({"": {"a": 1}}).shaped(top_p=0), "top_p must be"),
        (lambda: search(SequenceTree({"": {"a": 1}}), "counting:2"), "needs a tree of yes/no"),
        (lambda: search(TableTree({"": 0.5}), "exact", max_seconds=0), "max_seconds must be"),
    ],
)
def test_bad_input_is_refused_with_its_cause(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_a_language_model_without_the_extra_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr("labeltrace.chains.language.model_files.find_spec", lambda _: None)
    with pytest.raises(InputError, match=r'pip install "\.\[models\]"'):
        LanguageModel()
