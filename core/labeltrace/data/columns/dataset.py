"""A multi-label data set."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.errors import InputError, quote

if TYPE_CHECKING:
    from labeltrace.data.columns.encoding import Encoding
    from labeltrace.data.columns.word_features import WordFeatures


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Features `X` of shape (rows, features) and labels `Y` of shape (rows, labels)."""

    name: str
    X: Any
    """An array of floats, or CSR for a sparse file or for text. A missing number is NaN."""
    Y: NDArray[Any]
    feature_names: tuple[str, ...]
    label_names: tuple[str, ...]
    credit: str = ""
    grades: tuple[Any, ...] | None = None
    """The scale, lowest first. None where the labels are 0 and 1."""
    notes: tuple[str, ...] = ()
    """What was left out or is missing."""
    rows: NDArray[Any] | None = None
    """Each row's place among a file's rows, from 0."""
    _encoding: Encoding | None = None
    _ratings: NDArray[Any] | None = None
    """Y before it was cut into bins."""
    row_names: dict[str, list[str]] | None = None
    """By the name of each column that names the rows, its cells as the file has them."""
    texts: dict[str, list[str]] | None = None
    """Likewise for each column whose words are features. Those come last in `X`."""

    def fitted_on(self, rows: Any) -> Dataset:
        """Return the same rows, with TF-IDF weights taken from these training rows alone."""
        if not self.texts or self._encoding is None:
            return self
        encoding = self._encoding.fitted_on(rows)
        return replace(self, X=encoding.with_words(self.X), _encoding=encoding)

    def features_of(self, texts: Mapping[str, Sequence[str]], others: Any = None) -> Any:
        """Return rows like those of `X` for new texts: a list for each text column, by its name. If
        there are further features, `others` has them in its first columns."""
        if not self.texts or self._encoding is None:
            raise InputError(f"{self.name} was loaded without text.")
        is_usable = isinstance(texts, Mapping) and set(texts) == set(self.texts)
        if not is_usable or any(isinstance(cells, str) for cells in texts.values()):
            example = {name: ["…"] for name in self.texts}
            raise InputError(f"Give a list of texts for each text column, as in {example}.")
        cells, n_plain = [texts[name] for name in self.texts], len(self._encoding.plain_names)
        for odd in (cell for column in cells for cell in column if not isinstance(cell, str)):
            raise InputError(f'{quote(odd)} is not a text. For a row without one, give "".')
        others = np.empty((len(cells[0]), 0)) if others is None else others
        if len({others.shape[0], *map(len, cells)}) > 1 or others.shape[1] < n_plain:
            raise InputError(f"Each row needs every text, and {n_plain} features of X in others.")
        return self._encoding.with_words(others, cells)

    def row_number(self, place: int) -> int:
        """Return a row's number in the file, from 1."""
        return 1 + int(place if self.rows is None else self.rows[place])

    @property
    def _words(self) -> tuple[WordFeatures, ...]:
        return self._encoding.texts if self._encoding else ()

    def __repr__(self) -> str:
        rows, features = self.X.shape
        return f"<Dataset {self.name}: {rows} rows, {features} features, {self.Y.shape[1]} labels>"
