"""Asks a tree's classifiers on behalf of one search, and counts what that costs."""

from labeltrace.chains.trees.node import Node
from labeltrace.chains.trees.tree import Tree


class Oracle:
    """Each prefix is evaluated once, whether an expansion or a heuristic asks first."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.n_labels = tree.n_labels
        self.evaluations = 0

    def log_edges(self, node: Node) -> tuple[float, float]:
        if node.log_edges is None:
            node.log_edges = self.tree._log_edges(node)
            self.evaluations += 1
        return node.log_edges

    def children(self, node: Node) -> tuple[Node, ...]:
        """The children for 0 and for 1. A leaf has none."""
        if not node.children and node.depth < self.n_labels:
            no, yes = self.log_edges(node)
            node.children = (node.child(0, no), node.child(1, yes))
        return node.children
