"""Gives each column of a table its role, which makes it a data set."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np

from labeltrace.base.errors import AmbiguousInputError, Answer, InputError, quote
from labeltrace.base.phrases import counted
from labeltrace.data import limits
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.columns.encoding import Encoding, count_gaps
from labeltrace.data.columns.far_values import without_far_values
from labeltrace.data.columns.gaps import question_about, with_gaps, without_non_answers
from labeltrace.data.columns.labels import column_labels
from labeltrace.data.columns.leaks import ask_about_leaks
from labeltrace.data.columns.places import places_of
from labeltrace.data.columns.proposals import proposal_text
from labeltrace.data.columns.tags import tag_labels
from labeltrace.data.columns.word_features import WordFeatures, is_prose, is_wordy, texts_of
from labeltrace.data.formats.data_table import Column, DataTable
from labeltrace.data.formats.tag_lists import indicators_in

ROWS_LEFT_OUT = "Rows that lack a label are left out"
_UNFIT = {"id": "an id", "text": "free text", "date": "a date or time", "tags": "lists of tags"}
_UNFIT["empty"] = "empty"
_AS_TEXT = "To learn from a column's words, name it as text (--text)."
_MOST_CATEGORIES = 1_000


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
    """Features although they look like ids, restate the labels or hold far values."""
    needs_features: bool = True  # false where some of the labels will serve as features
    tag_separator: str | None = None  # giving one says that the labels are tags
    text: Sequence[str] = ()  # columns whose words are features


def dataset_of(table: DataTable, roles: Roles) -> Dataset:
    """Return the table as a data set, or raise `AmbiguousInputError` with the first question."""
    if not table.n_rows:
        raise InputError(f"{table.name} has no rows.")
    places = label_places(table, roles.labels)
    table = with_gaps(table, roles.missing, places) if roles.missing else table
    if _are_tags(table, places, roles):
        labels = tag_labels(table, places, roles.tag_separator)
    else:
        table = without_non_answers(table, places, roles.grades or ())
        labels = column_labels(table, places, roles.grades, roles.bins)
    in_words = _text_places(table, places, roles)
    columns, notes = _features(table, places, in_words, roles)
    notes += labels.notes
    worded = (table.place_of(column.name) for column in columns if column.kind == "category")
    if unknown := sum(int(np.isnan(table.values(place)).sum()) for place in worded):
        notes.append(f"Empty or NA cells among categories: {unknown:,}. They count as no category.")
    complete = ~np.isnan(labels.cells).any(axis=1)
    if not complete.any():
        if np.isnan(labels.cells).all():
            raise InputError(f"No row of {table.name} has labels to learn from.")
        emptiest = labels.names[int(np.isnan(labels.cells).sum(axis=0).argmax())]
        raise InputError(f"Every row lacks some label, most often {quote(emptiest)}.")
    used = np.flatnonzero(complete)
    kept = {table.columns[place].name for place in places_of(table, roles.keep)}
    if not table.is_sparse:  # in a bag of words, a word may well go with one tag alone
        suspects = [table.place_of(each.name) for each in columns if each.name not in kept]
        ask_about_leaks(table, suspects, labels, used)
    rows = None if complete.all() else used
    if rows is not None:
        notes.insert(0, f"{ROWS_LEFT_OUT}: {table.n_rows - len(rows):,} of {table.n_rows:,}.")
    texts = {table.columns[at].name: [*compress(texts_of(table, at), complete)] for at in in_words}
    words = tuple(WordFeatures.of(name, cells) for name, cells in texts.items())
    limits.check_words(sum(len(each.words) for each in words), len(labels.names))
    notes += [f"{quote(w.column)} is read as text: {counted(len(w.words), 'word')}." for w in words]
    encoding = Encoding(tuple(columns), table.understood.get("Decimal mark") == "comma", words)
    whole = np.int64 if labels.cells.size <= limits.DENSE_CELLS else np.int8
    values = (labels.cells if rows is None else labels.cells[rows]).astype(whole)
    features = encoding.plain_features(table, rows)
    features, far = without_far_values(features, encoding.names, kept, used)
    notes += far
    if gaps := count_gaps(features):
        notes.append(f"Missing feature values: {gaps:,}. Training fills them with its medians.")
    is_mixed = len({isinstance(grade, str) for grade in labels.grades or ()}) > 1
    if labels.grades is not None:
        values = np.array(labels.grades, object if is_mixed else None)[values]
    return Dataset(
        table.name,
        encoding.with_words(features),
        values,
        encoding.names,
        labels.names,
        grades=labels.grades,
        notes=(*table.notes, *notes),
        rows=used,
        _encoding=encoding,
        _ratings=None if labels.ratings is None else labels.ratings[complete],
        row_names=table.row_names(rows) or None,
        texts=texts or None,
    )


def label_places(table: DataTable, names: Sequence[str] | None) -> list[int]:
    places = places_of(table, table.declared_labels if names is None else names)
    if not places:
        if names is not None:
            raise InputError("Choose at least one column as a label.")
        guess = f" They may be {quote(text)}." if (text := proposal_text(table)) else " Name them."
        raise InputError(f"{table.name} does not say which columns are the labels.{guess}")
    limits.check_labels(0, len(places))
    return places


def unfit_columns(table: DataTable) -> list[str]:
    """Return the columns that are no features unless the user keeps them."""
    return [each.name for each in table.columns if each.kind in _UNFIT and each.kind != "tags"]


def _are_tags(table: DataTable, places: list[int], roles: Roles) -> bool:
    are_asked_for = roles.tags or roles.tag_separator is not None
    if [are_asked_for, roles.grades is not None, roles.bins is not None].count(True) > 1:
        raise InputError("Labels are tags, or grades, or ratings to cut into bins: choose one.")
    are_lists = all(holds_lists(table.columns[place]) for place in places)
    return are_asked_for or (are_lists and roles.grades is None)


def holds_lists(column: Column) -> bool:
    """Return whether a label column lists each row's labels."""
    if column.kind == "tags" or column.is_chosen:
        return column.kind == "tags"
    words = column.words[:500]
    are_indicators = bool(words) and all(len(indicators_in(word) or ()) > 1 for word in words)
    return are_indicators or any(set(word) & set(";|\uff1b") for word in words)


