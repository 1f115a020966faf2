"""A user's search: an ordinary function that asks a tree questions, and returns a leaf.

Each new question explores that node, and any ancestors that it skipped.

>>> from labeltrace import TableTree, search
>>> def always_yes(tree):
...     return (1,) * tree.n_labels
>>> search(TableTree({"": 0.6, "0": 0.9, "1": 0.55}), always_yes).explored
((), (1,), (1, 1))
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import counted
from labeltrace.chains.searching.events import Event
from labeltrace.chains.searching.own_code import Stopped, UsersTree, call_user_code
from labeltrace.chains.searching.walk import BudgetSpentError, Walk
from labeltrace.chains.trees.node import Node, Prefix, Token
from labeltrace.chains.trees.sequence_tree import SequenceTree
from labeltrace.chains.trees.tree import read_prefix

_FEWEST_QUESTIONS = 1_000
"""Below this, even under a small budget, repeating a question is no sign of a loop."""


def own_search(walk: Walk, function: Callable[..., Any]) -> Iterator[Event]:
    tree = _QuestionedTree(walk)
    try:
        answer = call_user_code("Your search", function, tree)
        walk.prefer(tree.reach_answer(answer))
    except Stopped:
        tree.check_no_loop()
        yield from tree.events
        raise BudgetSpentError from None
    yield from tree.events


class _QuestionedTree(UsersTree):
    def __init__(self, walk: Walk) -> None:
        self.labels, self.is_yes_no = walk.tree.labels, walk.tree.is_yes_no
        self.events: list[Event] = []
        self._walk, self._questions = walk, 0
        self._reached: dict[Prefix, Node] = {}

    def probability(self, prefix: str | Sequence[int]) -> float:
        if not self.is_yes_no:
            raise InputError("This is a tree of words: ask it for next_tokens(prefix).")
        self._count_question()
        return self.reach(self._inner_prefix(prefix)).children[1].edge

    def next_tokens(self, prefix: Sequence[Token] = ()) -> dict[Token, float]:
        """Return the probability of each token that can follow. A leaf has none."""
        if not isinstance(self._walk.tree, SequenceTree):
            raise InputError("This is a tree of yes/no labels: ask it for probability(prefix).")
        self._count_question()
        is_leaf = self._walk.is_leaf(self.reach(tuple(prefix)))
        return {} if is_leaf else self._walk.tree.next_tokens(prefix)

    def reach_answer(self, answer: object) -> Node:
        if self.is_yes_no:
            return self.reach(_checked_answer(answer, self.n_labels))
        if isinstance(answer, tuple | list) and self._walk.is_leaf(
            node := self.reach(tuple(answer))
        ):
            return node
        raise InputError(
            f"Your search returned {quote(answer)}. It must return a leaf: a tuple of tokens that "
            "nothing can follow."
        )

    def reach(self, prefix: Prefix) -> Node:
        """Return the prefix's node, exploring the new nodes on the way to it."""
        if prefix not in self._reached:
            node = self._explored(self._walk.root)
            for value in prefix:
                if self._walk.is_leaf(node):
                    raise InputError(f"Nothing can follow the leaf {node.prefix!r}.")
                node = self._explored(self._walk.child(node, value))
            self._reached[prefix] = node
        return self._reached[prefix]

    def check_no_loop(self) -> None:
        if self._questions > max(self._walk.max_nodes, _FEWEST_QUESTIONS, 2 * len(self._reached)):
            raise InputError(
                f"Your search asked {self._questions - 1:,} questions, but about only "
                f"{counted(len(self._reached), 'node')}. Is it in an endless loop? If not, "
                "have it keep the answers, since the budget counts repeated questions too."
            )

    def _count_question(self) -> None:
        self._questions += 1
        if self._questions > max(self._walk.max_nodes, _FEWEST_QUESTIONS):
            raise Stopped

    def _explored(self, node: Node) -> Node:
        self.events += self._walk.unreported
        self._walk.unreported.clear()
        if self._walk.is_open(node):
            try:
                self.events.append(self._walk.explore(node))
            except BudgetSpentError:
                raise Stopped from None
        return node


def _checked_answer(answer: object, n_labels: int) -> Prefix:
    wanted = f"It must return a leaf: a 0 or a 1 for each of the {counted(n_labels, 'label')}."
    if answer is None:
        raise InputError(f"Your search returned nothing. Is a `return` missing? {wanted}")
    if isinstance(answer, float):
        wanted += " If it is meant as a heuristic, have it take (tree, prefix)."
    try:
        leaf = read_prefix(answer)
    except ValueError:
        raise InputError(f"Your search returned {quote(answer)}. {wanted}") from None
    if len(leaf) != n_labels:
        raise InputError(
            f"Your search returned {counted(len(leaf), 'value')}, {quote(leaf)}. {wanted}"
        )
    return leaf
