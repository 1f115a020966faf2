"""Reads another file as the training file was read."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from labeltrace.base.errors import InputError, quote
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.columns.encoding import count_gaps
from labeltrace.data.columns.far_values import notes_on_new_rows
from labeltrace.data.columns.gaps import with_gaps
from labeltrace.data.columns.roles import remarks_on_columns
from labeltrace.data.formats import libsvm
from labeltrace.data.formats.choices import ColumnChoices
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.layout import Layout
from labeltrace.data.formats.words import folded


def layout_like(data: Dataset, known: DataTable, layout: Layout) -> Layout:
    """A few new rows may not show whether 1.200 is thousands, that 01067 is a category, or which
    column is the title, but the training file did."""
    assert data._encoding is not None, "only a file's data set has columns"
    features, given = data._encoding.columns, layout.columns
    kinds = {each.name: "category" for each in features if each.words and each.kind != "yes/no"}
    wanted = {known.place_of(name): mark for name, mark in given.decimals.items()}
    decimals = {c.name: wanted[at] for c in features if (at := known.place_of(c.name)) in wanted}
    choices = ColumnChoices(kinds, decimals, given.naming)
    if given.naming is None:
        naming = tuple(known.columns[place].name for place in known.naming)
        choices = ColumnChoices(kinds, decimals, naming or None, naming_is_optional=True)
    mark = layout.decimal or ("," if data._encoding.decimal_comma else None)
    return replace(layout, decimal=mark, columns=choices)


def features_like(data: Dataset, table: DataTable, missing: Sequence[object]) -> Any:
    """The table's rows, encoded as the data set's were."""
    assert data._encoding is not None, "only a file's data set has columns"
    if not table.n_rows:
        raise InputError(f"{table.name} has no rows.")
    if table.understood.get("Format") == libsvm.FORMAT:
        table = libsvm.with_unlisted_features(table, data.feature_names)
    return data._encoding.apply(with_gaps(table, missing) if missing else table)


def remarks_on(data: Dataset, table: DataTable, features: Any) -> list[str]:
    """What the new rows have, or lack, that training did not prepare for."""
    remarks, features_of_data = [], data._encoding.columns if data._encoding else ()
    for column in features_of_data:
        if column.kind == "category":
            known = {"", *map(folded, column.words)}
            words = dict.fromkeys(table.texts(table.place_of(column.name)))
            if new := [quote(word) for word in words if folded(word) not in known]:
                remarks.append(
                    f"New in {quote(column.name)}, and so without effect: {', '.join(new[:5])}."
                )
    numbers = {column.name for column in features_of_data if column.kind == "number"}
    remarks += remarks_on_columns([column for column in table.columns if column.name in numbers])
    if table.understood.get("Separator") == table.understood.get("Decimal mark") == "comma":
        remarks.append("The new rows were read with a decimal comma, so 8,500 is 8.5.")
    remarks += notes_on_new_rows(data, features)
    n_words = sum(len(text.words) for text in data._words)
    if n_words and (bare := int((features[:, -n_words:].count_nonzero(axis=1) == 0).sum())):
        remarks.append(f"New rows without any word that the training rows have: {bare:,}.")
    if gaps := count_gaps(features):
        remarks.append(f"Missing values in the new rows, filled with training medians: {gaps:,}.")
    if data.grades is not None:
        remarks.append(f"The labels are read as grades: {', '.join(map(str, data.grades))}.")
    return remarks
