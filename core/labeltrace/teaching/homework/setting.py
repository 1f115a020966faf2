"""Draws an exercise for each student. All take the same number of steps, and none depends on a
tie. A sheet follows from the homework and its student, never from the rest of the roster."""

import hashlib
import json
import secrets
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.judging.referee import check_has_one_order
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.trees.node import spell
from labeltrace.chains.trees.table_tree import TableTree
from labeltrace.grades.judging.referee import allocation_after
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching import batch_widths
from labeltrace.grades.searching.matrix import best_masses, running_totals
from labeltrace.grades.searching.run import search_intervals
from labeltrace.scenarios.grade_scenario import Posteriors, table_fields
from labeltrace.scenarios.scenario import MAX_PANELS
from labeltrace.scenarios.tree_scenario import table_scenario
from labeltrace.teaching.homework import construction
from labeltrace.teaching.homework.hand_ins import digest_of
from labeltrace.teaching.homework.key import Key, Sheet, default_name
from labeltrace.teaching.homework.roster import MAX_NAME, MAX_STUDENTS, Roster, Student
from labeltrace.teaching.homework.sheet_trees import draw_tree
from labeltrace.teaching.mistakes.intervals import mistakes_in_intervals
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
_CODE_LENGTH = 6
_MOST_TRIES = 50_000
_MOST_BATCHES = 200

Found = TypeVar("Found")


class _Recipe(NamedTuple):
    """All that a sheet follows from, besides its student."""

    homework: str
    seed: str
    methods: tuple[str, ...]
    n_labels: int
    intervals: bool
    counterexample: bool
    earlier_tree: TableTree | None = None
    """For latecomers: the first sheet's, which an earlier version may have drawn."""


def secret_seed() -> str:
    return secrets.token_hex(6)


def set_worksheets(
    students: Sequence[Student],
    seed: str,
    methods: Sequence[str] = DEFAULT_METHODS,
    n_labels: int = 4,
    *,
    intervals: bool = True,
    counterexample: bool = True,
    name: str = "",
    on_sheet: Callable[[], object] = lambda: None,
) -> Key:
    """Return the key of a new homework. Any other argument but `students` makes it another one."""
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
    name = " ".join(name.split())
    if len(name) > MAX_NAME:
        raise InputError(f"A homework's name has up to {MAX_NAME} characters.")
    left_out = [] if counterexample else ["counterexample"]
    homework = digest_of(json.dumps([name, seed, asked, n_labels, intervals, *left_out]).encode())
    recipe = _Recipe(homework, seed, asked, n_labels, intervals, counterexample)
    sheets = _with_more_sheets((), students, recipe, on_sheet)
    return Key(name=name or default_name(homework), id=homework, seed=seed, sheets=sheets)


def with_latecomers(key: Key, roster: Roster, on_sheet: Callable[[], object] = lambda: None) -> Key:
    """Return the same homework, with a sheet added for each student of the roster who has none."""
    first = key.sheets[0]
    if key.is_common or not first.orders:
        raise InputError("This is not the key of a set of worksheets.")
    known = roster.places_among([sheet.student for sheet in key.sheets])
    late = [student for student, at in zip(roster.students, known, strict=True) if at is None]
    tree, parts = first.orders.table, (first.intervals is not None, first.construction is not None)
    recipe = _Recipe(key.homework, key.seed, first.orders.methods, tree.n_labels, *parts, tree)
    sheets = _with_more_sheets(key.sheets, late, recipe, on_sheet)
    return key.but(sheets=sheets).with_roster(roster)


def _with_more_sheets(
    sheets: Sequence[Sheet],
    students: Sequence[Student],
    recipe: _Recipe,
    on_sheet: Callable[[], object],
) -> tuple[Sheet, ...]:
    if len(sheets) + len(students) > MAX_STUDENTS:
        raise InputError(f"A homework has up to {MAX_STUDENTS:,} sheets.")
    by_code = {sheet.code: sheet for sheet in sheets}
    for student in students:
        sheet = _sheet_for(student, recipe)
        if other := by_code.get(sheet.code):
            raise InputError(
                f"{quote(student.who)} would get the sheet code of {quote(other.who)}. "
                "Add an initial to the name."
            )
        by_code[sheet.code] = sheet
        on_sheet()
    return tuple(by_code.values())


def _sheet_for(student: Student, recipe: _Recipe) -> Sheet:
    random = Random(repr((recipe.homework, recipe.seed, *student)))
    tree = draw_tree(random, recipe.methods, recipe.n_labels, recipe.earlier_tree)
    table = _first(_stalling_tables(random)) if recipe.intervals else None
    sheet = Sheet(
        name=student.name,
        id=student.id,
        orders=table_scenario(tree, methods=recipe.methods),
        intervals=Posteriors(**table_fields(table)) if table else None,
        construction=_first(_constructions(random)) if recipe.counterexample else None,
    )
    return sheet.but(code=_code_of(sheet, recipe.homework))


def _code_of(sheet: Sheet, homework: str) -> str:
    """Return a code that changes with the homework, the student, and every number asked about."""
    digest = hashlib.sha256(json.dumps([homework, sheet.written()], sort_keys=True).encode())
    letters = (_CODE_LETTERS[byte % len(_CODE_LETTERS)] for byte in digest.digest())
    return "".join(letters)[:_CODE_LENGTH]


def _first(candidates: Iterator[Found]) -> Found:
    for candidate in candidates:
        return candidate
    raise InputError("No exercise without ties was found for these searches. Use more labels.")


def _constructions(random: Random) -> Iterator[construction.Construction]:
    """Yield questions, each made from a tree that solves it. Close calls make a miss likelier."""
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
    """Yield posteriors on which greedy search and BR_nd both miss, with different intervals."""
    tables = (table for _ in range(_MOST_BATCHES) for table in _promising_tables(random))
    for table in filter(_widens_clearly, tables):
        best = search_intervals(table.rows, "exact")
        mistaken = (search_intervals(table.rows, method) for method in ("greedy", "br"))
        if all(
            best.expected_f > trace.expected_f + 1e-3
            and len(mistakes_in_intervals(table, 1, trace.intervals)) == 1
            for trace in mistaken
        ):
            yield table


def _promising_tables(random: Random) -> Iterator[GradeTable]:
    """Yield those of a batch of tables on which the three searches choose different widths."""
    pool = round_posteriors(random, 24, 5)
    picks = np.array([random.sample(range(len(pool.rows)), 3) for _ in range(400)])
    mass = best_masses(running_totals(np.array(pool.rows)[picks]))
    greedy = batch_widths.greedy(mass, 1)
    alone = batch_widths.binary_relevance(mass, 1)
    best = batch_widths.exact(mass, 1)
    differ = [(a != b).any(axis=1) for a, b in combinations((greedy, alone, best), 2)]
    for pick in picks[np.all(differ, axis=0) & (greedy.sum(axis=1) == 3 + WIDENINGS)]:
        yield GradeTable(pool.labels[:3], pool.grades, tuple(pool.rows[at] for at in pick))


def _widens_clearly(table: GradeTable) -> bool:
    """Whether greedy search makes the usual number of steps, each to a sole best bid."""
    state = allocation_after(table, 1, [])
    for _ in range(WIDENINGS):
        *_, second, best = sorted(bids := state.bids())
        if best <= max(second, state.price()) + TOLERANCE:
            return False
        state.widen(int(bids.argmax()))
    return bool(state.bids().max() < state.price() - TOLERANCE)
