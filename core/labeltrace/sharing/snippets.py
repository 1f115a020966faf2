"""A view as a few lines of Python. Users' text goes in through `repr` alone."""

from pprint import pformat
from textwrap import indent

from labeltrace.scenarios.grade_scenario import GradeScenario, board_methods
from labeltrace.scenarios.scenario import Scenario
from labeltrace.scenarios.tree_scenario import TreeScenario


def python_snippet(scenario: Scenario) -> str:
    return _trees(scenario) if isinstance(scenario, TreeScenario) else _intervals(scenario)


def _trees(scenario: TreeScenario) -> str:
    fields, calls = scenario.written(), ""
    if scenario.tree and not scenario.from_model:
        table = scenario.table
        maker = "TableTree"
        arguments = f"{_literal(table.to_dict())},\n    labels={list(table.labels)!r},"
    elif (words := scenario.words) and words.model:
        maker, arguments = "LanguageModel", f"    {words.model!r}"
        calls = f".tree({words.prompt!r}, max_length={words.max_length})"
        if words.is_reshaped:
            calls += f".shaped({words.temperature}, top_k={words.top_k}, top_p={words.top_p})"
    else:
        maker = "load_tree"
        sources = ("labels", "tree", "from_model", "logistic", "sample", "random_chain", "words")
        arguments = _literal({name: fields[name] for name in sources if name in fields})
    budget = f", max_nodes={scenario.max_nodes}" if "max_nodes" in fields else ""
    answer = "repr(trace.text)" if scenario.words else "trace.prediction"
    return f"""from labeltrace import {maker}, search

tree = {maker}(
{arguments}
){calls}
for method in {list(scenario.methods)!r}:
    trace = search(tree, method{budget})
    print(method, {answer}, f"{{trace.probability:.6g}}", trace.n_explored, "nodes")
"""


def _intervals(scenario: GradeScenario) -> str:
    table = scenario.table
    rows = "\n".join(f"    {list(row)!r}," for row in table.rows)
    return f"""from labeltrace import search_intervals

labels, grades = {list(table.labels)!r}, {list(table.grades)!r}
posteriors = [
{rows}
]
for method in {board_methods(scenario.budget)!r}:
    trace = search_intervals(posteriors, method, beta={scenario.beta!r}, labels=labels)
    intervals = [(grades[first], grades[last]) for first, last in trace.intervals]
    print(method, intervals, f"{{trace.expected_f:.4f}}")
"""


def _literal(value: object) -> str:
    text = repr(value) if len(repr(value)) < 400 else pformat(value, sort_dicts=False, compact=True)
    return indent(text, "    ")
