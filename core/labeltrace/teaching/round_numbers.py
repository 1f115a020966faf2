"""Seeded trees and posteriors with numbers that can be multiplied by hand."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random

from labeltrace.base.names import default_names
from labeltrace.base.numbers import log
from labeltrace.base.ties import log_above
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.searching.run import search
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Prefix, spell
from labeltrace.chains.trees.outline import Outline
from labeltrace.chains.trees.table_tree import TableTree, inner_prefixes
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.teaching.tree_searches import TAUGHT_SEARCHES

TAGS = ("beach", "sunset", "people", "boat")
_TENTHS = (0.1, 0.2, 0.3, 0.3, 0.4, 0.4, 0.4, 0.5, 0.6, 0.6, 0.6, 0.7, 0.7, 0.8, 0.9)
_TWO_WAYS = ((0.5, 0.5), (0.6, 0.4), (0.6, 0.4), (0.7, 0.3), (0.8, 0.2), (0.9, 0.1))
_SENTENCE_PARTS = (
    (("cat", "dog", "bird", "child", "fox"), ((0.5, 0.3, 0.2), (0.5, 0.4, 0.1), (0.6, 0.3, 0.1))),
    (("sings", "sleeps", "runs", "waits", "eats"), _TWO_WAYS),
    (("here", "alone", "again", "today", "well"), _TWO_WAYS),
)


def tenths_tree(rng: Random, n_labels: int) -> TableTree:
    """Return a random tree in tenths, which may well have ties."""
    return TableTree({prefix: rng.choice(_TENTHS) for prefix in inner_prefixes(n_labels)})


def tenths_outline(rng: Random) -> Outline:
    """Return a random tree of three-word sentences, in tenths."""
    rows: dict[Prefix, dict[str, float]] = {}
    level: list[Prefix] = [()]
    for words, splits in _SENTENCE_PARTS:
        for prefix in level:
            edges = rng.choice(splits)
            rows[prefix] = dict(zip(rng.sample(words, len(edges)), edges, strict=True))
        level = [(*prefix, word) for prefix in level for word in rows[prefix]]
    return Outline("The", rows)


def distinct_tree(n_labels: int, grid: int, target: Callable[[Prefix], float]) -> TableTree | None:
    """Return a tree in which no two nodes are equally probable, or None. Each fork takes the
    multiple of 1 / `grid` that is nearest to its `target` and keeps the nodes distinct."""
    table, g, used = {}, {"": 1}, {grid**n_labels}
    for prefix in inner_prefixes(n_labels):
        name = spell(prefix)
        wanted = target(prefix) * grid
        unit = grid ** (n_labels - len(prefix) - 1)
        for yes in sorted(range(1, grid), key=lambda parts: abs(parts - wanted)):
            children = {g[name] * yes * unit, g[name] * (grid - yes) * unit}
            if len(children) == 2 and used.isdisjoint(children):
                break
        else:
            return None
        used |= children
        g[name + "1"], g[name + "0"] = g[name] * yes, g[name] * (grid - yes)
        table[name] = float(Fraction(yes, grid))
    return TableTree(table)


def leaf_probabilities(tree: TableTree) -> dict[Prefix, float]:
    leaves: dict[Prefix, float] = {(): 1.0}
    for prefix, yes in zip(inner_prefixes(tree.n_labels), tree.to_dict().values(), strict=True):
        g = leaves.pop(prefix)
        leaves[*prefix, 0], leaves[*prefix, 1] = g * (1 - yes), g * yes
    return leaves


def has_missed(tree: TableTree, trace: Trace) -> bool:
    return log_above(log(max(leaf_probabilities(tree).values())), trace.log_probability)


def tie_free_search(tree: TableTree, method: str) -> Trace | None:
    """Return the search's trace; None if the tie rule decided anything."""
    ties: list[Sequence[Prefix]] = []

    def first(tied: Sequence[Prefix]) -> Prefix:
        ties.append(tied)
        return tied[0]

    trace = search(tree, method, choose_tie=first)
    parsed = parse_method(method)
    ties_with_bar = TAUGHT_SEARCHES[parsed.name].ties_with_bar
    on_a_bar = ties_with_bar is not None and ties_with_bar(parsed, trace)
    return None if ties or on_a_bar else trace


def round_posteriors(rng: Random, n_labels: int, n_grades: int, grid: int = 20) -> GradeTable:
    """Return random posteriors in multiples of 1 / `grid`, on the grades 1, 2, 3 …"""
    rows = []
    for _ in range(n_labels):
        weights = [rng.gammavariate(2, 1) for _ in range(n_grades)]
        drawn = rng.choices(range(n_grades), weights, k=grid)
        rows.append(tuple(drawn.count(grade) / grid for grade in range(n_grades)))
    grades = tuple(str(grade) for grade in range(1, n_grades + 1))
    return GradeTable(default_names(n_labels), grades, tuple(rows))
