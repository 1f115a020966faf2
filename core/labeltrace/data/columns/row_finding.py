"""Finds the row that a user means."""

import re

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import clipped
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.formats.words import folded

_NUMBER = re.compile(r"(row|#)? ?([0-9]{1,12})")
_MOST_LISTED = 5


def find_row(data: Dataset, typed: str) -> int:
    """Return a row's index, from its whole name or id, else its number in the file, else a part of
    its name or text. "row 7" means the number even where some row has the id 7."""
    wanted = folded(typed)
    columns = [list(map(folded, cells)) for cells in (data.row_names or {}).values()]
    names = list(zip(*columns, strict=True))
    number = _NUMBER.fullmatch(wanted.replace(",", ""))
    found = [place for place, own in enumerate(names) if wanted in own]
    if number and (number[1] or not found):
        return _place_of_number(data, int(number[2]))
    found = found or [at for at, own in enumerate(names) if any(wanted in name for name in own)]
    for cells in (data.texts or {}).values():
        found = found or [place for place, cell in enumerate(cells) if wanted in folded(cell)]
    if len(found) == 1:
        return found[0]
    if found:
        some = ", ".join(f"row {data.row_number(place)}" for place in found[:_MOST_LISTED])
        more = " and more" if len(found) > _MOST_LISTED else ""
        raise InputError(f"{quote(typed)} fits {len(found):,} rows. Type one: {some}{more}.")
    where = " or ".join(map(quote, (data.row_names or {}) | (data.texts or {})))
    lack = f"No row has {quote(typed)} in {where}." if where else "No column names the rows."
    raise InputError(f"{lack} A row's number in the file always works, as in “row 1”.")


def name_of_row(data: Dataset, place: int) -> str:
    """Return a row's id and title, or "" if it has none."""
    columns = (data.row_names or {}).items()
    names = [cells[place] for name, cells in columns if name not in (data.texts or ())]
    return clipped(", ".join(filter(None, names)), 80)


def _place_of_number(data: Dataset, number: int) -> int:
    rows = np.arange(len(data.Y)) if data.rows is None else data.rows
    if len(found := np.flatnonzero(rows == number - 1)):
        return int(found[0])
    if 0 < number <= rows[-1]:
        raise InputError(f"Row {number:,} was left out, because it lacks a label.")
    raise InputError(f"There is no row {number:,}: they run from 1 to {rows[-1] + 1:,}.")
