"""From columns as pandas holds them to a `DataTable`."""

import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from labeltrace.base.errors import InputError
from labeltrace.base.numbers import bare_number
from labeltrace.base.phrases import first_few
from labeltrace.data.formats.choices import ColumnChoices
from labeltrace.data.formats.data_table import Column, DataTable, distinct_names
from labeltrace.data.formats.footers import footer_size
from labeltrace.data.formats.kinds import PADDED, number_column, text_column
from labeltrace.data.formats.tag_lists import could_be_codes
from labeltrace.data.formats.words import GAPS, is_id_name, tidied
from labeltrace.data.limits import THREADS

_INFINITE = ("inf", "-inf", "infinity", "-infinity")


def verbatim_places(
    header: Any, body: Any, width: int, mark: str | None, choices: ColumnChoices
) -> set[int]:
    """Return the columns that, by the first rows, must be kept as text: 007, the tag NA, or 1,3."""
    given = _given_names(header, width)
    places = choices.places_among(distinct_names(given)[0])
    for at, cells in enumerate(islice(zip_longest(*body, fillvalue=""), width)):
        filled = [cell for cell in dict.fromkeys(cells) if cell.lower() not in GAPS]
        is_id = is_id_name(given[at]) or (at == 0 and not given[at])
        has_words = not all(bare_number(cell) or cell.lower() in _INFINITE for cell in filled[:5])
        are_codes = any(map(PADDED.fullmatch, filled)) or (mark == "," and could_be_codes(filled))
        if is_id or has_words or are_codes:
            places.add(at)
    return places


def table_of(
    name: str, frame: Any, header: Any, mark: str | None, verbatim: set[int], footer: int | None
) -> DataTable:
    """Return a table from numbered columns of numbers or text, with NaN for an empty cell."""
    given = _given_names(header, frame.shape[1])
    frame, notes = _without_other_rows(frame, given, footer)
    names, renamings = distinct_names(given)
    cells, series = np.empty(frame.shape[::-1]), [each for _, each in frame.items()]

    def convert(at: int) -> Column:
        own = series[at]
        if own.dtype.kind in "fiu":
            cells[at] = own.to_numpy()
            is_comma = mark == "," and own.dtype.kind == "f"
            return number_column(names[at], cells[at])._replace(mark="," if is_comma else "")
        if at in verbatim and own.astype(str).str.fullmatch("[0-9]{1,15}", na=False).all():
            cells[at] = own.to_numpy(dtype=float)  # a million ids are not examined one by one
            if (column := number_column(names[at], cells[at])).kind == "id":
                return column
        codes, spellings = pd.factorize(own)
        column, cells[at] = text_column(names[at], codes, spellings.astype(str).tolist(), mark)
        return column

    with ThreadPoolExecutor(THREADS if len(frame) > 10_000 else 1) as pool:
        found = list(pool.map(convert, range(len(series))))
    # R and pandas write row numbers under no name.
    if header and not given[0] and found[0].kind == "number":
        found[0] = found[0]._replace(kind=number_column("id", cells[0]).kind)
    used = [at for at, column in enumerate(found) if column.kind != "empty" or given[at]]
    if not used:
        raise InputError(f"{name} has no values.")
    cells = (cells if len(used) == len(found) else cells[used]).T
    filled = ~np.isnan(cells[:, 0])
    filled[~filled] = ~np.isnan(cells[~filled]).all(axis=1)
    if not filled.all():
        notes.append(f"Rows with no value were left out: {(~filled).sum()}.")
    kept = cells if filled.all() else np.asfortranarray(cells[filled])
    written = {
        place: series[at][filled].astype(str).fillna("").array
        for place, at in enumerate(used)
        if at in verbatim or found[at].words or found[at].unit
    }
    columns = tuple(found[at] for at in used)
    return DataTable(name, columns, kept, notes=(*notes, *renamings), written=written)


def _given_names(header: Sequence[str] | None, width: int) -> list[str]:
    given = [re.sub("^'(.+)'$", r"\1", tidied(cell)) for cell in header or ()]
    return given + [""] * (width - len(given))


def _without_other_rows(frame: Any, header: list[str], footer: int | None) -> tuple[Any, list[str]]:
    """Return the frame without empty rows, repeated headers and a footer, and notes on them."""
    notes, named = [], [at for at, name in enumerate(header) if name]
    if frame.iloc[:, 0].isna().any():
        has_value = frame.notna().any(axis=1)
        if n_empty := int((~has_value & has_value[::-1].cummax()[::-1]).sum()):  # not those below
            notes.append(f"Rows with no value were left out: {n_empty:,}.")
        frame = frame[has_value]
    if len(named) > 1 and all(frame[at].dtype.kind not in "fiub" for at in named):
        cells = (frame[at].astype(str).str.strip("\ufeff ") == header[at] for at in named[:20])
        repeats = np.all(list(cells), axis=0)
        if repeats.any():
            frame = frame[~repeats]
            notes.append("Rows that repeat the header were left out.")
    size = footer_size(frame) if footer is None else min(footer, len(frame))
    if size:
        starts = [str(row.dropna().iloc[0]) for _, row in frame.iloc[-size:].iterrows()]
        notes.append(f"Skipped under the table: the rows that start with {first_few(starts)}.")
    return frame.iloc[: len(frame) - size], notes
