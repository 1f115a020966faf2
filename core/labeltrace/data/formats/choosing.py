"""Applies a user's choices to the columns of a table, and finds those that name its rows."""

import re
from dataclasses import replace
from typing import cast

import numpy as np
import pandas as pd

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import bare_number, mark_among
from labeltrace.data.formats.choices import ColumnChoices
from labeltrace.data.formats.data_table import Column, DataTable, Kind
from labeltrace.data.formats.kinds import Converted, distinct_words, row_with, spelled_column
from labeltrace.data.formats.tag_lists import likely_separator
from labeltrace.data.formats.words import folded, is_id_name, truth_of

_TITLE = re.compile(r"(.*[\W_])?(title|name|titel|titre|título|nom|nombre)")


def with_choices(table: DataTable, choices: ColumnChoices) -> DataTable:
    kinds = {table.place_of(name): kind for name, kind in choices.kinds.items()}
    marks = {table.place_of(name): mark for name, mark in choices.decimals.items()}
    changed = {
        place: _column_as(table, place, kind, marks.get(place))
        for place, kind in (dict.fromkeys(marks, "number") | kinds).items()
        if place in marks or table.columns[place].kind != kind
    }
    table = table.with_columns(changed)
    columns = list(table.columns)
    for place in kinds:
        columns[place] = columns[place]._replace(is_chosen=columns[place].kind != "mixed")
    table = replace(table, columns=tuple(columns))
    names = choices.naming or ()
    if choices.naming_is_optional:
        names = tuple(name for name in names if table.find(name) is not None)
    if not names and choices.naming != ():
        return replace(table, naming=_likely_naming(table))
    naming = tuple(dict.fromkeys(map(table.place_of, names)))
    for place in set(naming) - set(kinds):
        columns[place] = columns[place]._replace(kind="id", fault="")
    return replace(table, columns=tuple(columns), naming=naming)


def _column_as(table: DataTable, place: int, kind: str, mark: str | None) -> Converted:
    old = table.columns[place]
    codes, spellings = pd.factorize(np.array(table.as_written(place), dtype=object))
    words, codes = distinct_words(codes, spellings.tolist())
    if kind == "number":
        if place not in table.written and not old.words:  # the format says what each number is
            return old._replace(kind="number") if old.kind == "id" else old, table.values(place)
        mark = mark or mark_among(list(filter(None, map(bare_number, words))), old.mark or None)
        column, values = spelled_column(old.name, codes, words, mark)
        is_usable = column.kind not in ("mixed", "empty")
        return column._replace(kind="number") if is_usable else column, values
    for odd in (at for at, word in enumerate(words) if kind == "yes/no" and truth_of(word) is None):
        raise InputError(f"Column {quote(old.name)}: {row_with(codes, words, odd)}, not yes or no.")
    separator = likely_separator(words) if kind == "tags" else ""
    column = Column(old.name, cast(Kind, kind) if words else "empty", tuple(words), mark=separator)
    return column, np.where(codes < 0, np.nan, codes)


def _likely_naming(table: DataTable) -> tuple[int, ...]:
    """Return the positions of an id column and a title column, as far as there are any."""
    ids = [at for at, column in enumerate(table.columns) if column.kind == "id"]
    ids.sort(key=lambda at: not is_id_name(table.columns[at].name))
    texts = [at for at, column in enumerate(table.columns) if column.kind in ("id", "text")]
    titles = [at for at in texts if _TITLE.fullmatch(folded(table.columns[at].name[:100]))]
    titles += [at for at in texts if at not in ids and _could_be_titles(table, at)]
    return tuple(sorted({*ids[:1], *titles[:1]}))


def _could_be_titles(table: DataTable, place: int) -> bool:
    words = table.columns[place].words
    return len(words) > 0.9 * table.n_rows and max(map(len, words)) <= 100
