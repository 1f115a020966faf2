"""What a source of trees hands to the page."""

from collections.abc import Hashable
from dataclasses import dataclass

from labeltrace.chains.node import Prefix
from labeltrace.chains.tree import Tree
from labeltrace.display.trees.scene import Staging


@dataclass(frozen=True)
class Example:
    key: Hashable
    """Plain values that determine everything else here, for caching."""
    tree: Tree
    staging: Staging
    truth: Prefix | None = None
