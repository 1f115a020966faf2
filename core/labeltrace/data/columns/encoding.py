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
        """Of the features that are no words."""
        return tuple(
            name
            for column in self.columns
            for name in (
                [f"{column.name} = {word}" for word in column.words]
                if _is_spread(column)
                else [column.name]
            )
        )

    def with_words(self, features: Any, cells: Sequence[Sequence[str]] | None = None) -> Any:
        """Puts the words of each text column's `cells`, or else of the data set's own rows, in
        place of any that `features` has."""
        if not self.texts:
            return features
        words = [text.features(cells[at] if cells else None) for at, text in enumerate(self.texts)]
        return side_by_side([features[:, : len(self.plain_names)], *words])

    def fitted_on(self, rows: Any) -> "Encoding":
        return replace(self, texts=tuple(text.fitted_on(rows) for text in self.texts))

    def plain_features(self, table: DataTable, rows: Any = None) -> Any:
        """Return the features that are no words: an array, or CSR for a very large table."""
        places = [table.place_of(column.name) for column in self.columns]
        thin = table.is_sparse or table.n_rows * len(self.plain_names) > limits.DENSE_CELLS
        recoded = {
            at: block
            for at, (column, place) in enumerate(zip(self.columns, places, strict=True))
            if (block := _recoded(column, table, place, thin)) is not None
        }
        blocks = [] if places else [np.empty((table.n_rows, 0))]
        start = 0
        for end in [*recoded, len(places)]:
            if start < end:
                blocks.append(_taken(table.cells, places[start:end]))
            if end in recoded:
                blocks.append(recoded[end])
            start = end + 1
        if thin:
            features = side_by_side(blocks)
        else:
            features = blocks[0] if len(blocks) == 1 else np.vstack([each.T for each in blocks]).T
        return features if rows is None else features[rows]


def count_gaps(features: Any) -> int:
    return int(np.isnan(features.data if sparse.issparse(features) else features).sum())


def as_numbers(column: Column, values: Any) -> Any:
    """A yes/no column's cells as 1 and 0."""
    if column.words in ((), ("0", "1")):
        return values
    return by_word(values, [float(bool(truth_of(word))) for word in column.words])


def by_word(cells: Any, meanings: Sequence[float]) -> Any:
    return np.array([*meanings, np.nan])[np.nan_to_num(cells, nan=-1).astype(np.intp)]


def _is_spread(column: Column) -> bool:
    return bool(column.words) and column.kind != "yes/no"


def _taken(cells: Any, places: list[int]) -> Any:
    in_a_run = places == list(range(places[0], places[0] + len(places))) if places else True
    return cells[:, places[0] : places[-1] + 1] if places and in_a_run else cells[:, places]


def _recoded(wanted: Column, table: DataTable, place: int, thin: bool) -> Any:
    """None where the cells serve as they are."""
    column = table.columns[place]
    if _is_spread(wanted):
        known = {key: at for at, word in enumerate(wanted.words) for key in (folded(word), word)}
        if column.words:
            codes = by_word(
                table.values(place),
                [known.get(w, known.get(folded(w), np.nan)) for w in column.words],
            )
        else:
            codes = np.array([known.get(text, np.nan) for text in table.texts(place)])
        if not thin:
            return (np.arange(len(wanted.words))[:, None] == codes).T.astype(float)
        rows = np.flatnonzero(~np.isnan(codes))
        shape = table.n_rows, len(wanted.words)
        return sparse.csc_array(
            (np.ones(len(rows)), (rows, codes[rows].astype(np.intp))), shape=shape
        )
    if column.kind == "mixed":
        raise question_about(column, is_feature=False)
    if column.unit not in ("", wanted.unit) and column.unit not in (
        "%" if wanted.unit else "$€£¥%"
    ):
        raise InputError(
            f"Column {quote(column.name)} is in {quote(column.unit)}, but in training it was "
            f"{f'in {quote(wanted.unit)}' if wanted.unit else 'plain numbers'}. Write both alike."
        )
    if not column.words or column.words == ("0", "1"):
        return None
    if column.kind == "yes/no":
        block = as_numbers(column, table.values(place))[:, None]
        return sparse.csc_array(block) if thin else block
    odd = next((word for word in column.words if not bare_number(word)), column.words[0])
    raise InputError(
        f"Column {quote(column.name)} should hold {wanted.kind} values, not {quote(odd)}."
    )
