"""From columns as pandas holds them to a `DataTable`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from labeltrace.base.errors import InputError, quote
from labeltrace.data.kinds import number_column, text_column
from labeltrace.data.table import Column, DataTable, distinct_names
from labeltrace.data.words import folded, tidied

_TOTALS = ("total", "totals", "sum", "grand total", "average", "mean", "summe", "gesamt")


def table_of(
    name: str,
    frame: Any,
    header: Sequence[str] | None,
    mark: str | None,
    understood: dict[str, str],
) -> DataTable:
    """`frame` has numbered columns of numbers or of text, with NaN for an empty cell."""
    given = [_unquoted(tidied(cell)) for cell in header or ()]
    given += [""] * (frame.shape[1] - len(given))
    frame, notes = _without_other_rows(frame, given)
    names, renamings = distinct_names(given)
    cells, columns = np.empty(frame.shape[::-1]), list[Column]()
    for at, (_, series) in enumerate(frame.items()):
        if series.dtype.kind in "fiu":
            values = series.to_numpy(dtype=float)
            column = number_column(names[at], values)
        else:
            codes, spellings = pd.factorize(series)
            column, values = text_column(names[at], codes, list(map(str, spellings.tolist())), mark)
        if column.kind != "empty" or given[at]:
            cells[len(columns)] = values
            columns.append(column)
    cells = cells[: len(columns)].T
    filled = _rows_with_a_value(cells)
    if not columns:
        raise InputError(f"{name} has no values.")
    kept = cells if filled.all() else np.asfortranarray(cells[filled])
    return DataTable(name, tuple(columns), kept, understood, (*notes, *renamings))


def _unquoted(name: str) -> str:
    return name[1:-1] if len(name) > 2 and name[0] == name[-1] == "'" else name


def _rows_with_a_value(cells: Any) -> Any:
    filled = np.zeros(len(cells), dtype=bool)
    for column in cells.T:
        filled |= ~np.isnan(column)
        if filled.all():
            break
    return filled


def _without_other_rows(frame: Any, header: list[str]) -> tuple[Any, list[str]]:
    """Leaves out empty rows, the header where joined files repeat it, and a last row of totals."""
    notes, named = [], [at for at, name in enumerate(header) if name]
    if frame.iloc[:, 0].isna().any():
        frame = frame.dropna(how="all")
    if len(named) > 1 and all(frame.dtypes.iloc[at].kind not in "fiub" for at in named):
        repeats = np.all(
            [frame.iloc[:, at].astype(str).str.strip("\ufeff ") == header[at] for at in named],
            axis=0,
        )
        if repeats.any():
            frame = frame[~repeats]
            notes.append("Rows that repeat the header were left out.")
    if len(frame) > 2:
        first = frame.iloc[-1].dropna().index[0]
        word = frame[first].iloc[-1]
        if folded(str(word)).rstrip(":") in _TOTALS and (frame[first] == word).sum() == 1:
            frame = frame.iloc[:-1]
            notes.append(f"The last row, {quote(word)}, was left out.")
    return frame, notes
