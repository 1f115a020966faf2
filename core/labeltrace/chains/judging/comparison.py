"""Several searches of one tree, judged against its most probable label sets."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice, zip_longest
from typing import NamedTuple

from labeltrace.base.errors import InputError
from labeltrace.base.ties import log_above
from labeltrace.chains.judging.ranking import LabelSet, Ranking, rank_label_sets
from labeltrace.chains.searching.events import Explored, NodeRecord
from labeltrace.chains.searching.methods import search_of
from labeltrace.chains.searching.run import DEFAULT_MAX_NODES, search
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.tree import Tree

RANKED_LABEL_SETS = 8
RANKING_NODES = 20_000
"""Judging the searches must not take much longer than a hard search does."""


class Refusal(NamedTuple):
    """A method that could not run, and why."""

    method: str
    message: str


class Parting(NamedTuple):
    """The first step at which two traces take different nodes; None where they never do."""

    first: Trace
    second: Trace
    step: int | None
    nodes: tuple[NodeRecord | None, NodeRecord | None]


@dataclass(frozen=True)
class Comparison:
    tree: Tree
    outcomes: tuple[Trace | Refusal, ...]
    ranking: Ranking
    truth: Prefix | None = None

    @property
    def traces(self) -> list[Trace]:
        return [outcome for outcome in self.outcomes if isinstance(outcome, Trace)]

    @cached_property
    def best_known(self) -> tuple[LabelSet, ...]:
        """Return the optima or, if ranking ran out of nodes, the best answer of any search."""
        answers = [LabelSet(trace.prediction, trace.log_probability) for trace in self.traces]
        return self.ranking.optima or tuple(sorted(answers, key=lambda answer: -answer[1])[:1])

    @cached_property
    def optimum_is_known(self) -> bool:
        return bool(self.ranking.label_sets) or any(trace.certified for trace in self.traces)

    @property
    def has_costly_bound(self) -> bool:
        """Return whether some search's bound took model calls that its count of nodes hides.
        Without a bound, a search makes one for each node but the leaves."""
        return any(trace.evaluations >= trace.n_explored for trace in self.traces)

    def is_optimal(self, trace: Trace) -> bool | None:
        """Return whether the answer is optimal; None if no search established the optimum."""
        if log_above(self.best_known[0].log_probability, trace.log_probability):
            return False
        return True if self.optimum_is_known else None

    def is_right(self, trace: Trace) -> bool | None:
        return None if self.truth is None else trace.prediction == self.truth

    @cached_property
    def cut_short(self) -> list[Trace]:
        """Return the searches that their node budget stopped, which never matters to greedy."""
        stopped = (trace for trace in self.traces if trace.budget_reached)
        return [trace for trace in stopped if not search_of(trace.method).is_greedy]

    def partings(self) -> list[Parting]:
        return [_parting(first, second) for first, second in combinations(self.traces, 2)]


def compare(
    tree: Tree,
    methods: Sequence[str | Method],
    truth: Prefix | None = None,
    max_nodes: int = DEFAULT_MAX_NODES,
    finished: Sequence[Trace] = (),
) -> Comparison:
    """Run each method. One that is refused does not stop the others. `finished` ones come last."""
    outcomes: dict[str | Method, Trace | Refusal] = {}
    for method in dict.fromkeys(methods):
        try:
            outcomes[method] = search(tree, method, max_nodes=max_nodes, progress=False)
        except InputError as error:
            outcomes[method] = Refusal(str(method), str(error))
    ordered = (*(outcomes[method] for method in methods), *finished)
    traces = [outcome for outcome in ordered if isinstance(outcome, Trace)]
    return Comparison(tree, ordered, ranking_for(tree, traces), truth)


def ranking_for(tree: Tree, traces: Sequence[Trace]) -> Ranking:
    """Return the best leaves, to judge the traces by. A slow model is asked only if needed."""
    if tree.max_seconds == math.inf:
        return rank_label_sets(tree, RANKED_LABEL_SETS, RANKING_NODES)
    if any(trace.certified or trace.budget_reached for trace in traces):
        return Ranking(())  # the best is known, or out of reach
    return rank_label_sets(tree, 1, RANKING_NODES)


def explored_nodes(trace: Trace, limit: int | None = None) -> Iterator[NodeRecord]:
    return islice((event.node for event in trace.events if isinstance(event, Explored)), limit)


def _parting(first: Trace, second: Trace) -> Parting:
    def is_same(mine: NodeRecord, theirs: NodeRecord) -> bool:
        if first.is_yes_no:  # until they part, they meet the same nodes in the same order
            return mine.id == theirs.id
        return first.prefix(mine) == second.prefix(theirs)

    pairs = zip_longest(explored_nodes(first), explored_nodes(second))
    for step, (mine, theirs) in enumerate(pairs, start=1):
        if mine is None or theirs is None or not is_same(mine, theirs):
            return Parting(first, second, step, (mine, theirs))
    return Parting(first, second, None, (None, None))
