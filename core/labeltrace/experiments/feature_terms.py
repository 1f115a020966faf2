"""What a row's features add to each label's score under a logistic chain."""

from typing import Any, NamedTuple

import numpy as np

from labeltrace.chains.trees.linear_chain import LinearChain

_NAMED_FEATURES = 3


class FeatureTerms(NamedTuple):
    """For one label."""

    usual: float
    """The score of an average row."""
    largest: tuple[tuple[str, float], ...]
    """By name, what a feature adds by differing from its average."""


def feature_terms(
    chain: LinearChain, features: Any, row: Any, names: tuple[str, ...]
) -> tuple[FeatureTerms, ...]:
    """`row` has shape (1, features), and `features` gives the averages. Either may be sparse."""
    means = np.ravel(features.mean(axis=0))
    gaps = np.ravel(row.mean(axis=0)) - means
    terms = []
    for weights, usual in zip(chain.feature_weights.T, chain.scores(means[None])[0], strict=True):
        added = (gaps * weights).round(3)
        places = np.argsort(-abs(added), kind="stable")[:_NAMED_FEATURES]
        largest = tuple((names[at], float(added[at])) for at in places if added[at])
        terms.append(FeatureTerms(round(float(usual), 3), largest))
    return tuple(terms)
