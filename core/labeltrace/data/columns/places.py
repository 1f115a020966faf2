"""Columns as a user names them: "a, b", or a run such as "q1..q9"."""

from collections.abc import Sequence

from labeltrace.data.formats.cells import listed
from labeltrace.data.formats.data_table import DataTable


def places_of(table: DataTable, names: Sequence[str]) -> list[int]:
    """Return the positions of the named columns."""
    if isinstance(names, str):
        names = [names] if table.find(names) is not None else listed(names)
    places: list[int] = []
    for name in names:
        first, dots, last = str(name).partition("..")
        if dots and table.find(name) is None:
            start = table.place_of(first) if first else 0
            end = table.place_of(last) if last else len(table.columns) - 1
            places += range(min(start, end), max(start, end) + 1)
        else:
            places.append(table.place_of(name))
    return list(dict.fromkeys(places))
