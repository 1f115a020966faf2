"""Changes to a typed-in tree. Each returns a new tree and leaves the old one as it was."""

from collections.abc import Sequence

from labeltrace.base.errors import InputError
from labeltrace.chains.trees.node import spell
from labeltrace.chains.trees.table_tree import TableTree, inner_prefixes


def with_edge(tree: TableTree, prefix: str, value: int, probability: float) -> TableTree:
    """Set P(next label = value | prefix). The other edge of the fork gets the rest."""
    tree.probability(prefix)  # refuses a prefix that the tree lacks
    yes = probability if value else round(1 - probability, 15)  # 1 − 0.7 should read 0.3
    return TableTree({**tree.to_dict(), prefix: yes}, tree.labels)


def with_labels(
    tree: TableTree, labels: Sequence[str], earlier: Sequence[TableTree] = ()
) -> TableTree:
    """Rename the labels. Fewer names drop the last levels, and more add levels: as the latest
    of the `earlier` trees had them, else at one half."""
    if not labels:
        raise InputError("A tree needs at least one label.")
    if len(labels) < tree.n_labels and tuple(labels) != tree.labels[: len(labels)]:
        raise InputError("Only the last labels can be dropped: each depends on those before it.")
    table = {prefix: yes for each in (*earlier, tree) for prefix, yes in each.to_dict().items()}
    prefixes = map(spell, inner_prefixes(len(labels)))
    return TableTree({prefix: table.get(prefix, 0.5) for prefix in prefixes}, labels)
