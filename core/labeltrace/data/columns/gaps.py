"""A user's own codes for "missing", such as 99, and answers that are none."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from labeltrace.base.errors import AmbiguousInputError, Answer, InputError, quote
from labeltrace.base.numbers import bare_number, read_number
from labeltrace.base.phrases import first_few
from labeltrace.data.formats.data_table import Column, DataTable
from labeltrace.data.formats.kinds import MOST_CATEGORIES, number_column, odd_words, text_column
from labeltrace.data.formats.scale_words import is_no_answer
from labeltrace.data.formats.tag_lists import could_be_codes
from labeltrace.data.formats.words import folded

_MOST_CODES = 10


def with_gaps(table: DataTable, codes: Sequence[object], labels: Sequence[int] = ()) -> DataTable:
    """Return the table with these codes as gaps: 99 anywhere, or as "age=99" or "labels=99" say."""
    by_places, count = defaultdict[Sequence[int], list[object]](list), 0
    for code in codes:
        text = str(code)  # the name, or the code, may hold a = too
        names = (text[:at] for at, char in enumerate(text) if char == "=")
        name = next((each for each in names if table.find(each) is not None), text.split("=")[0])
        value = text[len(name) + 1 :]
        if (place := table.find(name) if value else None) is not None:
            by_places[place,].append(value)
        elif name == "labels" and value:
            by_places[tuple(labels)].append(value)
        else:
            by_places[range(len(table.columns))].append(code)
    for places, own in by_places.items():
        table, found = _hidden(table, own, places)
        count += found
    note = f"Cells with {' or '.join(map(str, codes))} count as missing: {count:,}."
    return replace(table, notes=(*table.notes, note))


def question_about(column: Column, *, is_feature: bool) -> InputError:
    """Return the question that a mixed column raises. A feature can also be left out."""
    name, odd = column.name, odd_words(column)
    answers = []
    if 0 < len(odd) <= _MOST_CODES:
        answers += [
            Answer(f"{first_few(odd)} means missing", "missing", [f"{name}={w}" for w in odd])
        ]
    elif "infinite" in column.fault:
        answers += [Answer("It means missing", "missing", [f"{name}=inf"])]
    elif column.words and all(map(bare_number, column.words)) and "decimal" in column.fault:
        answers += [Answer("The decimal mark is a comma", "decimal", {name: ","})]
        if could_be_codes(column.words):
            answers += [Answer("It is a list", "kinds", {name: "tags"})]
        else:
            answers += [Answer("It is a point", "decimal", {name: "."})]
    if is_feature:
        if 0 < len(column.words) <= MOST_CATEGORIES:
            answers += [Answer("Its values are categories", "kinds", {name: "category"})]
        answers += [Answer("Leave the column out", "ignore", [name])]
    text = f"Column {quote(name)}: {column.fault or 'It has no values.'}"
    return AmbiguousInputError(text, answers) if answers else InputError(text)


def without_non_answers(table: DataTable, places: list[int], grades: Sequence[object]) -> DataTable:
    """In these columns, "Don't know" and its like are gaps, unless they are among the `grades`."""
    on_scale = {folded(str(grade)) for grade in grades}
    words = dict.fromkeys(word for place in places for word in table.columns[place].words[:200])
    codes = [word for word in words if is_no_answer(word) and folded(word) not in on_scale]
    if not codes:
        return table
    table, count = _hidden(table, codes, places)
    note = (
        f"Labels that say {first_few(codes)} count as missing: {count:,}. "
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
            columns[place] = number_column(column.name, values)._replace(
                mark=column.mark, unit=column.unit
            )
            continue
        words = ["" if at in hidden else word for at, word in enumerate(column.words)]
        mark = "," if table.understood.get("Decimal mark") == "comma" else None
        columns[place], values[:] = text_column(
            column.name, np.nan_to_num(values, nan=-1).astype(int), words, column.mark or mark
        )
    return replace(table, cells=cells, columns=tuple(columns)), count
