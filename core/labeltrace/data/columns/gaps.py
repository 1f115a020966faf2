"""A user's own codes for "missing", such as 99."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.kinds import number_column, text_column
from labeltrace.data.formats.spelled_numbers import bare_number, read_numbers
from labeltrace.data.formats.words import folded


def with_gaps(table: DataTable, codes: Sequence[object]) -> DataTable:
    """In every column. What is left of a column may be of another kind."""
    keys = {folded(str(code)) for code in codes}
    numbers = read_numbers(list(filter(None, map(bare_number, keys))), ".")
    if keys & {"inf", "-inf", "infinity"}:
        numbers += [np.inf, -np.inf]
    cells, columns, count = table.cells.copy(), list(table.columns), 0
    for place, column in enumerate(table.columns):
        hidden = (
            [at for at, word in enumerate(column.words) if folded(word) in keys]
            if column.words
            else numbers
        )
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
        if not found.any() or table.is_sparse:
            continue
        if not column.words:
            columns[place] = number_column(column.name, values)
            continue
        words = ["" if at in hidden else word for at, word in enumerate(column.words)]
        mark = "," if table.understood.get("Decimal mark") == "comma" else None
        columns[place], values[:] = text_column(
            column.name, np.nan_to_num(values, nan=-1).astype(int), words, mark
        )
    note = f"Cells with {' or '.join(map(str, codes))} count as missing: {count:,}."
    return replace(table, cells=cells, columns=tuple(columns), notes=(*table.notes, note))
