"""Write a search: the trial of a student's program.

Only a site's second worker calls `run_trial`. No server does.
"""

import io
from collections.abc import Iterator
from contextlib import redirect_stdout
from random import Random
from statistics import fmean
from typing import Annotated, Any, Literal

from pydantic import Field

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import clipped
from labeltrace.base.ties import log_above
from labeltrace.chains.judging.heuristic_check import check_heuristic
from labeltrace.chains.searching.methods import method_from
from labeltrace.chains.searching.own_source import functions_in
from labeltrace.chains.searching.run import search
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.tree import Tree
from labeltrace.scenarios.examples import example_of
from labeltrace.scenarios.fields import Count, Record
from labeltrace.scenarios.own_search import OwnSearch
from labeltrace.scenarios.tree_scenario import SampleRow, TreeScenario, table_scenario
from labeltrace.teaching.round_numbers import TAGS, tenths_tree

FILE = "mine.py"
LONGEST_CODE = 20_000
N_TREES = 100
_MOST_NODES = 20_000
_LONGEST_TEXT = 2_000

Code = Annotated[str, Field(max_length=LONGEST_CODE)]
Text = Annotated[str, Field(max_length=_LONGEST_TEXT)]
TreeSet = Literal["small", "emotions", "digits", "yeast"]


class Task(Record):
    code: Code
    trees: TreeSet = "small"
    number: Annotated[int, Field(ge=1, le=N_TREES)] = 1
    """Of the tree that is shown."""


class Score(Record):
    method: Text
    missed: tuple[Count, ...]
    """The numbers of those trees."""
    explored: float
    evaluations: float


class Trial(Record):
    task: Task
    error: Text = ""
    printed: Text = ""
    search: OwnSearch | None = None
    """On the tree that is shown."""
    scores: tuple[Score, ...] = ()
    """The student's comes first."""
    check: Text = ""
    """Of a heuristic, on the tree that is shown."""


def scenario_of(trees: TreeSet, number: int) -> TreeScenario:
    if trees != "small":
        return TreeScenario(sample=SampleRow(name=trees, row=number), methods=("astar:inf",))
    tree = tenths_tree(Random(f"write {number}"), 3)
    return table_scenario(tree, methods=("astar:inf",), title=f"Tree {number}").but(labels=TAGS[:3])


def run_trial(task: Task) -> Trial:
    trees = [example_of(scenario_of(task.trees, at + 1)).tree for at in range(N_TREES)]
    printed, found = _Printed(), dict[str, Any]()
    try:
        with redirect_stdout(printed):
            method = _method_in(task.code)
            trace = search(trees[task.number - 1], method, max_nodes=_MOST_NODES)
        with redirect_stdout(_Printed()):
            found["scores"] = scores = tuple(_scores(method, trees))
            if method.name == "heuristic" and method.function:
                missed = scores[0].missed
                number = missed[0] if missed and task.number not in missed else task.number
                check = check_heuristic(trees[number - 1], method.function)
                found["check"] = clipped(f"Checked on tree {number}. {check}", _LONGEST_TEXT)
        found["search"] = OwnSearch.of(trace)  # last, since it may be too long to draw
    except InputError as error:
        found["error"] = clipped(str(error), _LONGEST_TEXT)
    return Trial(task=task, printed=printed.getvalue(), **found)


def _method_in(code: str) -> Method:
    functions = functions_in(code, FILE)
    match [name for name in ("search", "heuristic") if name in functions]:
        case ["search"]:
            return Method("own", title=FILE, function=functions["search"])
        case ["heuristic"]:
            return method_from("astar", FILE, functions["heuristic"])
        case []:
            raise InputError("Define `search(tree)`, or else `heuristic(tree, prefix)`.")
    raise InputError(
        "This has both `search` and `heuristic`, and only one can be raced. Rename the other."
    )


def _scores(own: Method, trees: list[Tree]) -> Iterator[Score]:
    optima = [search(tree, "astar:inf").log_probability for tree in trees]
    for method in (own, method_from("greedy"), method_from("astar:inf")):
        missed, explored, evaluations = [], [], []
        for number, (tree, optimum) in enumerate(zip(trees, optima, strict=True), start=1):
            try:
                trace = search(tree, method, max_nodes=_MOST_NODES)
            except InputError as error:
                raise InputError(f"On tree {number}: {error}") from error
            if log_above(optimum, trace.log_probability):
                missed.append(number)
            explored.append(trace.n_explored)
            evaluations.append(trace.evaluations)
        yield Score(
            method=str(method),
            missed=tuple(missed),
            explored=fmean(explored),
            evaluations=fmean(evaluations),
        )


class _Printed(io.StringIO):
    """It keeps the beginning, however long a loop prints."""

    def write(self, text: str) -> int:
        super().write(text[: _LONGEST_TEXT - self.tell()])
        return len(text)
