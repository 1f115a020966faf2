"""Write a search: the trial of a student's program.

Only the sandboxed worker in a browser calls `run_trial`. No server does.
"""

import io
import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout
from statistics import fmean
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import clipped
from labeltrace.base.ties import log_above
from labeltrace.chains.judging.heuristic_check import check_heuristic
from labeltrace.chains.searching.methods import method_from
from labeltrace.chains.searching.own_source import functions_in
from labeltrace.chains.searching.run import search
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.tree import Tree
from labeltrace.scenarios.examples import example_of
from labeltrace.scenarios.fields import Count, Record
from labeltrace.scenarios.own_search import OwnSearch
from labeltrace.scenarios.tree_scenario import SampleRow, TreeScenario, table_scenario
from labeltrace.teaching.round_numbers import TAGS, tenths_tree

FILE = "mine.py"
LONGEST_CODE = 20_000
N_TREES = 100
LISTED_MISSES = 5
MOST_NODES = 40_000
"""Enough to ask twice about each of the 16,383 forks of a tree of Yeast."""
_LONGEST_TEXT = 2_000

Code = Annotated[str, Field(max_length=LONGEST_CODE)]
Text = Annotated[str, Field(max_length=_LONGEST_TEXT)]
TreeSet = Literal["small", "emotions", "digits", "yeast"]
OnPrint = Callable[[str, bool], object]
"""Is told each piece of printed text, and whether it starts afresh, as on the next tree."""


class Task(Record):
    code: Code
    trees: TreeSet = "small"
    number: Annotated[int, Field(ge=1, le=N_TREES)] = 1
    """Of the tree that is shown."""


class Score(Record):
    method: Text
    missed: tuple[Count, ...]
    """The numbers of those trees."""
    stopped: Count = 0
    """On so many trees the budget ended it before it answered. They are not scored."""
    explored: float
    evaluations: float


class Run(Record):
    """The program's run on one tree."""

    error: Text = ""
    printed: Text = ""
    search: OwnSearch | None = None


class Trial(Run):
    """The run on the tree that is shown, and the scores on all trees."""

    task: Task
    scores: tuple[Score, ...] = ()
    """The student's comes first."""
    check: Text = ""
    """Of a heuristic, on the tree that is shown."""
    misses: dict[int, Run] = Field(default={}, max_length=LISTED_MISSES)
    """A search's first misses, by tree. A random search might not miss there a second time."""


def scenario_of(trees: TreeSet, number: int) -> TreeScenario:
    if trees != "small":
        return TreeScenario(sample=SampleRow(name=trees, row=number), methods=("astar:inf",))
    tree = tenths_tree(random.Random(f"write {number}"), 3)
    return table_scenario(tree, methods=("astar:inf",), title=f"Tree {number}").but(labels=TAGS[:3])


def run_trial(task: Task, on_print: OnPrint | None = None) -> Trial:
    """Run the program once on every tree, and score it beside greedy search and A*."""
    trees = [example_of(scenario_of(task.trees, at + 1)).tree for at in range(N_TREES)]
    optima = [search(tree, "astar:inf").log_probability for tree in trees]
    random.seed(0)
    np.random.seed(0)
    program, found = _Program(on_print), dict[str, Any]()
    try:
        method = program.load(task.code)
        own = _score(method, program.traces(method, trees, optima, task.number), optima)
        others = [
            _score(rival, (search(tree, rival) for tree in trees), optima)
            for rival in map(method_from, ("greedy", "astar:inf"))
        ]
        found["scores"] = (own, *others)
        if method.name == "heuristic" and method.function:
            number = own.missed[0] if own.missed and task.number not in own.missed else task.number
            with redirect_stdout(_Printed()):
                check = check_heuristic(trees[number - 1], method.function)
            found["check"] = clipped(f"Checked on tree {number}. {check}", _LONGEST_TEXT)
        else:
            found["misses"] = {at: program.runs[at] for at in own.missed[:LISTED_MISSES]}
        shown = program.runs[task.number]
    except InputError as error:
        shown = Run(error=clipped(str(error), _LONGEST_TEXT), printed=program.printed.getvalue())
    return Trial(task=task, **dict(shown), **found)


class _Program:
    """Runs a student's program, and keeps what it prints and the runs that can be shown."""

    def __init__(self, on_print: OnPrint | None) -> None:
        self._on_print = on_print
        self.printed = _Printed(on_print)
        self.runs: dict[int, Run] = {}

    def load(self, code: str) -> Method:
        with redirect_stdout(self.printed):
            return _method_in(code)

    def traces(
        self, method: Method, trees: list[Tree], optima: list[float], shown: int
    ) -> Iterator[Trace]:
        on_loading = self.printed.getvalue()
        for number, (tree, optimum) in enumerate(zip(trees, optima, strict=True), start=1):
            self.printed = _Printed(self._on_print)
            self.printed.write(on_loading)
            try:
                with redirect_stdout(self.printed):
                    trace = search(tree, method, max_nodes=MOST_NODES)
            except InputError as error:
                raise InputError(f"On tree {number}: {error}") from error
            if number == shown or (_has_missed(trace, optimum) and len(self.runs) <= LISTED_MISSES):
                self.runs[number] = _run_of(trace, self.printed.getvalue())
            yield trace


def _run_of(trace: Trace, printed: str) -> Run:
    try:
        return Run(search=OwnSearch.of(trace), printed=printed)
    except InputError as error:  # it is too long to draw
        return Run(error=str(error), printed=printed)


def _has_missed(trace: Trace, optimum: float) -> bool:
    return not trace.budget_reached and log_above(optimum, trace.log_probability)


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


def _score(method: Method, traces: Iterable[Trace], optima: list[float]) -> Score:
    missed, stopped, explored, evaluations = [], 0, [], []
    for number, (trace, optimum) in enumerate(zip(traces, optima, strict=True), start=1):
        if _has_missed(trace, optimum):
            missed.append(number)
        stopped += trace.budget_reached
        explored.append(trace.n_explored)
        evaluations.append(trace.evaluations)
    return Score(
        method=str(method),
        missed=tuple(missed),
        stopped=stopped,
        explored=fmean(explored),
        evaluations=fmean(evaluations),
    )


class _Printed(io.StringIO):
    """A buffer that keeps only the beginning, however long a loop prints."""

    def __init__(self, on_print: OnPrint | None = None) -> None:
        super().__init__()
        self._on_print = on_print or (lambda text, is_first: None)
        self._on_print("", True)

    def write(self, text: str) -> int:
        if kept := text[: _LONGEST_TEXT - self.tell()]:
            super().write(kept)
            self._on_print(kept, False)
        return len(text)
