"""Draws a different exercise for each student. All take the same number of steps, and none
depends on a tie. A sheet follows from the seed and its student, not from the rest of the roster."""

import secrets
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from random import Random
from typing import TypeVar

from labeltrace.base.errors import InputError, quote
from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.judging.referee import check_has_one_order
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.searching.run import search
from labeltrace.chains.trees.node import spell
from labeltrace.chains.trees.table_tree import TableTree
from labeltrace.grades.judging.referee import allocation_after
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching.run import search_intervals
from labeltrace.scenarios.grade_scenario import Posteriors, table_fields
from labeltrace.scenarios.scenario import MAX_PANELS
from labeltrace.scenarios.tree_scenario import table_scenario
from labeltrace.teaching.homework import construction
from labeltrace.teaching.homework.key import Key, Sheet
from labeltrace.teaching.homework.roster import Student
from labeltrace.teaching.round_numbers import (
    distinct_tree,
    has_missed,
    leaf_probabilities,
    round_posteriors,
    tie_free_search,
)

DEFAULT_METHODS = ("greedy", "beam:2", "epsilon:0.15", "astar:inf")
LABELS = range(3, 6)
WIDENINGS = 3
_BROKEN_METHOD = "beam:2"
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_PILOT_TREES = 1_500
_MOST_TRIES = 50_000

Found = TypeVar("Found")


def secret_seed() -> str:
    return secrets.token_hex(6)


def set_worksheets(
    students: Sequence[Student],
    seed: str,
    methods: Sequence[str] = DEFAULT_METHODS,
    n_labels: int = 4,
    *,
    intervals: bool = True,
    on_sheet: Callable[[], object] = lambda: None,
) -> Key:
    asked = tuple(dict.fromkeys(str(parse_method(method)) for method in methods))
    if not 1 <= len(asked) <= MAX_PANELS:
        raise InputError(f"A worksheet asks about 1 to {MAX_PANELS} searches, not {len(asked)}.")
    for method in asked:
        check_has_one_order(method)
    if n_labels not in LABELS:
        raise InputError(
            f"A worksheet's tree has {LABELS[0]} to {LABELS[-1]} labels, not {n_labels}."
        )
    if not 1 <= len(seed) <= 200:
        raise InputError(f"The seed needs 1 to 200 characters, not {quote(seed)}.")
    lengths, used, sheets = _usual_lengths(asked, n_labels), set[Hashable](), []
    for student in students:
        random = Random(repr((seed, *student)))
        codes = ("".join(random.choices(_CODE_LETTERS, k=6)) for _ in range(_MOST_TRIES))
        code = _unused(codes, used)
        alike = (t for t, found in _trees(random, asked, n_labels, _MOST_TRIES) if found == lengths)
        orders = table_scenario(_unused(alike, used), methods=asked)
        build = _fresh_if_possible(_constructions(random), used)
        table = _unused(_stalling_tables(random), used) if intervals else None
        posteriors = table and Posteriors(**table_fields(table))
        questions = {"orders": orders, "intervals": posteriors, "construction": build}
        sheets.append(Sheet.model_validate({"code": code, **student._asdict(), **questions}))
        on_sheet()
    return Key(seed=seed, sheets=tuple(sheets))


def _fresh_if_possible(
    questions: Iterator[construction.Construction], used: set[Hashable]
) -> construction.Construction:
    """A large class has more students than there are sets of conditions."""
    for question in islice(questions, 5):
        if question.text not in used:
            break
    used.add(question.text)
    return question


def _unused(candidates: Iterator[Found], used: set[Hashable]) -> Found:
    for candidate in candidates:
        if candidate not in used:
            used.add(candidate)
            return candidate
    raise InputError("There are too few different exercises like this. Use more labels.")


def _trees(
    random: Random, methods: Sequence[str], n_labels: int, tries: int
) -> Iterator[tuple[TableTree, tuple[int, ...]]]:
    """Tie-free trees on which greedy search misses, each with the methods' numbers of steps."""
    grid = 10 if n_labels == 4 else 20  # tenths have too few trees of 3 labels, and none of 5
    for _ in range(tries):
        tree = distinct_tree(n_labels, grid, lambda _: random.uniform(0.12, 0.88))
        if tree and has_missed(tree, search(tree, "greedy")):
            traces = [tie_free_search(tree, method) for method in methods]
            if all(traces):
                yield tree, tuple(trace.n_explored for trace in traces if trace)


@lru_cache(maxsize=32)
def _usual_lengths(methods: tuple[str, ...], n_labels: int) -> tuple[int, ...]:
    counts = Counter(found for _, found in _trees(Random(0), methods, n_labels, _PILOT_TREES))
    if not counts:
        raise InputError("No tree without ties was found for these searches.")
    return counts.most_common(1)[0][0]


def _constructions(random: Random) -> Iterator[construction.Construction]:
    """Each is made from a tree that solves it. Close calls make a miss likelier."""
    for _ in range(_MOST_TRIES):
        tree = distinct_tree(
            construction.N_LABELS,
            20,
            lambda prefix: random.uniform(*((0.05, 0.95) if len(prefix) == 2 else (0.25, 0.75))),
        )
        trace = tree and tie_free_search(tree, _BROKEN_METHOD)
        if tree and trace and has_missed(tree, trace):
            leaves = leaf_probabilities(tree)
            yield construction.Construction(
                method=_BROKEN_METHOD,
                answer=spell(trace.prediction),
                best=spell(max(leaves, key=leaves.__getitem__)),
                given=("", random.choice("01")),
                example=tree.to_dict(),
            )


def _stalling_tables(random: Random) -> Iterator[GradeTable]:
    tables = (round_posteriors(random, 3, 5) for _ in range(_MOST_TRIES))
    for table in filter(_widens_clearly, tables):
        greedy, best = (search_intervals(table.rows, method) for method in ("greedy", "exact"))
        if best.expected_f > greedy.expected_f + 1e-3:
            yield table


def _widens_clearly(table: GradeTable) -> bool:
    """Whether greedy search makes the usual number of steps, each to a sole best bid."""
    state = allocation_after(table, 1, [])
    for _ in range(WIDENINGS):
        *_, second, best = sorted(bids := state.bids())
        if best <= max(second, state.price()) + TOLERANCE:
            return False
        state.widen(int(bids.argmax()))
    return bool(state.bids().max() < state.price() - TOLERANCE)
