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

_EXAMINED_ROWS, _FEWEST_ROWS, _FEWEST_OF_A_VALUE, _FEWEST_ANSWERS = 2_000, 20, 3, 4


def ask_about_leaks(table: DataTable, places: Sequence[int], labels: Labels, rows: Any) -> None:
    """Ask if a column in `places` copies a label, adds the labels up, or lists them."""
    rows = rows[:: 1 + len(rows) // _EXAMINED_ROWS]
    values = truth = labels.cells[rows].astype(int)
    if labels.grades and not any(isinstance(grade, str) for grade in labels.grades):
        values = np.array(labels.grades)[truth]
    copies = [*values.T, *(1 - values.T), values.sum(axis=1), values.mean(axis=1)]
    known = {_fingerprint(copy) for copy in copies if _is_beyond_chance(copy)}
    label_sets = np.unique(truth, axis=0, return_inverse=True)[1]
    endings = {re.split(r"[\W_]+", folded(name).rstrip(")]"))[-1] for name in labels.names}

    def restates_labels(place: int) -> bool:
        column, cells = table.columns[place], table.values(place)[rows]
        codes, text = np.nan_to_num(cells, nan=-1), folded(" ".join(column.words[:200]))
        if column.kind == "yes/no" or not column.words:
            if _fingerprint(np.nan_to_num(as_numbers(column, cells))) in known:
                return True
            if len(labels.names) < 2 or len(np.unique(codes)) != label_sets.max() + 1:
                return False  # a number for each label set would be a code for them
        n_words, n_named = len(set(codes)), sum(len(end) > 1 and end in text for end in endings)
        names_labels = n_named >= max(2, len(endings) / 2)
        if not names_labels and len(rows) < max(_FEWEST_ROWS, 2 * n_words):
            return False
        targets = [label_sets, *(truth.T if labels.grades else ())]
        decided = (own for own in targets if len(set(zip(codes, own, strict=True))) == n_words)
        return any(names_labels or len(set(own)) >= _FEWEST_ANSWERS for own in decided)

    if names := [table.columns[place].name for place in places if restates_labels(place)]:
        question = f"The labels can be read off {first_few(names)}. Is that a real feature?"
        answers = [Answer("No, leave it out", "ignore", names), Answer("Yes", "keep", names)]
        raise AmbiguousInputError(question, answers)


def _is_beyond_chance(values: Any) -> bool:
    """Return whether the values vary too much for another column to equal them by chance."""
    n_unusual = len(values) - np.unique(values, return_counts=True)[1].max()
    return bool(len(values) >= _FEWEST_ROWS and n_unusual >= _FEWEST_OF_A_VALUE)


def _fingerprint(values: Any) -> bytes:
    return bytes((np.round(values, 2) + 0.0).tobytes())  # a mean may have been rounded