def _text_places(table: DataTable, labels: list[int], roles: Roles) -> list[int]:
    """Return the columns named as text, and the kept ones that hold sentences."""
    named, ignored = places_of(table, roles.text), places_of(table, roles.ignore)
    for place in named:
        if place in labels or place in ignored:
            other = "a label" if place in labels else "left out"
            raise InputError(f"{quote(table.columns[place].name)} cannot be both text and {other}.")
    kept = [at for at in places_of(table, roles.keep) if at not in (*labels, *ignored)]
    return list(dict.fromkeys([*named, *(at for at in kept if is_prose(table.columns[at]))]))


def _features(
    table: DataTable, labels: list[int], in_words: list[int], roles: Roles
) -> tuple[list[Column], list[str]]:
    # A declared label that was not chosen would give the chosen ones away.
    spare = [place for place in places_of(table, table.declared_labels) if roles.labels is not None]
    kept = set(places_of(table, roles.keep))
    unused = {*labels, *in_words, *places_of(table, roles.ignore), *(set(spare) - kept)}
    columns, unfit, has_unused_text = [], [], False
    for place, column in enumerate(table.columns):
        if place in unused:
            continue
        if column.kind == "mixed":
            raise question_about(column, is_feature=True)
        if column.kind == "category" and is_prose(column):
            answers = [Answer("Its words", "text", [column.name])]
            answers += [Answer("Whole sentences", "kinds", {column.name: "category"})]
            answers += [Answer("Leave the column out", "ignore", [column.name])]
            question = f"Column {quote(column.name)} holds sentences. What are its features?"
            raise AmbiguousInputError(question, answers)
        if column.kind in _UNFIT and (place not in kept or column.kind == "empty"):
            unfit.append(f"{quote(column.name)} ({_UNFIT[column.kind]})")
            has_unused_text |= column.kind == "text" or is_wordy(column)
        elif (column.kind in _UNFIT or column.is_chosen) and len(column.words) > _MOST_CATEGORIES:
            count = f"{len(column.words):,} features; the limit is {_MOST_CATEGORIES:,}"
            raise InputError(f"{quote(column.name)} would make {count}. {_AS_TEXT}")
        else:
            columns.append(column)
    more = f" and {len(unfit) - 10:,} more" if len(unfit) > 10 else ""
    notes = [f"Not used as features: {', '.join(unfit[:10])}{more}."] if unfit else []
    notes += [_AS_TEXT] if has_unused_text and not in_words else []
    if others := len(set(spare) - kept - set(labels)):
        notes.append(f"The file's {others:,} other labels are not used as features.")
    if not columns and not in_words and roles.needs_features:
        raise InputError(f"No column is left to predict the labels from. {' '.join(notes)}".strip())
    return columns, notes
