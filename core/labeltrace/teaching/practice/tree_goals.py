"""Break the algorithm: goals for a tree, and a small edit that brings one nearer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from operator import xor

from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.base.numbers import log
from labeltrace.base.phrases import counted
from labeltrace.base.ties import log_above
from labeltrace.chains.searching.run import search
from labeltrace.chains.trees.node import spell
from labeltrace.chains.trees.table_tree import TableTree, inner_prefixes
from labeltrace.display.trees.numbers import show_pair
from labeltrace.display.trees.searches.catalogue import look_of
from labeltrace.scenarios.scenario import load_scenario
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.teaching.round_numbers import TAGS, leaf_probabilities

_VALUES = tuple(twentieths / 20 for twentieths in range(1, 20) if twentieths != 10)
SAVED_NODES = 3

Edits = dict[str, float]


@dataclass(frozen=True)
class TreeGoal:
    title: str
    task: str
    methods: tuple[str, ...]
    levels: tuple[float, ...]
    worked_tree: str
    judge: Callable[[TableTree], tuple[bool, str]]
    """Whether the goal is met, and the numbers that say so."""

    def start(self) -> TableTree:
        """Return a tree with the same edges across each level, on which no search goes wrong."""
        table = {prefix: self.levels[len(prefix)] for prefix in inner_prefixes(len(self.levels))}
        return TableTree(table, TAGS[: len(self.levels)])

    def hint(self, tree: TableTree) -> str:
        edits = self.plan(tree)
        prefix, value = next(iter(edits.items()))
        rest = len(edits) - 1
        then = f"At most {counted(rest, 'more edit')} will do it." if rest else "That does it."
        now = tree.probability(prefix)
        return f"Change the edge into node {prefix}1 from {now:g} to {value:g}. {then}"

    def plan(self, tree: TableTree) -> Edits:
        """Return the smallest single edit that meets the goal, else the fewest that lead to one of
        a few known solutions. Making the first edit always shortens the next plan."""
        table = tree.to_dict()
        singles = [
            (abs(value - table[prefix]), prefix, value) for prefix in table for value in _VALUES
        ]
        for _, prefix, value in sorted(singles):
            if self._holds(table | {prefix: value}):
                return {prefix: value}
        return min((self._needed(table, known) for known in _solutions(self)), key=len)

    def _needed(self, table: Edits, solution: Edits) -> Edits:
        edits = {prefix: value for prefix, value in solution.items() if value != table[prefix]}
        for prefix in reversed(list(edits)):
            fewer = {other: value for other, value in edits.items() if other != prefix}
            if self._holds(table | fewer):
                edits = fewer
        return edits

    def _holds(self, table: Edits) -> bool:
        return self.judge(TableTree(table))[0]


@cache
def _solutions(goal: TreeGoal) -> list[Edits]:
    """Return the worked tree's variants that meet the goal, with yes and no swapped by level."""
    table = load_scenario(SAMPLE_DIR / "trees" / f"{goal.worked_tree}.json", TreeScenario).table
    mirrored = [
        {
            spell(tuple(map(xor, prefix, swaps))): round(
                abs(swaps[len(prefix)] - table.probability(prefix)), 2
            )
            for prefix in inner_prefixes(table.n_labels)
        }
        for swaps in product((0, 1), repeat=table.n_labels)
    ]
    return [TableTree(each).to_dict() for each in mirrored if goal.judge(TableTree(each))[0]]


def _misses(method: str) -> Callable[[TableTree], tuple[bool, str]]:
    def judge(tree: TableTree) -> tuple[bool, str]:
        trace, leaves = search(tree, method), leaf_probabilities(tree)
        best = max(leaves, key=leaves.__getitem__)
        found, most = show_pair(trace.log_probability, log(leaves[best]))
        answer = f"{look_of(method).title} answers {spell(trace.prediction)} with {found}"
        if log_above(log(leaves[best]), trace.log_probability):
            return True, f"{answer}, but {spell(best)} has {most}."
        return False, f"{answer}, and no leaf beats that."

    return judge


def _wider_loses(tree: TableTree) -> tuple[bool, str]:
    narrow, wide = (search(tree, method).log_probability for method in ("beam:1", "beam:2"))
    numbers = "BS(1) reaches {}, and BS(2) {}.".format(*show_pair(narrow, wide))
    return log_above(narrow, wide), numbers


def _bound_saves(tree: TableTree) -> tuple[bool, str]:
    blind, guided = (search(tree, method).n_explored for method in ("epsilon:0", "astar:inf"))
    counts = f"Uniform cost explores {blind} nodes, and A* {guided}: it saves {blind - guided}."
    return blind - guided >= SAVED_NODES, counts


TREE_GOALS = {
    "greedy": TreeGoal(
        "Greedy misses",
        "Make greedy search end on a leaf that is not the most probable.",
        ("greedy",),
        (0.8, 0.7, 0.6),
        "paper",
        _misses("greedy"),
    ),
    "beam": TreeGoal(
        "Beam 2 loses to beam 1",
        "Make the wider beam end on a less probable leaf than the narrower one.",
        ("beam:1", "beam:2"),
        (0.55, 0.6, 0.65, 0.7),
        "wider_beam",
        _wider_loses,
    ),
    "epsilon": TreeGoal(
        "The cut-off misses",
        "Make the cut-off at ε = 0.25 end on a leaf that is not the most probable.",
        ("epsilon:0.25",),
        (0.8, 0.7, 0.6),
        "paper",
        _misses("epsilon:0.25"),
    ),
    "bound": TreeGoal(
        "ĥ∞ saves three nodes",
        "Make A* explore at least three nodes fewer than uniform cost, which has no bound.",
        ("epsilon:0", "astar:inf"),
        (0.8, 0.7, 0.6),
        "paper",
        _bound_saves,
    ),
}
