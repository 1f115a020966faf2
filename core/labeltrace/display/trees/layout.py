"""One drawing for all panels: the nodes that any of them touched, each on its own row."""

from collections.abc import Iterable

from labeltrace.chains.searching.bounds import Explainer
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Node, Prefix
from labeltrace.chains.trees.tree import Tree


class Drawing:
    """The part of a tree that is unfolded. Nodes are numbered parent before child."""

    def __init__(self, tree: Tree) -> None:
        self.explainer = Explainer(tree)
        self.nodes = [Node()]
        self.parents = [-1]
        self._first_child: dict[int, int] = {}

    def child(self, index: int, value: int) -> int:
        """A child's number. Asking for it unfolds the parent."""
        if index not in self._first_child:
            self._first_child[index] = len(self.nodes)
            self.nodes += self.explainer.oracle.children(self.nodes[index])
            self.parents += [index, index]
        return self._first_child[index] + value

    def add_trace(self, trace: Trace) -> list[int]:
        """Unfold what a search met. Returns this drawing's number for each of the trace's ids."""
        numbers = [0]
        for record in trace.nodes[1:]:
            numbers.append(self.child(numbers[record.parent or 0], record.value or 0))
        return numbers

    def add_path(self, values: Prefix) -> int:
        index = 0
        for value in values:
            index = self.child(index, value)
        return index

    def add_everything(self) -> None:
        for index, node in enumerate(self.nodes):  # the list grows as this runs
            if node.depth < self.explainer.oracle.n_labels:
                self.child(index, 0)

    def rows(self) -> list[float]:
        """Each node's row: yes above no, parents midway, and subtrees packed one row apart.

        This is Reingold and Tilford's tidy layout. A subtree's outline holds, for each of its
        levels, its highest and lowest row relative to its root.
        """
        offsets = [0.0] * len(self.nodes)
        outlines: dict[int, list[tuple[float, float]]] = {}
        for index in reversed(range(len(self.nodes))):
            outline = [(0.0, 0.0)]
            if (no := self._first_child.get(index)) is not None:
                upper, lower = outlines.pop(no + 1), outlines.pop(no)
                half = max(a[1] - b[0] + 1 for a, b in zip(upper, lower, strict=False)) / 2
                offsets[no + 1], offsets[no] = -half, half
                outline += _merge(_shift(upper, -half), _shift(lower, half))
            outlines[index] = outline
        rows = [-min(top for top, _ in outlines[0])]
        for parent, offset in zip(self.parents[1:], offsets[1:], strict=True):
            rows.append(rows[parent] + offset)
        return rows


def _shift(outline: Iterable[tuple[float, float]], rows: float) -> list[tuple[float, float]]:
    return [(top + rows, bottom + rows) for top, bottom in outline]


def _merge(
    upper: list[tuple[float, float]], lower: list[tuple[float, float]]
) -> list[tuple[float, float]]:
    both = [(above[0], below[1]) for above, below in zip(upper, lower, strict=False)]
    return both + upper[len(both) :] + lower[len(both) :]
