"""Every search has a whole record in every layer, and the records tell the truth."""

import subprocess
import sys
from dataclasses import MISSING, fields, replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

import labeltrace
from labeltrace import Tree, batch_intervals, search, search_intervals
from labeltrace.chains.batch import compiled, precompile
from labeltrace.chains.batch.many_rows import search_rows
from labeltrace.chains.judging.comparison import compare
from labeltrace.chains.judging.referee import judge_order, open_nodes
from labeltrace.chains.searching.catalogue import SEARCHES
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.linear import LabelWeights, LinearTree
from labeltrace.chains.trees.rows import LinearRows
from labeltrace.display.intervals import catalogue as interval_display
from labeltrace.display.intervals.narration import Narrator as IntervalNarrator
from labeltrace.display.trees.feedback import Feedback
from labeltrace.display.trees.layout import Drawing
from labeltrace.display.trees.numbers import PROBABILITIES
from labeltrace.display.trees.panel import describe_panel
from labeltrace.display.trees.searches.catalogue import SEARCH_WORDS, look_of, search_choices
from labeltrace.grades.searching.catalogue import SEARCHES as INTERVAL_SEARCHES
from labeltrace.teaching.interval_searches import TAUGHT_INTERVAL_SEARCHES
from labeltrace.teaching.round_numbers import has_missed, round_posteriors, tenths_tree
from labeltrace.teaching.tree_searches import TAUGHT_SEARCHES, method_name, rule_of

LAYERS = {
    "trees in chains": (SEARCHES, SEARCHES),
    "trees in display": (SEARCHES, SEARCH_WORDS),
    "trees in teaching": (SEARCHES, TAUGHT_SEARCHES),
    "intervals in grades": (INTERVAL_SEARCHES, INTERVAL_SEARCHES),
    "intervals in display": (INTERVAL_SEARCHES, interval_display.SEARCH_WORDS),
    "intervals in teaching": (INTERVAL_SEARCHES, TAUGHT_INTERVAL_SEARCHES),
}
TREES = [tenths_tree(Random(seed), 4) for seed in range(40)]
TABLES = [round_posteriors(Random(seed), 3, 5) for seed in range(20)]
each_tree_search = pytest.mark.parametrize("name", SEARCHES)


@pytest.mark.parametrize("layer", LAYERS)
def test_each_layer_has_a_whole_record_for_each_search_and_no_other(layer):
    known, records = LAYERS[layer]
    assert set(records) == set(known)
    for name, record in records.items():
        for part in fields(record):
            assert part.default is part.default_factory is MISSING, "a default hides an oversight"
            value = getattr(record, part.name)
            assert value or value is False or (value is None and "None" in str(part.type)), (
                f"{name} lacks {part.name}"
            )


@each_tree_search
def test_the_layers_agree_on_settings_and_on_chance(name):
    record, first = SEARCHES[name], search_choices()[name].first_setting
    assert parse_method(record.example).name == name
    assert bool(first) == (record.read_setting is not None)
    assert parse_method(f"{name}:{first}" if first else name).name == name
    assert (SEARCH_WORDS[name].coaching is None) == record.is_random
    assert (TAUGHT_SEARCHES[name].why_no_counterexample is None) == record.is_random
    look = look_of(record.example)
    assert bool(look.aside) == bool(look.about_aside)
    assert all([look.title, look.rule, method_name(record.example), rule_of(record.example)])


def test_the_menu_and_the_colours():
    assert list(search_choices())[:4] == ["greedy", "beam", "epsilon", "astar"]
    assert search_choices()["beam"] == ("Beam, width", "2")
    assert len({look_of(record.example).colour for record in SEARCHES.values()}) == len(SEARCHES)


@each_tree_search
@pytest.mark.parametrize("max_nodes", [3, 1000])
def test_each_step_has_a_sentence_and_a_line_and_each_miss_a_reason(name, max_nodes):
    for tree in TREES:
        comparison = compare(tree, [SEARCHES[name].example], max_nodes=max_nodes)
        (trace,) = comparison.traces
        replay = describe_panel(comparison, trace, Drawing(tree), PROBABILITIES)["replay"]
        for frame in replay["frames"]:
            assert frame["sentence"].endswith(".")
            assert replay["pseudocode"][frame["line"]]
        if has_missed(tree, trace):
            assert "was never explored" not in replay["miss"]["sentence"]


