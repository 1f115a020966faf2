"""What a row's features add to each label's score under a logistic chain."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from labeltrace.chains.trees.linear_chain import LinearChain
from labeltrace.data.columns.dataset import Dataset

_NAMED_FEATURES, _NAMED_WITH_WORDS = 3, 5


class FeatureTerms(NamedTuple):
    """The parts of one label's score."""

    usual: float
    """The score of an average row, without any words."""
    largest: tuple[tuple[str, float], ...]
    """By name, what a feature adds by differing from its average, or a word by being there."""


def feature_terms(
    chain: LinearChain, features: Any, row: Any, names: Sequence[str], n_words: int = 0
) -> tuple[FeatureTerms, ...]:
    """Return each label's largest terms for a `row` of shape (1, features). `features` gives the
    averages, and its last `n_words` columns are words. Either may be sparse."""
    means = np.ravel(features.mean(axis=0))
    means[len(means) - n_words :] = 0  # a reader looks for the words that are there
    gaps = np.ravel(row.mean(axis=0)) - means
    differing = np.flatnonzero(gaps)
    most = _NAMED_WITH_WORDS if n_words else _NAMED_FEATURES
    terms = []
    by_label = zip(chain.feature_weights[differing].T, chain.scores(means[None])[0], strict=True)
    for weights, usual in by_label:
        added = (gaps[differing] * weights).round(3)
        places = np.argsort(-abs(added), kind="stable")[:most]
        largest = tuple((names[differing[at]], float(added[at])) for at in places if added[at])
        terms.append(FeatureTerms(round(float(usual), 3), largest))
    return tuple(terms)


def terms_in_data(
    chain: LinearChain, features: Any, row: Any, data: Dataset
) -> tuple[FeatureTerms, ...]:
    """Return `feature_terms` for a user's data, naming words and categories as in this row."""
    names, values = list(data.feature_names), np.ravel(row.mean(axis=0))
    n_plain = len(names) - sum(len(text.words) for text in data._words)
    columns = data._encoding.columns if data._encoding else ()
    absent = {f"{c.name} = {word}": f"{c.name} ≠ {word}" for c in columns for word in c.words}
    for at in np.flatnonzero(values[:n_plain] == 0):
        names[at] = absent.get(names[at], names[at])
    if len(data._words) == 1:  # whose name need not be repeated
        for at in np.flatnonzero(values[n_plain:]):
            names[n_plain + at] = f"“{data._words[0].words[at]}”"
    return feature_terms(chain, features, row, names, len(names) - n_plain)
