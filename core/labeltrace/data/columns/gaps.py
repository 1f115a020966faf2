"""A user's own codes for "missing", such as 99, and answers that are none."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from labeltrace.base.errors import quote
from labeltrace.base.numbers import read_number
from labeltrace.base.phrases import listing
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.kinds import number_column, text_column
from labeltrace.data.formats.scale_words import is_no_answer
from labeltrace.data.formats.words import folded


def with_gaps(table: DataTable, codes: Sequence[object]) -> DataTable:
    """A code counts in every column, unless it names one, as "created=0" does."""
    by_place = defaultdict[int | None, list[object]](list)
    for code in codes:
        name, _, value = str(code).rpartition("=")
        place = table.find(name) if name else None
        by_place[place].append(code if place is None else value)
    count = 0
    for place, own in by_place.items():
        table, found = _hidden(table, own, range(len(table.columns)) if place is None else [place])
        count += found
    note = f"Cells with {' or '.join(map(str, codes))} count as missing: {count:,}."
    return replace(table, notes=(*table.notes, note))


def without_non_answers(table: DataTable, places: list[int], grades: Sequence[object]) -> DataTable:
    """In these columns, "Don't know" and its like are gaps, unless they are among the `grades`."""
    on_scale = {folded(str(grade)) for grade in grades}
    words = dict.fromkeys(word for place in places for word in table.columns[place].words[:200])
    codes = [word for word in words if is_no_answer(word) and folded(word) not in on_scale]
    if not codes:
        return table
    table, count = _hidden(table, codes, places)
    note = (
        f"Labels that say {listing(list(map(quote, codes[:5])))} count as missing: {count:,}. "
        "To keep such an answer, list it among the grades."
    )
    return replace(table, notes=(*table.notes, note))


def _hidden(
    table: DataTable, codes: Sequence[object], places: Iterable[int]
) -> tuple[DataTable, int]:
    """With the number of cells that had a code. What is left of a column may be of another kind."""
    keys = {folded(str(code)) for code in codes}
    numbers = [number for key in keys if (number := read_number(key, ".")) is not None]
    if keys & {"inf", "-inf", "infinity"}:
        numbers += [np.inf, -np.inf]
    cells, columns, count = table.cells.copy(), list(table.columns), 0
    for place in places:
        column = table.columns[place]
        worded = [at for at, word in enumerate(column.words) if folded(word) in keys]
        hidden = worded if column.words else numbers
        if not hidden or column.kind == "id":
            continue
        values = (
            cells.data[slice(*cells.indptr[place : place + 2])]
            if table.is_sparse
            else cells[:, place]
        )
        found = np.isin(values, hidden)
        count += int(found.sum())
        values[found] = np.nan
        if not found.any() or table.is_sparse or column.is_chosen:
            continue
        if not column.words:
            columns[place] = number_column(column.name, values)._replace(mark=column.mark)
            continue
        words = ["" if at in hidden else word for at, word in enumerate(column.words)]
        mark = "," if table.understood.get("Decimal mark") == "comma" else None
        columns[place], values[:] = text_column(
            column.name, np.nan_to_num(values, nan=-1).astype(int), words, column.mark or mark
        )
    return replace(table, cells=cells, columns=tuple(columns)), count
