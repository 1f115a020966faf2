"""A data file as it was understood, before any column has a role."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.errors import AmbiguousInputError, Answer, InputError, quote
from labeltrace.data.formats.words import folded

Kind = Literal["number", "yes/no", "category", "tags", "id", "text", "date", "empty", "mixed"]


class Column(NamedTuple):
    name: str
    kind: Kind
    words: tuple[str, ...] = ()
    """If there are any, the column's cells are places in this list, and not values."""
    fault: str = ""  # why a mixed column cannot be used
    mark: str = ""  # the decimal mark of numbers, if they showed one; or what separates tags
    unit: str = ""  # what follows each number, such as "kg", or its currency
    is_chosen: bool = False  # whether the user gave its kind


@dataclass(frozen=True, eq=False)
class DataTable:
    name: str
    columns: tuple[Column, ...]
    cells: Any
    """Floats of shape (rows, columns), with NaN for a gap: an array, or a sparse CSC array."""
    understood: dict[str, str] = field(default_factory=dict)
    """The format, the separator and the like, for people to check."""
    notes: tuple[str, ...] = ()
    declared_labels: tuple[str, ...] = ()
    written: Mapping[int, Any] = field(default_factory=dict)
    """By a column's place, an array of its cells as the file has them, where those were kept."""
    naming: tuple[int, ...] = ()  # the places of the columns that name the rows
    encoding: str = "utf-8"

    @property
    def n_rows(self) -> int:
        return int(self.cells.shape[0])

    @property
    def is_sparse(self) -> bool:
        return not isinstance(self.cells, np.ndarray)

    def values(self, place: int) -> NDArray[np.float64]:
        """Return one column's cells."""
        if not self.is_sparse:
            return np.asarray(self.cells[:, place])
        values, stored = np.zeros(self.n_rows), slice(*self.cells.indptr[place : place + 2])
        values[self.cells.indices[stored]] = self.cells.data[stored]
        return values

    def texts(self, place: int, rows: Any = slice(None)) -> list[str]:
        """Return one column's cells as people read them, with "" for a gap."""
        words = self.columns[place].words
        return [
            "" if value != value else words[int(value)] if words else f"{value:.15g}"
            for value in self.values(place)[rows].tolist()
        ]

    def as_written(self, place: int) -> list[str]:
        return list(self.written[place].tolist()) if place in self.written else self.texts(place)

    def row_names(self, rows: Any = None) -> dict[str, list[str]]:
        """Return the cells of each column that names the rows."""
        names = {self.columns[place].name: self.as_written(place) for place in self.naming}
        return names if rows is None else {k: [names[k][row] for row in rows] for k in names}

    def with_columns(self, changed: Mapping[int, tuple[Column, Any]]) -> DataTable:
        """Return the table with the columns at these positions replaced, cells and all."""
        if not changed:
            return self
        columns = [changed[at][0] if at in changed else old for at, old in enumerate(self.columns)]
        if self.is_sparse:
            from scipy import sparse

            added = [sparse.csc_array(values[:, None]) for _, values in changed.values()]
            order = np.arange(len(columns))
            order[list(changed)] = len(columns) + np.arange(len(changed))
            cells = sparse.hstack([self.cells, *added], format="csc")[:, order]
        else:
            cells = self.cells.copy(order="F")
            for place, (_, values) in changed.items():
                cells[:, place] = values
        return replace(self, columns=tuple(columns), cells=cells)

    def find(self, name: object) -> int | None:
        """Return a column's position by its exact name, else ignoring case and spaces."""
        place = self._places.get(str(name))
        return self._loose_places.get(folded(str(name))) if place is None else place

    def place_of(self, name: object) -> int:
        if (place := self.find(name)) is None:
            names, header = [column.name for column in self.columns], self.understood.get("Header")
            first = (folded("".join(self.texts(at, slice(1)))) for at in range(len(names[:500])))
            if header and header[-1].isdigit() and folded(str(name)) in first:
                answer = Answer("Yes", "skip", [int(header.split()[-1])])
                question = f"{quote(str(name))} stands under {header}. Is that row the real header?"
                raise AmbiguousInputError(question, [answer])
            near = get_close_matches(str(name)[:100], names[:5_000], 3) or names[:5]
            others = " and others" if len(names) > len(near) else ""
            has = f"It has {', '.join(map(quote, near))}{others}."
            raise InputError(f"{self.name} has no column {quote(str(name))}. {has}")
        return place

    @cached_property
    def _places(self) -> dict[str, int]:
        return {column.name: place for place, column in enumerate(self.columns)}

    @cached_property
    def _loose_places(self) -> dict[str, int]:
        uses = Counter(map(folded, self._places))
        return {folded(name): at for name, at in self._places.items() if uses[folded(name)] == 1}


def distinct_names(names: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the names with blanks and repeats numbered, and a note on the repeats."""
    distinct: dict[str, None] = {}
    uses, repeated = Counter[str](), []
    for number, given in enumerate(names, start=1):
        name = base = given or f"column {number}"
        while name in distinct:
            uses[base] += 1
            name = f"{base} ({uses[base] + 1})"
        if name != base:
            repeated.append(name)
        distinct[name] = None
    note = f"Columns that repeat a name were numbered: {', '.join(map(quote, repeated[:5]))}."
    return list(distinct), [note] if repeated else []
