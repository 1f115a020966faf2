"""Is a user's heuristic admissible, and how tight is it?"""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random
from statistics import fmean
from typing import NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import counted
from labeltrace.base.ties import log_above
from labeltrace.chains.searching.bounds import LevelBound, cheap_depth
from labeltrace.chains.searching.own_bound import OwnBound
from labeltrace.chains.searching.run import search
from labeltrace.chains.trees.node import Node, Prefix, spell
from labeltrace.chains.trees.tree import Oracle, Tree

_MOST_ENUMERATED_LABELS = 12
_SAMPLED_NODES, _NODES_FOR_EACH_SAMPLE = 100, 500
_LISTED_VIOLATIONS = 5


class Violation(NamedTuple):
    prefix: Prefix
    value: float
    truth: float


class _Best(NamedTuple):
    """The best continuation below a node, and the leaf that it ends in."""

    log_probability: float
    leaf: Prefix


@dataclass(frozen=True, repr=False)
class HeuristicCheck:
    """What `check_heuristic` found. It prints as a report."""

    violations: tuple[Violation, ...]
    """Where it is too low, the worst first."""
    paths: Mapping[Prefix, Prefix]
    """For each of those prefixes, the leaf that beats it."""
    n_checked: int
    sampled: bool
    looseness: float
    """Its value over the truth, as a geometric mean. 1 is perfect."""
    looseness_of_paper: float | None
    """The same for ĥ∞, where that can be worked out."""

    @property
    def admissible(self) -> bool | None:
        """Return whether it is never too low; None if it passed on a sample of the nodes."""
        if self.violations:
            return False
        return None if self.sampled else True

    def __repr__(self) -> str:
        nodes = counted(self.n_checked, "sampled node" if self.sampled else "node")
        lines = [
            {
                True: f"Admissible: never too low at any of this tree's {nodes}.",
                False: f"Not admissible: too low at {len(self.violations):,} of {nodes}.",
                None: f"Not too low at {nodes}. The tree is too large to check them all.",
            }[self.admissible]
        ]
        lines += [
            f"At {spell(prefix)} it says {value:.4g}, but the path on to "
            f"{spell(self.paths[prefix])} has {truth:.4g}."
            for prefix, value, truth in self.violations[:_LISTED_VIOLATIONS]
        ]
        truth_is = "the best continuation that was found" if self.sampled else "the truth"
        papers = self.looseness_of_paper
        beside = "" if papers is None else f", and ĥ∞ {papers:.3g} times"
        return "\n".join(
            [*lines, f"On average it is {self.looseness:.3g} times {truth_is}{beside}."]
        )


def check_heuristic(tree: Tree, heuristic: Callable[..., float]) -> HeuristicCheck:
    """Compare a heuristic with the best continuation below each node that A* could ask it about:
    all but the root and the leaves. Beyond 12 labels, a seeded sample of them is checked.

    >>> from labeltrace import TableTree
    >>> check_heuristic(TableTree({"": 0.6, "0": 0.9, "1": 0.55}), lambda prefix: 0.6)
    Not admissible: too low at 1 of 2 nodes.
    At 0 it says 0.6, but the path on to 01 has 0.9.
    On average it is 0.853 times the truth, and ĥ∞ 1 times.
    """
    if not isinstance(tree, Tree) or not callable(heuristic):
        wrong = heuristic if isinstance(tree, Tree) else tree
        raise InputError(f"check_heuristic takes a tree and a function, not {quote(wrong)}.")
    oracle = Oracle(tree)
    own = OwnBound(heuristic)
    papers = LevelBound(tree.n_labels)
    sampled = tree.n_labels > _MOST_ENUMERATED_LABELS
    truths = _sampled_best_paths(oracle) if sampled else _all_best_paths(oracle)
    guesses = {node: own.log_h(oracle, node) for node in truths}
    too_low = [node for node in truths if log_above(truths[node].log_probability, guesses[node])]
    too_low.sort(key=lambda node: guesses[node] - truths[node].log_probability)

    def looseness(log_h: Callable[[Node], float]) -> float:
        gaps = [log_h(node) - best.log_probability for node, best in truths.items()]
        return math.exp(fmean(gaps or [0]))

    has_papers = not sampled or cheap_depth(tree) == tree.n_labels
    return HeuristicCheck(
        tuple(
            Violation(node.prefix, math.exp(guesses[node]), math.exp(truths[node].log_probability))
            for node in too_low
        ),
        {node.prefix: truths[node].leaf for node in too_low},
        len(truths),
        sampled,
        looseness(guesses.__getitem__),
        looseness(lambda node: papers.log_h(oracle, node)) if has_papers else None,
    )


def _all_best_paths(oracle: Oracle) -> dict[Node, _Best]:
    truths = {}

    def best_below(node: Node) -> _Best:
        ways = []
        for child in oracle.children(node):
            rest = best_below(child)
            ways.append(_Best(child.log_edge + rest.log_probability, rest.leaf))
        if ways and node.depth:
            truths[node] = max(ways)
        return max(ways, default=_Best(0.0, node.prefix))

    best_below(Node())
    return truths


def _sampled_best_paths(oracle: Oracle) -> dict[Node, _Best]:
    """Return the best paths found below sampled nodes. Even unproved, they refute a lower ĥ."""
    truths = {}
    for node in dict.fromkeys(_drawn_nodes(oracle)):
        below = _Subtree(oracle.tree, node.prefix)
        traces = (
            search(below, way, max_nodes=_NODES_FOR_EACH_SAMPLE) for way in ("greedy", "epsilon:0")
        )
        truths[node] = max(_Best(t.log_probability, node.prefix + t.prediction) for t in traces)
    return truths


def _drawn_nodes(oracle: Oracle) -> Iterator[Node]:
    """Yield random nodes: likely ones, as a search meets them, and their siblings."""
    rng, root = Random(0), Node()
    for _ in range(_SAMPLED_NODES):
        node = root
        for _ in range(rng.randrange(oracle.n_labels - 1)):
            no, yes = oracle.children(node)
            node = yes if rng.random() < yes.edge else no
        yield rng.choice(oracle.children(node))


class _Subtree(Tree):
    def __init__(self, tree: Tree, prefix: Prefix) -> None:
        self.labels, self._tree, self._prefix = tree.labels[len(prefix) :], tree, prefix

    def probability(self, prefix: Prefix) -> float:
        return self._tree.probability(self._prefix + prefix)
