"""The tree of a chain of arbitrary classifiers for one example."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from labeltrace.chains.tree import Tree


def link_input(features: Any, values: Any) -> Any:
    """The input of a link in the chain: the features, then the earlier labels."""
    if values.shape[1] == 0:
        return features
    if sparse.issparse(features):
        return sparse.hstack([features, sparse.csr_matrix(values)], format="csr")
    return np.hstack([features, values])


class ModelTree(Tree):
    """Asks the fitted classifiers themselves, one prefix at a time."""

    def __init__(self, links: Sequence[Any], example: Any, labels: Iterable[str]) -> None:
        super().__init__(labels)
        self._links = links
        self._example = example

    def probability(self, prefix: str | Sequence[int]) -> float:
        values = self._inner_prefix(prefix)
        link = self._links[len(values)]
        inputs = link_input(self._example, np.array([values], dtype=float))
        yes = link.predict_proba(inputs)[0, np.asarray(link.classes_) == 1].sum()
        return float(np.clip(yes, 0, 1))
