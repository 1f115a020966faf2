"""Asks about features that restate the labels, and so would give the answer away."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from labeltrace.base.errors import AmbiguousInputError, Answer
from labeltrace.base.phrases import first_few
from labeltrace.data.columns.encoding import as_numbers
from labeltrace.data.columns.labels import Labels
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.words import folded

_EXAMINED_ROWS, _FEWEST_ROWS, _FEWEST_OF_A_VALUE, _FEWEST_ANSWERS = 2_000, 20, 5, 4


def ask_about_leaks(table: DataTable, places: Sequence[int], labels: Labels, rows: Any) -> None:
    """Ask if a column in `places` copies a label, adds the labels up, or lists them."""
    rows = rows[:: 1 + len(rows) // _EXAMINED_ROWS]
    truth = labels.cells[rows].astype(float)
    is_numeric = labels.grades and not any(isinstance(grade, str) for grade in labels.grades)
    values = np.array(labels.grades, float)[truth.astype(int)] if is_numeric else truth
    copies = [*values.T, *(1 - values.T), values.sum(axis=1), values.mean(axis=1)]
    known = {_fingerprint(copy) for copy in copies if _varies(copy)}
    label_sets = np.unique(truth, axis=0, return_inverse=True)[1]
    endings = [re.split(r"[\W_]+", folded(name).rstrip(")]"))[-1] for name in labels.names]

    def leaks(place: int) -> bool:
        column, cells = table.columns[place], table.values(place)[rows]
        if column.kind == "yes/no" or not column.words:
            numbers = as_numbers(column, cells)
            if _fingerprint(np.nan_to_num(numbers)) in known:
                return True
            # One of a tag column's own tick boxes, which its name gives away however few the rows.
            own = (
                at for at, name in enumerate(labels.names) if folded(name) in folded(column.name)
            )
            return column.kind == "yes/no" and any(
                (np.nan_to_num(numbers) == truth[:, at]).all() for at in own
            )
        codes = np.nan_to_num(cells, nan=-1).astype(int)
        n_words, text = len(set(codes)), folded(" ".join(column.words[:200]))
        names_labels = sum(len(end) > 1 and end in text for end in endings) >= max(
            2, len(endings) / 2
        )
        if not names_labels and len(rows) < max(_FEWEST_ROWS, 2 * n_words):
            return False
        if len(set(zip(codes, label_sets, strict=True))) == n_words:
            return names_labels or len(set(label_sets)) >= _FEWEST_ANSWERS
        return (
            labels.grades is not None
            and n_words >= _FEWEST_ANSWERS
            and any(
                len(set(zip(codes, own, strict=True))) == len(set(own)) == n_words
                for own in truth.T
            )
        )

    if names := [table.columns[place].name for place in places if leaks(place)]:
        raise AmbiguousInputError(
            f"The labels can be read off {first_few(names)}, so a model would only copy them. "
            "Will new rows have that before their labels are known?",
            [Answer("No, leave it out", "ignore", names), Answer("Yes, keep it", "keep", names)],
        )


def _varies(values: Any) -> bool:
    """Return whether a column equal to this one is beyond chance."""
    n_unusual = len(values) - np.unique(values, return_counts=True)[1].max()
    return bool(len(values) >= _FEWEST_ROWS and n_unusual >= _FEWEST_OF_A_VALUE)


def _fingerprint(values: Any) -> bytes:
    """Return the same bytes for columns that are equal when rounded, as a mean may have been."""
    return bytes((np.round(values, 2) + 0.0).tobytes())
