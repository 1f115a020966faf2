"""A tree that is typed in."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from labeltrace.base.errors import InputError
from labeltrace.base.names import checked_names, default_names
from labeltrace.chains.trees.node import Prefix, spell
from labeltrace.chains.trees.tree import Tree, checked_probability, describe, read_prefix


def inner_prefixes(n_labels: int) -> Iterator[Prefix]:
    """Return every prefix that has a next label, level by level."""
    for depth in range(n_labels):
        yield from product((0, 1), repeat=depth)


class TableTree(Tree):
    """A tree given as a table from each prefix to P(next label = 1 | prefix).

    Parameters
    ----------
    table : mapping
        One entry for every prefix shorter than the chain, as in `{"": 0.6, "0": 0.8, "1": 0.6}`.
    labels : list of str, optional
        Names in chain order. The default is A, B, C …

    >>> TableTree({"": 0.6, "0": 0.8, "1": 0.6}).probability((0,))
    0.8
    """

    def __init__(self, table: Mapping[Any, float], labels: Iterable[str] | None = None) -> None:
        self._table = _read_entries(table)
        deepest = max(self._table, key=len)
        names = default_names(len(deepest) + 1) if labels is None else checked_names(labels)
        if len(deepest) >= len(names):
            raise InputError(
                f"The tree has {describe(deepest)}, which needs {len(deepest) + 1} labels, "
                f"but the list of labels has {len(names)}."
            )
        for prefix in inner_prefixes(len(names)):
            if prefix not in self._table:
                raise InputError(
                    f"The tree has no probability for {describe(prefix)}. With {len(names)} "
                    f"labels it needs one for every prefix shorter than {len(names)}."
                )
        super().__init__(names)

    def probability(self, prefix: str | Sequence[int]) -> float:
        return self._table[self._inner_prefix(prefix)]

    def to_dict(self) -> dict[str, float]:
        """Return the table, level by level, in the form that the constructor takes."""
        return {spell(prefix): self._table[prefix] for prefix in inner_prefixes(self.n_labels)}

    def _has_cheap_bound(self) -> bool:
        return True  # the whole tree is written out already

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TableTree):
            return NotImplemented
        return self.labels == other.labels and self._table == other._table

    def __hash__(self) -> int:
        return hash((self.labels, frozenset(self._table.items())))

    def __repr__(self) -> str:
        return f"TableTree({self.to_dict()}, labels={list(self.labels)})"


class WrittenOutTree(TableTree):
    """A model's tree as a table. It is searched as under the model, where a bound takes calls."""

    def _has_cheap_bound(self) -> bool:
        return False


def _read_entries(table: Mapping[Any, float]) -> dict[Prefix, float]:
    if not isinstance(table, Mapping) or not table:
        raise InputError(
            'A tree is a table of prefixes and probabilities, starting with the root: {"": 0.6}.'
        )
    entries: dict[Prefix, float] = {}
    for key, value in table.items():
        prefix = read_prefix(key)
        if prefix in entries:
            raise InputError(f"The tree gives {describe(prefix)} more than once.")
        entries[prefix] = checked_probability(value, prefix)
    return entries
