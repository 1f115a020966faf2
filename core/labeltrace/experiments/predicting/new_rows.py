"""Reads another file as the training file was read."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from labeltrace.base.errors import AmbiguousInputError, Answer, InputError, quote
from labeltrace.base.strays import find_beyond
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.columns.encoding import count_gaps
from labeltrace.data.columns.far_values import without_far_values
from labeltrace.data.columns.gaps import with_gaps
from labeltrace.data.columns.places import places_of
from labeltrace.data.columns.word_features import texts_of
from labeltrace.data.formats import libsvm
from labeltrace.data.formats.choices import ColumnChoices
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.layout import Layout
from labeltrace.data.formats.reading import data_and_xml, read_files, read_source
from labeltrace.data.formats.unpacking import File
from labeltrace.data.formats.words import folded
from labeltrace.data.formats.workbook import first_cells
from labeltrace.data.loading import layout_of, roles_of

OWN_OPTIONS = ("sheet", "encoding", "separator", "footer", "multiline")
"""With "new_" in front, these options speak of the new rows alone."""


class NewRows(NamedTuple):
    table: DataTable
    features: Any
    notes: list[str]


def read_new_rows(
    source: Sequence[File] | str, data: Dataset, known: DataTable, options: Mapping[str, Any]
) -> NewRows:
    """Read new rows, from files or from "openml:" and an id, and encode them as `data` was.

    `data` came from the table `known` with these `options`, the keyword arguments of
    `load_dataset`. They may also hold "new_sheet" and the rest of `OWN_OPTIONS`.
    """
    assert data._encoding is not None, "only a file's data set has columns"
    own = {name: value for name in OWN_OPTIONS if (value := options.get(f"new_{name}")) is not None}
    layout = replace(_layout_like(data, known, layout_of(options)), **own)
    try:
        if isinstance(source, str):
            table = read_source(source, layout)
        else:
            sheet = own.get("sheet") or _sheet_for(data_and_xml(source)[0], data, known, layout)
            table = read_files(source, replace(layout, sheet=sheet))
    except AmbiguousInputError as error:
        if error.option not in OWN_OPTIONS:
            raise
        answers = [each._replace(option=f"new_{each.option}") for each in error.answers]
        raise AmbiguousInputError(f"In the new rows: {error.question}", answers) from error
    if not table.n_rows:
        raise InputError(f"{table.name} has no rows.")
    roles, cleaned = roles_of(options), table
    if table.understood.get("Format") == libsvm.FORMAT:
        cleaned = libsvm.with_unlisted_features(table, data.feature_names)
    cleaned = with_gaps(cleaned, roles.missing) if roles.missing else cleaned
    cleaned, rescaled = _with_percentages_alike(cleaned, data)
    encoding, notes = data._encoding, [*table.notes, *rescaled]
    plain = encoding.plain_features(cleaned)
    if names := encoding.plain_names:
        training = data.X[:, : len(names)]
        kept = {known.columns[place].name for place in places_of(known, roles.keep)}
        plain, codes = without_far_values(plain, names, kept, range(table.n_rows), training)
        notes += codes + [
            f"Among the new rows, {quote(names[each.column])} "
            f"{each.described(each.rows[0] + 1, 'the training values')}."
            for each in find_beyond(training, plain)[:3]
        ]
    texts = [texts_of(cleaned, cleaned.place_of(text.column)) for text in encoding.texts]
    features = encoding.with_words(plain, texts)
    return NewRows(table, features, notes + _notes_on(data, table, features))


def _with_percentages_alike(table: DataTable, data: Dataset) -> tuple[DataTable, list[str]]:
    """Return the table on the training file's scale where only one of the two writes a per cent
    sign. The other may have 97 or 0.97 for 97%, and the size of its numbers says which."""
    assert data._encoding is not None
    changed, notes = {}, []
    for wanted in data._encoding.columns:
        column = table.columns[place := table.place_of(wanted.name)]
        if {wanted.unit, column.unit} != {"%", ""} or wanted.words or column.words:
            continue
        values, usual = table.values(place), data.X[:, [data.feature_names.index(wanted.name)]]
        usual = usual if isinstance(usual, np.ndarray) else usual.toarray()
        size, usual_size = (
            np.nansum(abs(x)) / max(1, np.isfinite(x).sum()) for x in (values, usual)
        )
        if size > 10 * usual_size if wanted.unit else usual_size > 10 * size:
            changed[place] = column, values / 100 if wanted.unit else values * 100
            notes.append(f"In {quote(wanted.name)}, a number without a per cent sign counts as %.")
    return table.with_columns(changed), notes


def _layout_like(data: Dataset, known: DataTable, layout: Layout) -> Layout:
    """Return the layout with what the training file settled. A few new rows may not show whether
    1.200 is thousands, that 01067 is a category, or which column is the title."""
    assert data._encoding is not None
    features, given = data._encoding.columns, layout.columns
    kinds = {each.name: "category" for each in features if each.words and each.kind != "yes/no"}
    kinds |= {each.name: "number" for each in features if each.unit}
    wanted = {known.place_of(name): mark for name, mark in given.decimals.items()}
    decimals = {c.name: wanted[at] for c in features if (at := known.place_of(c.name)) in wanted}
    choices = ColumnChoices(kinds, decimals, given.naming)
    if given.naming is None:
        naming = tuple(known.columns[place].name for place in known.naming)
        choices = ColumnChoices(kinds, decimals, naming or None, naming_is_optional=True)
    mark = layout.decimal or ("," if data._encoding.decimal_comma else None)
    layout = replace(layout, decimal=mark, columns=choices, footer=None)
    if known.encoding.startswith("utf"):
        return layout
    return replace(layout, encoding=None, usual_encoding=known.encoding)


def _sheet_for(file: File, data: Dataset, known: DataTable, layout: Layout) -> str | None:
    """Return the sheet that has the training columns. Ask if several have."""
    if not file.is_workbook:
        return None
    assert data._encoding is not None
    wanted = {*(each.name for each in data._encoding.columns), *(data.texts or ())}
    keys = set(map(folded, wanted))
    matches = {
        title: len(keys & set(map(folded, cells)))
        for title, cells in first_cells(file.content).items()
    }
    titles = [title for title, count in matches.items() if count == max(matches.values())]
    if layout.sheet in titles and file.name != known.name:
        return layout.sheet
    if len(titles) > 1 and any(matches.values()):
        titles.sort(key=lambda title: title == known.understood.get("Sheet"))
        raise AmbiguousInputError(
            f"Which sheet of {quote(file.name)} is to be predicted?",
            [Answer(quote(title), "sheet", title) for title in titles],
        )
    return titles[0] if any(matches.values()) else None


def _notes_on(data: Dataset, table: DataTable, features: Any) -> list[str]:
    """Return notes on what the new rows have, or lack, that training did not prepare for."""
    remarks = []
    features_of_data = data._encoding.columns if data._encoding else ()
    for column in features_of_data:
        if column.kind == "category":
            known = {"", *map(folded, column.words)}
            words = dict.fromkeys(table.texts(table.place_of(column.name)))
            if new := [quote(word) for word in words if folded(word) not in known]:
                remarks.append(
                    f"New in {quote(column.name)}, and so without effect: {', '.join(new[:5])}."
                )
    if table.understood.get("Separator") == table.understood.get("Decimal mark") == "comma":
        remarks.append("The new rows were read with a decimal comma, so 8,500 is 8.5.")
    n_words = sum(len(text.words) for text in data._words)
    if n_words and (bare := int((features[:, -n_words:].count_nonzero(axis=1) == 0).sum())):
        remarks.append(f"New rows without any word that the training rows have: {bare:,}.")
    if gaps := count_gaps(features):
        remarks.append(f"Missing values in the new rows, filled with training medians: {gaps:,}.")
    if data.grades is not None:
        remarks.append(f"The labels are read as grades: {', '.join(map(str, data.grades))}.")
    return remarks
