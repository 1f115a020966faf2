"""Several searches of one tree, judged against its most probable label sets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice, zip_longest
from typing import NamedTuple

from labeltrace.base.errors import InputError
from labeltrace.base.ties import log_above
from labeltrace.chains.events import Explored, NodeRecord
from labeltrace.chains.node import Prefix
from labeltrace.chains.ranking import LabelSet, Ranking, rank_label_sets
from labeltrace.chains.run import DEFAULT_MAX_NODES, search
from labeltrace.chains.trace import Trace
from labeltrace.chains.tree import Tree
from labeltrace.display.phrases import counted, listing
from labeltrace.display.trees.names import look_of
from labeltrace.display.trees.numbers import show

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
        """The optima or, where ranking ran out of nodes, the best answer of any search."""
        answers = [LabelSet(trace.prediction, trace.log_probability) for trace in self.traces]
        return self.ranking.optima or tuple(sorted(answers, key=lambda answer: -answer[1])[:1])

    @cached_property
    def optimum_is_known(self) -> bool:
        return bool(self.ranking.label_sets) or any(trace.certified for trace in self.traces)

    def is_optimal(self, trace: Trace) -> bool | None:
        """None where no search could establish the optimum."""
        if log_above(self.best_known[0].log_probability, trace.log_probability):
            return False
        return True if self.optimum_is_known else None

    def is_right(self, trace: Trace) -> bool | None:
        return None if self.truth is None else trace.prediction == self.truth

    @cached_property
    def cut_short(self) -> list[Trace]:
        """The searches that their node budget stopped. It makes no difference to greedy."""
        return [trace for trace in self.traces if trace.budget_reached and trace.method != "greedy"]

    def partings(self) -> list[Parting]:
        return [_parting(first, second) for first, second in combinations(self.traces, 2)]

    def verdict(self) -> str:
        if not self.traces:
            return ""
        lucky = [t for t in self.traces if self.is_right(t) and self.is_optimal(t) is False]
        luck = f" Yet the true labels are the answer of {_titles(lucky)}." if lucky else ""
        budget = f" {_titles(self.cut_short)} ran out of nodes." if self.cut_short else ""
        return self._outcome() + luck + budget

    def _outcome(self) -> str:
        best = show(self.best_known[0].log_probability)
        found = [trace for trace in self.traces if self.is_optimal(trace) is not False]
        missed = [trace for trace in self.traces if self.is_optimal(trace) is False]
        if not self.optimum_is_known:
            return f"No search proved its answer; the best, {best}, came from {_titles(found)}."
        goal = f"the most probable answer ({best}{self._truth_remark(found)})"
        if not found:
            return f"{_titles(missed)} missed {goal}."
        if missed:
            return f"{_titles(found)} found {goal}; {_titles(missed)} missed it."
        fewest = min(trace.n_explored for trace in found)
        cheapest = [trace for trace in found if trace.n_explored == fewest]
        if len(cheapest) == len(found):
            return f"{_titles(found)} found {goal} in {counted(fewest, 'node')}."
        most = max(trace.n_explored for trace in found)
        dearest = [trace for trace in found if trace.n_explored == most]
        costs = (
            f"{_titles(cheapest)} explored {counted(fewest, 'node')}, {_titles(dearest)} {most:,}"
        )
        return f"All found {goal}; {costs}."

    def _truth_remark(self, found: list[Trace]) -> str:
        if self.truth is None:
            return ""
        answers = {trace.prediction for trace in found} or {self.best_known[0].values}
        if self.truth not in answers:
            return ", but not the true one"
        return ", and the true one" if len(answers) == 1 else ""


def compare(
    tree: Tree,
    methods: Sequence[str],
    truth: Prefix | None = None,
    max_nodes: int = DEFAULT_MAX_NODES,
) -> Comparison:
    """Run each method. One that is refused does not stop the others."""
    outcomes: dict[str, Trace | Refusal] = {}
    for method in dict.fromkeys(methods):
        try:
            outcomes[method] = search(tree, method, max_nodes=max_nodes)
        except InputError as error:
            outcomes[method] = Refusal(method, str(error))
    ranking = rank_label_sets(tree, RANKED_LABEL_SETS, RANKING_NODES)
    return Comparison(tree, tuple(outcomes[method] for method in methods), ranking, truth)


def explored_nodes(trace: Trace, limit: int | None = None) -> Iterator[NodeRecord]:
    return islice((event.node for event in trace.events if isinstance(event, Explored)), limit)


def _parting(first: Trace, second: Trace) -> Parting:
    # Until they part, two searches meet the same nodes in the same order, so their ids agree.
    pairs = zip_longest(explored_nodes(first), explored_nodes(second))
    for step, (mine, theirs) in enumerate(pairs, start=1):
        if mine is None or theirs is None or mine.id != theirs.id:
            return Parting(first, second, step, (mine, theirs))
    return Parting(first, second, None, (None, None))


def _titles(traces: list[Trace]) -> str:
    return listing(list(dict.fromkeys(look_of(trace.method).title for trace in traces)))
