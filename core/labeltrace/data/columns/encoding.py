"""Columns as numeric features. Another file with the same columns can be encoded alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import bare_number
from labeltrace.data import limits
from labeltrace.data.columns.gaps import question_about
from labeltrace.data.columns.word_features import WordFeatures, side_by_side
from labeltrace.data.formats.data_table import Column, DataTable
from labeltrace.data.formats.kinds import DURATION
from labeltrace.data.formats.words import folded, truth_of


@dataclass(frozen=True)
class Encoding:
    """A number stays one, yes and no become 1 and 0, and each category gets a feature of its own.

    The words of `texts` come last, and only their weights are learnt from the rows: a category
    that no training row has is a feature that is 0 throughout training. Gaps in numbers stay NaN,
    to be filled from the training rows.
    """

    columns: tuple[Column, ...]
    decimal_comma: bool = False
    texts: tuple[WordFeatures, ...] = ()

    @cached_property
    def names(self) -> tuple[str, ...]:
        return (*self.plain_names, *(name for text in self.texts for name in text.names))

    @cached_property
    def plain_names(self) -> tuple[str, ...]:
        """The names of the features that are no words."""
        words = ((each.name, each.words if _is_one_hot(each) else [None]) for each in self.columns)
        return tuple(name if w is None else f"{name} = {w}" for name, own in words for w in own)

    def with_words(self, features: Any, cells: Sequence[Sequence[str]] | None = None) -> Any:
        """Return the features with the words of `cells`, or else of the data set's own texts."""
        if not self.texts:
            return features
        words = [text.features(cells[at] if cells else None) for at, text in enumerate(self.texts)]
        return side_by_side([features[:, : len(self.plain_names)], *words])

    def fitted_on(self, rows: Any) -> "Encoding":
        return replace(self, texts=tuple(text.fitted_on(rows) for text in self.texts))

    def plain_features(self, table: DataTable, rows: Any = None) -> Any:
        """Return the features that are no words: an array, or CSR for a very large table."""
        places = [table.place_of(column.name) for column in self.columns]
        as_sparse = table.is_sparse or table.n_rows * len(self.plain_names) > limits.DENSE_CELLS
        recoded = {
            at: block
            for at, (column, place) in enumerate(zip(self.columns, places, strict=True))
            if (block := _recoded(column, table, place, as_sparse)) is not None
        }
        blocks = [] if places else [np.empty((table.n_rows, 0))]
        start = 0
        for end in [*recoded, len(places)]:
            if start < end:
                blocks.append(_columns_at(table.cells, places[start:end]))
            if end in recoded:
                blocks.append(recoded[end])
            start = end + 1
        if as_sparse:
            features = side_by_side(blocks)
        else:
            features = blocks[0] if len(blocks) == 1 else np.vstack([each.T for each in blocks]).T
        return features if rows is None else features[rows]


def count_gaps(features: Any) -> int:
    return int(np.isnan(features.data if sparse.issparse(features) else features).sum())


def as_numbers(column: Column, values: Any) -> Any:
    """Return a yes/no column's cells as 1 and 0."""
    if column.words in ((), ("0", "1")):
        return values
    return by_word(values, [float(bool(truth_of(word))) for word in column.words])


def by_word(cells: Any, meanings: Sequence[float]) -> Any:
    """Return the meaning of each cell's word, or NaN for a gap."""
    return np.array([*meanings, np.nan])[np.nan_to_num(cells, nan=-1).astype(np.intp)]


def _is_one_hot(column: Column) -> bool:
    return bool(column.words) and column.kind != "yes/no"


def _columns_at(cells: Any, places: list[int]) -> Any:
    in_a_run = places == list(range(places[0], places[-1] + 1))
    return cells[:, places[0] : places[-1] + 1] if in_a_run else cells[:, places]


def _recoded(wanted: Column, table: DataTable, place: int, as_sparse: bool) -> Any:
    """Return a column's features as in training, or None if its cells need no change."""
    column = table.columns[place]
    if _is_one_hot(wanted):
        known = {key: at for at, word in enumerate(wanted.words) for key in (folded(word), word)}
        if column.words:
            meanings = [known.get(w, known.get(folded(w), np.nan)) for w in column.words]
            codes = by_word(table.values(place), meanings)
        else:
            codes = np.array([known.get(text, np.nan) for text in table.texts(place)])
        if not as_sparse:
            return (np.arange(len(wanted.words))[:, None] == codes).T.astype(float)
        rows = np.flatnonzero(~np.isnan(codes))
        cells = np.ones(len(rows)), (rows, codes[rows].astype(np.intp))
        return sparse.csc_array(cells, shape=(table.n_rows, len(wanted.words)))
    if column.kind == "mixed":
        raise question_about(column, is_feature=False)
    if column.unit not in ("", "%", wanted.unit) and (wanted.unit or column.unit not in "$€£¥"):
        before = f"in training it was in {quote(wanted.unit)}" if wanted.unit else "it had no unit"
        raise InputError(f"Column {quote(column.name)} is in {quote(column.unit)}, but {before}.")
    if wanted.unit == DURATION != column.unit and column.kind != "empty":
        raise InputError(f"Column {quote(column.name)} must be in {DURATION}, as in training.")
    if not column.words or column.words == ("0", "1"):
        return None
    if column.kind == "yes/no":
        block = as_numbers(column, table.values(place))[:, None]
        return sparse.csc_array(block) if as_sparse else block
    odd = next((word for word in column.words if not bare_number(word)), column.words[0])
    raise InputError(f"Column {quote(column.name)} has {quote(odd)}, not a {wanted.kind} value.")
