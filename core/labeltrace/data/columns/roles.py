"""Gives each column of a table its role, which makes it a data set."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.data import limits
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.columns.encoding import Encoding, count_gaps
from labeltrace.data.columns.gaps import with_gaps
from labeltrace.data.columns.labels import Labels, column_labels, tag_labels
from labeltrace.data.formats.cells import listed, written_list
from labeltrace.data.formats.data_table import Column, DataTable

ROWS_LEFT_OUT = "Rows that lack a label are left out"
_UNFIT = {
    "id": "an id",
    "text": "free text",
    "date": "a date",
    "tags": "lists of tags",
    "empty": "empty",
}
_MOST_PROPOSED_GRADES = 11
_MOST_KEPT_CATEGORIES = 1_000


@dataclass(frozen=True)
class Roles:
    labels: Sequence[str] | None = None
    """Columns by name; "a..b" is a run of them. None leaves it to the file."""
    tags: bool = False
    grades: Sequence[Any] | None = None
    bins: Sequence[float] | None = None
    missing: Sequence[object] = ()
    ignore: Sequence[str] = ()
    keep: Sequence[str] = ()
    """Features although they look like ids or text."""
    needs_features: bool = True
    """False where some of the labels will serve as features."""


def dataset_of(table: DataTable, roles: Roles) -> Dataset:
    if not table.n_rows:
        raise InputError(f"{table.name} has no rows.")
    table = with_gaps(table, roles.missing) if roles.missing else table
    places = label_places(table, roles.labels)
    labels = _labels(table, places, roles)
    columns, notes = _features(table, places, roles)
    if labels.note:
        notes.append(labels.note)
    worded = (table.place_of(column.name) for column in columns if column.kind == "category")
    if unknown := sum(int(np.isnan(table.values(place)).sum()) for place in worded):
        notes.append(f"Empty or NA cells among categories: {unknown:,}. They count as no category.")
    complete = ~np.isnan(labels.cells).any(axis=1)
    if not complete.any():
        emptiest = labels.names[int(np.isnan(labels.cells).sum(axis=0).argmax())]
        raise InputError(f"Every row lacks some label, most often {quote(emptiest)}.")
    rows = None if complete.all() else np.flatnonzero(complete)
    if rows is not None:
        notes.insert(0, f"{ROWS_LEFT_OUT}: {table.n_rows - len(rows):,} of {table.n_rows:,}.")
    encoding, values = (
        Encoding(tuple(columns), table.understood.get("Decimal mark") == "comma"),
        (labels.cells if rows is None else labels.cells[rows]).astype(np.int64),
    )
    features = encoding.apply(table, rows)
    if gaps := count_gaps(features):
        notes.append(
            f"Missing feature values: {gaps:,}. Training fills them with its own rows' medians."
        )
    return Dataset(
        table.name,
        features,
        values if labels.grades is None else _grade_array(labels.grades)[values],
        encoding.names,
        labels.names,
        grades=labels.grades,
        notes=(*table.notes, *notes),
        rows=np.flatnonzero(complete),
        _encoding=encoding,
        _ratings=None if labels.ratings is None else labels.ratings[complete],
    )


def places_of(table: DataTable, names: Sequence[str]) -> list[int]:
    if isinstance(names, str):
        names = [names] if table.find(names) is not None else listed(names)
    places: list[int] = []
    for name in names:
        first, dots, last = str(name).partition("..")
        if dots and table.find(name) is None:
            ends = [
                table.place_of(first) if first else 0,
                table.place_of(last) if last else len(table.columns) - 1,
            ]
            places += range(min(ends), max(ends) + 1)
        else:
            places.append(table.place_of(name))
    return list(dict.fromkeys(places))


def label_places(table: DataTable, names: Sequence[str] | None) -> list[int]:
    places = places_of(table, table.declared_labels if names is None else names)
    if not places:
        if names is not None:
            raise InputError("Choose at least one column as a label.")
        guess = f" They may be {quote(text)}." if (text := proposal_text(table)) else ""
        raise InputError(
            f"{table.name} does not say which columns are the labels. Name them.{guess}"
        )
    if len(places) > limits.LABELS:
        raise InputError(f"There are {len(places):,} labels, and the limit is {limits.LABELS:,}.")
    return places


def proposed_labels(table: DataTable) -> list[str]:
    """Those that the file names, else a column of tags, else the likeliest run of yes/no columns,
    else of grades. Only ever a proposal."""
    if table.declared_labels:
        return list(table.declared_labels)
    if tags := [column.name for column in table.columns if column.kind == "tags"]:
        return tags[-1:]
    shapes = [_shape(table, place) for place in range(len(table.columns))]
    runs = [list(run) for shape, run in groupby(range(len(shapes)), shapes.__getitem__) if shape]
    runs = [run for run in runs if len(run) < len(shapes)] or [run[len(run) // 2 :] for run in runs]

    def promise(run: list[int]) -> tuple[bool, ...]:
        return len(run) > 1, shapes[run[0]] == "yes/no", run[-1] == len(shapes) - 1, run[0] == 0

    best = max(reversed(runs), key=promise, default=[])
    # Where the features are yes/no too, a change of name may mark the labels.
    stems = [
        list(g) for _, g in groupby(best, lambda at: re.sub(r"\d+$", "", table.columns[at].name))
    ]
    if len(stems) == 2 and min(map(len, stems)) > 1:
        best = stems[-1]
    return [table.columns[place].name for place in best[-limits.LABELS :]]


def proposal_text(table: DataTable, names: Sequence[str] | None = None) -> str:
    """The proposed labels, or these columns, as a user would type them."""
    places = sorted(places_of(table, proposed_labels(table) if names is None else names))
    parts = []
    for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
        own = [table.columns[place].name for _, place in run]
        parts += [f"{own[0]}..{own[-1]}"] if len(own) > 3 and ".." not in own[0] else own
    return written_list(parts)


def unfit_columns(table: DataTable) -> list[str]:
    """Those that are no features unless the user insists."""
    return [
        column.name for column in table.columns if column.kind in _UNFIT and column.kind != "tags"
    ]


def _shape(table: DataTable, place: int) -> object:
    """Equal for columns that could be labels of one kind; empty for the rest."""
    column = table.columns[place]
    if column.kind == "category":
        return "words" if len(column.words) <= _MOST_PROPOSED_GRADES else ""
    if column.kind != "number":
        return "yes/no" if column.kind == "yes/no" else ""
    seen = np.unique(table.values(place)[:1_000])
    seen = seen[~np.isnan(seen)]
    return "grades" if len(seen) <= _MOST_PROPOSED_GRADES and (seen == np.round(seen)).all() else ""


def _labels(table: DataTable, places: list[int], roles: Roles) -> Labels:
    kinds_asked_for = [roles.tags, roles.grades is not None, roles.bins is not None]
    if sum(kinds_asked_for) > 1:
        raise InputError("Labels are tags, or grades, or ratings to cut into bins: choose one.")
    columns = [table.columns[place] for place in places]
    are_lists = all(
        any(mark in word for word in each.words[:500] for mark in ";|") or each.kind == "tags"
        for each in columns
    )
    if roles.tags or (are_lists and roles.grades is None):
        return tag_labels(table, places)
    return column_labels(table, places, roles.grades, roles.bins)


def _features(table: DataTable, labels: list[int], roles: Roles) -> tuple[list[Column], list[str]]:
    # A declared label that was not chosen would give the chosen ones away.
    spare = [place for place in places_of(table, table.declared_labels) if roles.labels is not None]
    kept = set(places_of(table, roles.keep))
    unused = {*labels, *places_of(table, roles.ignore), *(set(spare) - kept)}
    columns, unfit = [], []
    for place, column in enumerate(table.columns):
        if place in unused:
            continue
        if column.kind == "mixed":
            raise InputError(f"Column {quote(column.name)}: {column.fault}")
        if column.kind in _UNFIT and (place not in kept or column.kind == "empty"):
            unfit.append(f"{quote(column.name)} ({_UNFIT[column.kind]})")
        elif column.kind in _UNFIT and len(column.words) > _MOST_KEPT_CATEGORIES:
            raise InputError(
                f"{quote(column.name)} would make {len(column.words):,} "
                "features; the limit is 1,000."
            )
        else:
            columns.append(column)
    more = f" and {len(unfit) - 10:,} more" if len(unfit) > 10 else ""
    notes = [f"Not used as features: {', '.join(unfit[:10])}{more}."] if unfit else []
    if others := len(set(spare) - kept - set(labels)):
        notes.append(f"The file's {others:,} other labels are not used as features.")
    if not columns and roles.needs_features:
        raise InputError(f"No column is left to predict the labels from. {' '.join(notes)}".strip())
    return columns, notes


def _grade_array(grades: tuple[Any, ...]) -> Any:
    mixed = len({isinstance(grade, str) for grade in grades}) > 1
    return np.array(grades, dtype=object if mixed else None)
