"""In which order does a search take the nodes?"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.judging.orders import read_order, write_order
from labeltrace.chains.judging.referee import judge_order
from labeltrace.chains.searching.run import search
from labeltrace.chains.trees.node import Prefix, spell
from labeltrace.chains.trees.tree import Tree
from labeltrace.display.trees.feedback import Feedback
from labeltrace.scenarios.examples import MOST_ORDER_LABELS, example_of
from labeltrace.scenarios.tree_scenario import Order, TreeScenario
from labeltrace.teaching.homework.question import Mark, stepwise
from labeltrace.teaching.mistakes.orders import mistakes_in_order
from labeltrace.teaching.tree_searches import method_name

_MOST_SHOWN = 500
_ASIDE = re.compile(r"\w[ ,;]{0,3}[(\[][01]+[)\]]")


@dataclass(frozen=True)
class NodeOrder:
    scenario: TreeScenario
    method: str
    form = "1, 10, 101, …"
    words = ("root",)

    @property
    def topic(self) -> str:
        return f"The order of {method_name(self.method)}"

    @property
    def text(self) -> str:
        return f"List the nodes that {method_name(self.method)} explores after the root, in order."

    def solution(self) -> str:
        return write_order(search(self._tree, self.method).explored)

    def mark(self, answer: str) -> Mark:
        try:
            order = read_order(answer)
        except InputError as error:
            return Mark(doubt=str(error))
        if not order:
            return Mark(doubt="It names no node.")
        if len(longest := max(order, key=len)) > self._tree.n_labels:
            return Mark(doubt=f"{quote(spell(longest))} is longer than any node of the tree.")
        ruling = judge_order(self._tree, self.method, order)
        mistake = Feedback(ruling, typed=True).mistake()
        mark = stepwise(ruling.n_right, ruling.n_steps, mistake)
        if not mistake:
            return mark
        mark = mark._replace(
            view=self.view_of(order, ruling.n_right),
            explanations=mistakes_in_order(self._tree, self.method, order),
        )
        return mark.doubted(self._doubt(answer, order, ruling.n_right == ruling.n_steps))

    def view_of(self, order: Sequence[Prefix], n_right: int) -> TreeScenario | None:
        """Return the order beside the search, at its first mistake. It names no student."""
        if self._tree.n_labels > MOST_ORDER_LABELS:
            return None
        nodes = write_order(prefix[:30] for prefix in order[:_MOST_SHOWN])
        shown = Order(name="The mistake", method=self.method, nodes=nodes)
        fields = {"methods": (self.method,), "order": shown, "step": n_right + 2}
        return self.scenario.model_copy(update=fields | {"lesson": self.text})

    def _doubt(self, answer: str, order: Sequence[Prefix], is_complete: bool) -> str:
        """Signs of another notation: "0 1" for 01, the answer said again or first, a cut node
        aside."""
        repeats = list((Counter(order) - Counter(set(order))).elements())
        repeats_leaf = any(len(node) == self._tree.n_labels for node in repeats)
        if len(repeats) > 1 or (is_complete and repeats_leaf):
            return f"Node {spell(repeats[0])} comes twice, so the list may mean something else."
        if len(order[0]) == self._tree.n_labels > 2:  # with fewer labels, one slip reverses it
            path = [order[0][:depth] for depth in range(1, len(order[0]) + 1)]
            for reading in (order[::-1], order[1:] or path, [*order[1:], order[0]]):
                if not Feedback(judge_order(self._tree, self.method, reading)).mistake():
                    return "It starts with the leaf, and is right if that is meant as the outcome."
        return "It is not clear what the brackets mean." if _ASIDE.search(answer) else ""

    @cached_property
    def _tree(self) -> Tree:
        return example_of(self.scenario).tree
