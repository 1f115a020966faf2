"""What a lesson can say about a tree. Each public method is a placeholder of the same name."""

import math
from functools import cached_property, lru_cache
from itertools import compress
from statistics import fmean

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import labels_on
from labeltrace.chains.judging.comparison import Comparison, compare, explored_nodes
from labeltrace.chains.searching.bounds import LevelBound, check_depth
from labeltrace.chains.searching.run import search
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Node, Prefix, spell
from labeltrace.chains.trees.tree import Oracle
from labeltrace.chains.trees.typed_nodes import read_node
from labeltrace.data.samples.digits import SEGMENTS, digit_shown
from labeltrace.display.trees.alone_panel import answer_alone
from labeltrace.display.trees.layout import Drawing
from labeltrace.display.trees.names import LabelNames, names_of
from labeltrace.display.trees.numbers import show
from labeltrace.display.trees.verdict import verdict
from labeltrace.experiments.trained_samples import Training, trained
from labeltrace.scenarios.examples import Example, compare_trees, example_of
from labeltrace.scenarios.samples import training_of
from labeltrace.scenarios.tree_scenario import TreeScenario

AVERAGED_ROWS = 30
_NODES_FOR_EACH_ROW = 5_000


class TreeFacts:
    def __init__(self, scenario: TreeScenario) -> None:
        self._scenario = scenario

    def answer(self, method: str) -> str:
        """Return the answer in digits, or its words."""
        return self._names.listed(self._trace(method).prediction)

    def names(self, method: str) -> str:
        return self._names.answer(self._trace(method).prediction)

    def leaf(self, method: str) -> str:
        """Return the answer as `node` names it."""
        return self._names.phrase(self._trace(method).prediction)

    def node(self, node: str) -> str:
        """Return what the node means, as in "beach, not sunset"."""
        return self._names.phrase(read_node(self._example.tree, node))

    def length(self, method: str) -> int:
        return len(self._trace(method).prediction)

    def times(self, method: str, other: str) -> str:
        """Return how many times as probable the first search's answer is."""
        gap = self._trace(method).log_probability - self._trace(other).log_probability
        return show(gap, 2) if gap < math.log(10) else f"{float(show(gap, 2)):,.0f}"

    def different(self, method: str) -> int:
        """Count the leaves that the search reached, such as a sample's different answers."""
        trace = self._trace(method)
        return sum(map(trace.is_leaf, explored_nodes(trace)))

    def probability(self, method: str) -> str:
        return show(self._trace(method).log_probability)

    def order(self, method: str) -> str:
        return ", ".join(map(self._names.listed, self._trace(method).explored[1:40]))

    def taken(self, step: str, method: str) -> str:
        """Return the node of that step, in digits or words; the root is step 1."""
        return self._names.listed(self._taken(step, method))

    def taken_node(self, step: str, method: str) -> str:
        """Return the same as `node` names it."""
        return self._names.phrase(self._taken(step, method))

    def _taken(self, step: str, method: str) -> Prefix:
        nodes = {str(at): node for at, node in enumerate(self._trace(method).explored, start=1)}
        if step not in nodes:
            raise InputError(f"The search has the steps 1 to {len(nodes)}.")
        return nodes[step]

    def explored(self, method: str) -> str:
        return f"{self._trace(method).n_explored:,}"

    def evaluations(self, method: str) -> str:
        return f"{self._trace(method).evaluations:,}"

    def optimal(self, method: str) -> str:
        optimal = self._judge(method).is_optimal(self._trace(method))
        return {True: "yes", False: "no", None: "unknown"}[optimal]

    def outcome(self, method: str) -> str:
        """Return whether it "finds" or "misses" the most probable answer."""
        return "misses" if self.optimal(method) == "no" else "finds"

    def right(self, method: str) -> str:
        return "yes" if spell(self._truth) == self.answer(method) else "no"

    def truth(self) -> str:
        return labels_on(self._truth, self._example.tree.labels)

    def verdict(self) -> str:
        return verdict(compare_trees(self._scenario, self._example))

    def labels(self) -> int:
        return self._example.tree.n_labels

    def leaves(self) -> str:
        if not self._example.tree.is_yes_no:
            raise InputError("This counts the leaves of yes/no labels.")
        return f"{2 ** self.labels():,}"

    def edge(self, node: str) -> str:
        return show(self._node(node)[1].log_edge)

    def g(self, node: str) -> str:
        return show(self._node(node)[1].log_g)

    def h(self, node: str) -> str:
        """Return the node's ĥ∞."""
        return show(self._bounded(node).log_h)

    def bound(self, node: str) -> str:
        """Return the node's g × ĥ∞."""
        return show(self._bounded(node).log_priority)

    def mean_explored(self, method: str) -> str:
        return f"{_mean_costs(self._training, method)[0]:,.0f}"

    def mean_evaluations(self, method: str) -> str:
        return f"{_mean_costs(self._training, method)[1]:,.0f}"

    def averaged_rows(self) -> int:
        return AVERAGED_ROWS

    def rows(self) -> int:
        return len(trained(self._training).rows)

    def rows_right(self, which: str) -> int:
        """Count the held-out rows on which "greedy", "exact" or "alone" gives the truth."""
        truth = trained(self._training).truth
        return sum(answer == truth(row) for row, answer in enumerate(self._answers(which)))

    def percent_right(self, which: str) -> str:
        return f"{self.rows_right(which) / self.rows():.0%}"

    def rows_missed(self) -> int:
        """Count the rows on which greedy search misses the most probable answer."""
        pairs = zip(self._answers("greedy"), self._answers("exact"), strict=True)
        return sum(greedy != exact for greedy, exact in pairs)

    def rows_no_digit(self, which: str) -> int:
        return sum(self._digit(answer) is None for answer in self._answers(which))

    def digit(self, method: str) -> str:
        """Return what the lit segments show. The method may be "alone"."""
        answer = self._answer_alone if method == "alone" else self._trace(method).prediction
        digit = self._digit(answer)
        return "no digit" if digit is None else f"the digit {digit}"

    def _digit(self, answer: Prefix) -> int | None:
        labels = self._example.tree.labels
        if set(labels) != set(SEGMENTS):
            raise InputError("This view does not show a digit.")
        return digit_shown(list(compress(labels, answer)))

    def _answers(self, which: str) -> list[Prefix]:
        held_out = trained(self._training)
        if which == "alone":
            return [answer_alone(tuple(row)) for row in held_out.alone(held_out.features)]
        if which not in ("greedy", "exact"):
            raise InputError(f"This counts for greedy, exact or alone, not for {quote(which)}.")
        return list(map(tuple, getattr(held_out.survey, which)))

    @property
    def _answer_alone(self) -> Prefix:
        if self._example.alone is None:
            raise InputError('This view does not show each label "alone".')
        return answer_alone(self._example.alone)

    @cached_property
    def _names(self) -> LabelNames:
        return names_of(self._example.tree)

    @cached_property
    def _example(self) -> Example:
        return example_of(self._scenario)

    @property
    def _truth(self) -> tuple[int, ...]:
        if self._example.truth is None:
            raise InputError("This view has no true labels.")
        return self._example.truth

    @property
    def _training(self) -> Training:
        if self._scenario.sample is None:
            raise InputError("This view has no sample.")
        return training_of(self._scenario.sample)

    def _trace(self, method: str) -> Trace:
        return search(
            self._example.tree, method, max_nodes=self._scenario.max_nodes, progress=False
        )

    def _judge(self, method: str) -> Comparison:
        return compare(self._example.tree, [method], None, self._scenario.max_nodes)

    def _node(self, code: str) -> tuple[Oracle, Node]:
        drawing = Drawing(self._example.tree)
        index = drawing.add_path(read_node(self._example.tree, code))
        return drawing.oracle, drawing.nodes[index]

    def _bounded(self, code: str) -> Node:
        oracle, node = self._node(code)
        check_depth(oracle.tree, oracle.n_labels)
        node.log_h = LevelBound(oracle.n_labels).log_h(oracle, node)
        return node


@lru_cache(maxsize=64)
def _mean_costs(training: Training, method: str) -> tuple[float, float]:
    """Return the mean explored nodes and evaluations over the first held-out rows."""
    trees = map(trained(training).tree, range(AVERAGED_ROWS))
    traces = (search(tree, method, max_nodes=_NODES_FOR_EACH_ROW) for tree in trees)
    explored, evaluations = zip(*((t.n_explored, t.evaluations) for t in traces), strict=True)
    return fmean(explored), fmean(evaluations)
