"""From columns as pandas holds them to a `DataTable`."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pandas as pd

from labeltrace.base.errors import InputError, quote
from labeltrace.data.formats.data_table import Column, DataTable, distinct_names
from labeltrace.data.formats.kinds import number_column, text_column
from labeltrace.data.formats.words import folded, tidied
from labeltrace.data.limits import THREADS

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
    cells, series = np.empty(frame.shape[::-1]), [each for _, each in frame.items()]

    def convert(at: int) -> Column:
        if series[at].dtype.kind in "fiu":
            cells[at] = series[at].to_numpy()
            return number_column(names[at], cells[at])
        codes, spellings = pd.factorize(series[at])
        words = spellings.astype(str).tolist()
        column, cells[at] = text_column(names[at], codes, words, mark)
        return column

    with ThreadPoolExecutor(THREADS if len(frame) > 10_000 else 1) as pool:
        found = list(pool.map(convert, range(len(series))))
    # R and pandas write row numbers under no name.
    if header and not given[0] and found[0].kind == "number" and _are_row_numbers(cells[0]):
        found[0] = found[0]._replace(kind="id")
    used = [at for at, column in enumerate(found) if column.kind != "empty" or given[at]]
    columns = [found[at] for at in used]
    cells = (cells if len(used) == len(found) else cells[used]).T
    filled = _rows_with_a_value(cells)
    if not columns:
        raise InputError(f"{name} has no values.")
    kept = cells if filled.all() else np.asfortranarray(cells[filled])
    return DataTable(name, tuple(columns), kept, understood, (*notes, *renamings))


def _are_row_numbers(values: Any) -> bool:
    return bool((values == np.round(values)).all()) and len(np.unique(values)) == len(values)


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
    """Leaves out empty rows, a header that joined files repeat, and totals or remarks below."""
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
    while len(frame) > 2 and len(notes) < 5 and (word := _footer(frame)):
        frame = frame.iloc[:-1]
        notes.append(f"The row {quote(word)} under the table was left out.")
    return frame, notes


def _footer(frame: Any) -> str:
    """The first word of a last row that holds totals, or a remark alone."""
    filled = frame.iloc[-1].dropna()
    if filled.empty or not isinstance(word := filled.iloc[0], str):
        return ""
    is_remark = len(filled) == 1 < frame.shape[1] - 1 and " " in word
    is_footer = is_remark or folded(word).rstrip(":") in _TOTALS
    return word if is_footer and (frame[filled.index[0]] == word).sum() == 1 else ""
