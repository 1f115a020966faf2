"""In which order does a search take the nodes?"""

from dataclasses import dataclass
from functools import cached_property

from labeltrace.chains.methods import parse_method
from labeltrace.chains.orders import read_order_until_fault, write_order
from labeltrace.chains.referee import judge_order
from labeltrace.chains.run import search
from labeltrace.chains.tree import Tree
from labeltrace.display.trees.feedback import Feedback
from labeltrace.display.trees.names import look_of
from labeltrace.sharing.examples import example_of
from labeltrace.sharing.tree_scenario import Order, TreeScenario
from labeltrace.teaching.homework.question import Mark, stepwise

_MOST_SHOWN = 500


def method_name(method: str) -> str:
    parsed = parse_method(method)
    name = {
        "greedy": "greedy search",
        "beam": f"beam search with width {parsed.setting}",
        "epsilon": f"ε-A with ε = {parsed.setting}",
        "exhaustive": "exhaustive search",
        "exact": "branch and bound",
    }
    return name.get(parsed.name) or look_of(method).title


@dataclass(frozen=True)
class NodeOrder:
    scenario: TreeScenario
    method: str
    form = "1, 10, 101, …"

    @property
    def text(self) -> str:
        return f"List the nodes that {method_name(self.method)} explores after the root, in order."

    def solution(self) -> str:
        return write_order(search(self._tree, self.method).explored)

    def mark(self, answer: str, student: str) -> Mark:
        order, fault = read_order_until_fault(answer)
        ruling = judge_order(self._tree, self.method, order)
        mistake = fault if fault and ruling.taken is None else Feedback(ruling).mistake()
        nodes = write_order(prefix[:30] for prefix in order[:_MOST_SHOWN])
        shown = Order(name=student[:60] or "Student", method=self.method, nodes=nodes)
        fields = {"methods": (self.method,), "order": shown, "step": ruling.n_right + 2}
        view = self.scenario.model_copy(update=fields | {"title": shown.name, "lesson": self.text})
        return stepwise(ruling.n_right, ruling.n_steps, mistake)._replace(view=view)

    @cached_property
    def _tree(self) -> Tree:
        return example_of(self.scenario).tree
