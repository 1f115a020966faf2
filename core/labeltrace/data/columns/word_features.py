"""A column of free text as features: one for each word, weighted by TF-IDF."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

import numpy as np
from scipy import sparse

from labeltrace.base.errors import InputError, quote
from labeltrace.data.formats.data_table import Column, DataTable
from labeltrace.data.formats.words import UNSPACED, count_words, visible

_EXAMINED_CELLS = 500
_FEWEST_WORDS_IN_PROSE, _FEWEST_WORDS_IN_A_PHRASE, _MOST_ANSWERS = 4, 3, 20


@dataclass(frozen=True, eq=False)
class WordFeatures:
    """Every word of the file has a feature, so the features are the same for any training rows.
    A word that those rows lack has no weight, just as if `TfidfVectorizer` had seen only them."""

    column: str
    words: tuple[str, ...]
    counts: Any  # of each word in each row of the data set
    weights: Any = None

    @classmethod
    def of(cls, column: str, texts: Sequence[str]) -> Self:
        counter = _counter(None)
        try:
            counts = counter.fit_transform(texts)
        except ValueError as error:
            raise InputError(f"Column {quote(column)} has no words to learn from.") from error
        return cls(column, tuple(counter.get_feature_names_out()), counts).fitted_on(slice(None))

    @property
    def names(self) -> list[str]:
        return [f"{self.column}: {word}" for word in self.words]

    def fitted_on(self, rows: Any) -> Self:
        from sklearn.feature_extraction.text import TfidfTransformer

        known = self.counts[rows]
        weights = TfidfTransformer().fit(known)
        weights.idf_[known.getnnz(axis=0) == 0] = 0
        return replace(self, weights=weights)

    def features(self, texts: Sequence[str] | None = None) -> Any:
        """Return the TF-IDF features of these texts, or else of the data set's rows."""
        counts = self.counts if texts is None else _counter(self.words).transform(texts)
        features = self.weights.transform(counts)
        features.eliminate_zeros()
        return features

    def unknown_words(self, text: str) -> list[str]:
        known = {self.words[at] for at in self.features([text]).indices}
        found = _analyzer()(text)
        return [word for word in dict.fromkeys(found) if word not in known]


def side_by_side(blocks: Sequence[Any]) -> Any:
    """Join blocks of columns into one CSR array."""
    # Many narrow blocks are joined far more quickly by columns.
    features = sparse.csr_array(sparse.hstack([sparse.csc_array(block) for block in blocks]))
    if features.nnz < 2**31:  # as LIBLINEAR needs
        features.indices, features.indptr = sparse.safely_cast_index_arrays(features)
    return features


def texts_of(table: DataTable, place: int) -> list[str]:
    """Return a column's cells as written, with "" for a gap."""
    cells = zip(table.as_written(place), np.isnan(table.values(place)).tolist(), strict=True)
    return ["" if is_gap else cell for cell, is_gap in cells]


def is_wordy(column: Column) -> bool:
    cells = column.words[:: 1 + len(column.words) // _EXAMINED_CELLS]
    return sum(map(count_words, cells)) >= _FEWEST_WORDS_IN_PROSE * max(len(cells), 1)


def is_prose(column: Column) -> bool:
    """Return whether a column holds sentences, not names or a survey's few long answers."""
    if column.kind == "text":
        return is_wordy(column)
    if column.is_chosen or len(column.words) <= _MOST_ANSWERS or not is_wordy(column):
        return False
    # Stock phrases between commas come back as tags do.
    some = " ".join(column.words[:_EXAMINED_CELLS])
    n_parts = some.count(",") + min(len(column.words), _EXAMINED_CELLS)
    has_phrases = column.mark == "," and len(some.split()) >= _FEWEST_WORDS_IN_A_PHRASE * n_parts
    return column.kind == "category" or (column.kind == "tags" and has_phrases)


def _counter(words: Sequence[str] | None) -> Any:
    from sklearn.feature_extraction.text import CountVectorizer  # slow to import

    return CountVectorizer(analyzer=_analyzer(), vocabulary=words)


@cache
def _analyzer() -> Callable[[str], list[str]]:
    """Return a function that splits a text into words, or character n-grams where it has none."""
    from sklearn.feature_extraction.text import CountVectorizer

    marks = "".join(c for c in map(chr, range(0x20000)) if unicodedata.category(c).startswith("M"))
    plain_words = CountVectorizer().build_analyzer()
    words = CountVectorizer(token_pattern=rf"\w[\w{marks}\u200c\u200d]+").build_analyzer()
    ngrams = CountVectorizer(analyzer="char", ngram_range=(1, 2)).build_analyzer()

    def split(text: str) -> Any:
        if text.isascii():
            return plain_words(text)
        text = visible(text)  # a Mac may save é as e and an accent
        grams = [gram for run in UNSPACED.findall(text) for gram in ngrams(run)]
        return words(UNSPACED.sub(" ", text)) + grams

    return split