@pytest.mark.parametrize("name", [name for name in SEARCHES if not SEARCHES[name].is_random])
def test_each_move_of_a_student_gets_an_answer(name):
    method = SEARCHES[name].example
    for tree in TREES[:3]:
        order = search(tree, method).explored[1:]
        for done in (order[:steps] for steps in range(len(order))):
            hint = Feedback(judge_order(tree, method, done))
            assert hint.reason()
            assert hint.numbers()
            for node in open_nodes(search(tree, method), len(done) + 1):
                ruling = judge_order(tree, method, [*done, node])
                assert ruling.perfect or Feedback(ruling).mistake()


@pytest.mark.parametrize(
    "text", [*(record.example for record in SEARCHES.values()), "epsilon:0", "astar:0*0.5"]
)
def test_a_search_that_is_called_exact_never_misses_and_has_no_counterexample(text):
    method = parse_method(text)
    is_exact = SEARCHES[method.name].is_exact(method)
    misses = any(has_missed(tree, search(tree, text)) for tree in TREES)
    assert misses != is_exact or SEARCHES[method.name].is_random  # which may be lucky throughout
    if is_exact:
        assert not misses
        assert TAUGHT_SEARCHES[method.name].why_no_counterexample(method, 4)


def test_every_kernel_is_compiled_ahead_of_use():
    compiled_ahead = {
        parse_method(text).name for share in precompile._method_groups() for text in share
    }
    assert compiled_ahead == {name for name, record in SEARCHES.items() if record.kernel}


def test_a_search_without_a_record_or_a_kernel_is_not_run_as_another(monkeypatch):
    rows = LinearRows(np.array([[0.1, -0.2, 0.3]]), LabelWeights(np.ones((3, 3))))
    with pytest.raises(KeyError):
        search_rows(rows, Method("new"), 100, np.arange(3))
    monkeypatch.setitem(SEARCHES, "new", replace(SEARCHES["exhaustive"], forms=("new",)))
    assert search_rows(rows, Method("new"), 100, np.arange(3)).explored.tolist() == [15]
    with pytest.raises(ValueError, match="no kernel"):
        compiled.search_scores(rows.scores, rows.weights, Method("new"), 100, np.arange(3))


def test_a_tree_with_only_probability_has_the_bound_that_a_linear_one_works_out():
    random = np.random.default_rng(0)
    linear = LinearTree(random.normal(size=5), LabelWeights(random.normal(size=(5, 5))), [*"abcde"])

    class Own(Tree):
        def probability(self, prefix):
            return linear.probability(prefix)

    own, closed = (search(tree, "astar:inf").nodes for tree in (Own(linear.labels), linear))
    assert [node.log_h for node in own] == pytest.approx([node.log_h for node in closed])


@pytest.mark.parametrize("name", INTERVAL_SEARCHES)
def test_an_interval_search_is_as_its_records_say(name):
    record = INTERVAL_SEARCHES[name]
    method = f"{name}:5" if record.read_setting else name
    assert all(interval_display.look_of(method)[:4])
    for table in TABLES:
        trace = search_intervals(table.rows, method)
        assert batch_intervals([table.rows], method)[0].tolist() == [*map(list, trace.intervals)]
        assert all(step.sentence for step in IntervalNarrator(trace, table.grades).steps())
        assert interval_display.words_of(method).has_steps == (len(trace.events) > 1)
        if record.is_exact:
            best = max(search_intervals(table.rows, f"budget:{n}").expected_f for n in range(3, 16))
            assert trace.expected_f == pytest.approx(best)


def test_the_records_load_with_numpy_and_pydantic_alone():
    heavy = ["numba", "scipy", "sklearn", "pandas", "networkx", "plotly", "joblib"]
    modules = ["teaching.tree_searches", "display.trees.report", "display.intervals.report"]
    code = f"import sys; sys.modules.update(dict.fromkeys({heavy}))\n" + "\n".join(
        f"import labeltrace.{module}" for module in modules
    )
    subprocess.run(
        [sys.executable, "-c", code], check=True, cwd=Path(labeltrace.__path__[0]).parent
    )
