"""One drawing for all panels: the nodes that any of them touched, each on its own row."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from statistics import fmean

from labeltrace.chains.judging.referee import met_nodes
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Node, Prefix, Token
from labeltrace.chains.trees.sequence_tree import SequenceTree
from labeltrace.chains.trees.tree import Oracle, Tree
from labeltrace.display.trees.names import visible

_LOG_UNLIKELY = math.log(0.1)
_THIN_ROWS = 0.2
_FULL_ROWS = 5


class Drawing:
    """The part of a tree that is unfolded. Nodes are numbered parent before child.

    A parent has one place for a stub, which every search uses for the children that it has not met.
    """

    def __init__(self, tree: Tree) -> None:
        self.oracle = Oracle(tree)
        self.nodes = [Node()]
        self.parents = [-1]
        self._children: dict[int, dict[Token, int]] = {}
        """By token; a stub's is None."""
        self._shares: dict[int, float] = {}
        """How much of its column a token has, in the search that met the fewest there."""

    def unfold(self, index: int) -> list[int]:
        """Return the numbers of the children that a search meets at first."""
        first = self.oracle.children(self.nodes[index])
        if first and index not in self._children:
            self._children[index] = {}
            for child in first:
                self._add(index, child)
        return [self._children[index][child.value] for child in first]

    def child(self, index: int, token: Token) -> int:
        """Return a child's number, unfolding the parent if necessary."""
        if index not in self._children:
            self.unfold(index)
        if token not in self._children[index]:
            self._add(index, self.oracle.tree._reveal(self.nodes[index], token)[0])
        return self._children[index][token]

    def add_trace(self, trace: Trace, n_steps: int | None = None) -> list[int]:
        """Unfold what a search met, and return this drawing's number for each of its node ids."""
        numbers = [0]
        for record in trace.nodes[1:] if n_steps is None else met_nodes(trace, n_steps):
            numbers.append(self.child(numbers[record.parent or 0], record.value))
        if not trace.is_yes_no:
            met = set(numbers)
            widths = Counter(self.nodes[index].depth for index in met)
            for index in met:
                share = 1 / max(widths[self.nodes[index].depth], _FULL_ROWS)
                self._shares[index] = max(self._shares.get(index, 0), share)
        return numbers

    def add_path(self, values: Prefix) -> int:
        index = 0
        for value in values:
            index = self.child(index, value)
        return index

    def add_everything(self, most: float = math.inf) -> bool:
        """Unfold every node, and return whether that took no more than `most` of them."""
        tree = self.oracle.tree
        for index, node in enumerate(self.nodes):  # the list grows as this runs
            if not node.n_unmet and self.unfold(index) and isinstance(tree, SequenceTree):
                for token in tree.next_tokens(node.prefix):
                    self.child(index, token)
            if len(self.nodes) > most:
                return False
        return True

    def text_at(self, index: int) -> dict[str, str]:
        """Return a frame's field for the sentence so far, which only a tree of words has."""
        tree = self.oracle.tree
        if not isinstance(tree, SequenceTree):
            return {}
        return {"text": visible(tree.text(self.nodes[index].prefix))}

    def thin_branches(self, explored: Collection[int]) -> set[int]:
        """Return the unlikely branches that no search entered."""
        return {
            index
            for index, node in enumerate(self.nodes)
            if node.log_edge < _LOG_UNLIKELY
            and index not in self._children
            and index not in explored
        }

    def quiet_labels(self, thin: set[int]) -> list[int]:
        """Return the labels at which nothing is decided: every fork has a thin branch."""
        if not self.oracle.tree.is_yes_no:
            return []
        forks = self._children.items()
        contested = {self.nodes[at].depth for at, both in forks if thin.isdisjoint(both.values())}
        return [at for at in range(self.oracle.n_labels) if at not in contested]

    def sides(self) -> list[float]:
        """Return where each node's edge leaves its parent: from −1 at the top to 1."""
        sides = [0.0] * len(self.nodes)
        for children in map(self._from_the_top, self._children):
            for at, child in enumerate(children if len(children) > 1 else ()):
                sides[child] = round(2 * at / (len(children) - 1) - 1, 2)
        return sides

    def rows(self) -> list[float]:
        """Return the rows for a tree with all its numbers: one per node, with parents midway."""
        return self._layout(lambda index: 1, lambda children, rows: rows[-1] / 2)

    def flow_rows(self, thin: Collection[int]) -> list[float]:
        """Return the rows for a whole tree at once, in which likely edges are straight."""

        def weighted_middle(children: Sequence[int], rows: Sequence[float]) -> float:
            edges = [round(math.exp(self.nodes[child].log_edge), 2) for child in children]
            if self.oracle.tree.is_yes_no:
                return rows[-1] * edges[-1]
            return fmean(rows, edges) if any(edges) else 0.0

        def height(index: int) -> float:
            # Or a proof's hundreds of tokens would squeeze greedy's few into a sliver.
            if index in self._shares:
                return _FULL_ROWS * self._shares[index]
            return _THIN_ROWS if index in thin else 1

        return self._layout(height, weighted_middle)

    def _add(self, parent: int, node: Node) -> None:
        self._children[parent][node.value] = len(self.nodes)
        self.nodes.append(node)
        self.parents.append(parent)

    def _from_the_top(self, index: int) -> list[int]:
        """Return a node's children: yes above no, or the likeliest first and a stub last."""
        children = list(self._children[index].values())
        if self.oracle.tree.is_yes_no:
            return children[::-1]
        return sorted(children, key=lambda at: (self.nodes[at].n_unmet, self.nodes[at]))

    def _layout(
        self,
        height: Callable[[int], float],
        parent_row: Callable[[Sequence[int], Sequence[float]], float],
    ) -> list[float]:
        """Return each node's row in Reingold and Tilford's layout.

        `parent_row` takes the children and their rows, of which the first is 0. A subtree's
        outline holds, for each of its levels, its top and bottom relative to its root.
        """
        offsets = [0.0] * len(self.nodes)
        outlines: dict[int, list[tuple[float, float]]] = {}
        for index in reversed(range(len(self.nodes))):
            outlines[index] = [(-height(index) / 2, height(index) / 2)]
            if index not in self._children:
                continue
            children = self._from_the_top(index)
            stacked, rows = outlines.pop(children[0]), [0.0]
            for lower in map(outlines.pop, children[1:]):
                rows.append(max(a[1] - b[0] for a, b in zip(stacked, lower, strict=False)))
                stacked = _merge(stacked, _shift(lower, rows[-1]))
            middle = parent_row(children, rows)
            for child, row in zip(children, rows, strict=True):
                offsets[child] = row - middle
            outlines[index] += _shift(stacked, -middle)
        rows = [0.0]
        for parent, offset in zip(self.parents[1:], offsets[1:], strict=True):
            rows.append(rows[parent] + offset)
        top = min(rows)
        return [round(row - top, 6) for row in rows]


def _shift(outline: Iterable[tuple[float, float]], rows: float) -> list[tuple[float, float]]:
    return [(top + rows, bottom + rows) for top, bottom in outline]


def _merge(
    upper: list[tuple[float, float]], lower: list[tuple[float, float]]
) -> list[tuple[float, float]]:
    both = [(above[0], below[1]) for above, below in zip(upper, lower, strict=False)]
    return both + upper[len(both) :] + lower[len(both) :]
