"""A user's own codes for "missing", such as 99, and answers that are none."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from labeltrace.base.errors import AmbiguousInputError, Answer, InputError, quote
from labeltrace.base.numbers import read_number
from labeltrace.base.phrases import first_few
from labeltrace.data.formats.data_table import Column, DataTable
from labeltrace.data.formats.kinds import MOST_CATEGORIES, number_column, odd_words, text_column
from labeltrace.data.formats.scale_words import is_no_answer
from labeltrace.data.formats.words import folded

_MOST_CODES = 10


def with_gaps(table: DataTable, codes: Sequence[object], labels: Sequence[int] = ()) -> DataTable:
    """Return the table with these codes as gaps: 99 anywhere, or as "age=99" or "labels=99" say."""
    by_places = defaultdict[Sequence[int], list[str]](list)
    for code in codes:
        text = str(code)  # the name, or the code, may hold a = too
        names = (text[:at] for at, char in enumerate(text) if char == "=")
        name = next((each for each in names if table.find(each) is not None), text.split("=")[0])
        value = text[len(name) + 1 :]
        if value and (place := table.find(name)) is not None:
            by_places[place,].append(value)
        elif value and name == "labels":
            by_places[tuple(labels)].append(value)
        else:
            by_places[range(len(table.columns))].append(text)
    for places, own in by_places.items():
        where = f" in {quote(table.columns[places[0]].name)}" if len(places) == 1 else ""
        note = f"Cells with {' or '.join(own)}{where} count as missing"
        table = _with_codes_hidden(table, own, places, note)
    return table


def missing_answer(names: Sequence[str], codes: Sequence[str]) -> Answer:
    """Return the answer that these codes mean "missing" in these columns."""
    value = [f"{name}={code}" for name in names for code in codes]
    return Answer(f"Count {first_few(codes)} as missing", "missing", value)


def question_about(column: Column, *, is_feature: bool) -> InputError:
    """Return the question that a mixed column raises. A feature can also be left out."""
    name, odd = column.name, ["inf"] if column.fault.endswith("infinite.") else odd_words(column)
    answers = [missing_answer([name], odd)] if 0 < len(odd) <= _MOST_CODES else []
    if not odd and "could be a decimal" in column.fault:
        point = Answer("The decimal mark is a point", "decimal", {name: "."})
        other = Answer("It is a list", "kinds", {name: "tags"}) if "list" in column.fault else point
        answers = [Answer("The decimal mark is a comma", "decimal", {name: ","}), other]
    if is_feature and 0 < len(column.words) <= MOST_CATEGORIES:
        answers += [Answer("Its values are categories", "kinds", {name: "category"})]
    answers += [Answer("Leave the column out", "ignore", [name])] if is_feature else []
    text = f"Column {quote(name)}: {column.fault or 'It has no values.'}"
    return AmbiguousInputError(text, answers) if answers else InputError(text)


def without_non_answers(table: DataTable, places: list[int], grades: Sequence[object]) -> DataTable:
    """Return the table with "Don't know" and its like as gaps, unless they are `grades`."""
    on_scale = {folded(str(grade)) for grade in grades}
    words = dict.fromkeys(word for place in places for word in table.columns[place].words[:200])
    codes = [word for word in words if is_no_answer(word) and folded(word) not in on_scale]
    note = f"Labels that say {first_few(codes)} count as missing"
    return _with_codes_hidden(table, codes, places, note) if codes else table


def _with_codes_hidden(table: DataTable, codes: Any, places: Sequence[int], note: str) -> DataTable:
    """Return the table with a note on how many cells had a code. A column's kind may change."""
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
        stored = slice(*cells.indptr[place : place + 2]) if table.is_sparse else None
        values = cells.data[stored] if stored else cells[:, place]
        found = np.isin(values, hidden)
        count += int(found.sum())
        values[found] = np.nan
        if not found.any() or table.is_sparse or column.is_chosen:
            continue
        if column.words:
            words = ["" if at in hidden else word for at, word in enumerate(column.words)]
            mark = column.mark or ("," if table.understood.get("Decimal mark") == "comma" else None)
            columns[place], values[:] = text_column(column.name, values, words, mark)
        else:
            plain = number_column(column.name, values)
            columns[place] = plain._replace(mark=column.mark, unit=column.unit)
    notes = (*table.notes, f"{note}: {count:,}.")
    return replace(table, cells=cells, columns=tuple(columns), notes=notes)
