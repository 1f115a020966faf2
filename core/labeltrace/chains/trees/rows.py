"""Many examples under one chain, asked about many nodes at a time."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.errors import InputError
from labeltrace.chains.trees.linear import Floats, LabelWeights
from labeltrace.chains.trees.tree import Tree

Bits = NDArray[np.int8]
_CELLS_IN_A_CALL, _CELLS_IN_A_COPY = 4_000_000, 50_000


def every_prefix(length: int) -> Bits:
    """Return all prefixes of this length, counting up, of shape (2^length, length)."""
    return ((np.arange(2**length)[:, None] >> np.arange(length)[::-1]) & 1).astype(np.int8)


class Rows(ABC):
    n_rows: int
    n_labels: int
    most_enumerated_labels: int
    """Up to this many, going through all label sets is affordable."""

    @abstractmethod
    def log_edges(self, rows: Any, prefixes: Bits) -> Floats:
        """Return the logs for 0 and 1 after each prefix in its row's tree: shape (2, nodes)."""

    def level(self, rows: Any, depth: int) -> Floats:
        """Return P(next label = 1) after every prefix, of shape (rows, 2^depth)."""
        prefixes = np.tile(every_prefix(depth), (len(rows), 1))
        yes: Floats = np.exp(self.log_edges(np.repeat(rows, 2**depth), prefixes)[1])
        return yes.reshape(len(rows), -1)

    def draw(self, rows: Any, uniforms: Floats) -> Bits:
        """Sample label sets of shape (rows, draws, labels), from uniforms of shape (labels, draws).
        Draws with the same prefix share one evaluation."""
        owners = np.repeat(rows, uniforms.shape[1])
        values, nodes = np.zeros((len(owners), self.n_labels), np.int8), owners
        for depth, at_depth in enumerate(uniforms):
            _, first, nodes = np.unique(nodes, return_index=True, return_inverse=True)
            yes = np.exp(self.log_edges(owners[first], values[first, :depth])[1])
            values[:, depth] = np.tile(at_depth, len(rows)) < yes[nodes]
            nodes = 2 * nodes + values[:, depth]
        return values.reshape(len(rows), -1, self.n_labels)

    def log_probability(self, values: Bits) -> Floats:
        """Return the log probability of one label set for each row."""
        rows, total = np.arange(self.n_rows), np.zeros(self.n_rows)
        for depth in range(self.n_labels):
            total += self.log_edges(rows, values[:, :depth])[values[:, depth], rows]
        return total


class LinearRows(Rows):
    most_enumerated_labels = 14

    def __init__(self, scores: Floats, weights: LabelWeights) -> None:
        self.scores, self.weights = scores, weights
        self.n_rows, self.n_labels = scores.shape

    def take(self, rows: Any) -> "LinearRows":
        return LinearRows(self.scores[rows], self.weights)

    def log_edges(self, rows: Any, prefixes: Bits) -> Floats:
        depth = prefixes.shape[1]
        scores = self.scores[rows, depth] + prefixes @ self.weights.effect[:depth, depth]
        return -np.logaddexp(0, [scores, -scores])

    def level(self, rows: Any, depth: int) -> Floats:
        effects = every_prefix(depth) @ self.weights.effect[:depth, depth]
        with np.errstate(over="ignore"):
            yes: Floats = 1 / (1 + np.exp(-(self.scores[rows, depth, None] + effects)))
        return yes

    def draw(self, rows: Any, uniforms: Floats) -> Bits:
        """Sample label sets: a label is on where its score beats the logit of its uniform."""
        with np.errstate(divide="ignore"):
            logits = np.log(uniforms) - np.log1p(-uniforms)
        lead = (self.scores[rows][:, None, :] - logits.T.copy()).reshape(-1, self.n_labels)
        for depth in range(self.n_labels):
            on = np.flatnonzero(lead[:, depth] > 0)
            lead[on, depth + 1 :] += self.weights.effect[depth, depth + 1 :]
        values: Bits = (lead > 0).view(np.int8)
        return values.reshape(len(rows), -1, self.n_labels)

    def log_probability(self, values: Bits) -> Floats:
        scores = self.scores + values @ self.weights.effect
        total: Floats = -np.logaddexp(0, np.where(values, -scores, scores)).sum(axis=1)
        return total


class ModelRows(Rows):
    most_enumerated_labels = 10

    def __init__(self, links: Sequence[Any], features: Any) -> None:
        self._links, self._features = links, features
        self.n_rows, self.n_labels = features.shape[0], len(links)

    def take(self, rows: Any) -> "ModelRows":
        """Return these rows alone. They must ascend."""
        return self if len(rows) == self.n_rows else ModelRows(self._links, self._features[rows])

    def yes(self, rows: Any, prefixes: Bits) -> Floats:
        link, features = self._links[prefixes.shape[1]], self._features
        step = max(_CELLS_IN_A_CALL // (features.size // self.n_rows + self.n_labels), 1)
        parts = [
            link.predict_proba(self._input(rows[at : at + step], prefixes[at : at + step]))
            for at in range(0, len(rows), step)
        ]
        yes = np.concatenate(parts)[:, np.asarray(link.classes_) == 1].sum(axis=1, dtype=float)
        if np.isnan(yes).any():
            name = type(link).__name__
            raise InputError(
                f"{name} gave NaN as a probability at place {prefixes.shape[1]} of the chain."
            )
        clipped: Floats = yes.clip(0, 1)
        return clipped

    def log_edges(self, rows: Any, prefixes: Bits) -> Floats:
        return log_edges_of(self.yes(rows, prefixes))

    def _input(self, rows: Any, prefixes: Bits) -> Any:
        """Return `link_input` for these nodes. Dense rows are copied a few at a time, since a
        second array of the whole size takes as long to make as a forest takes to answer."""
        features, n_features = self._features, self._features.shape[1]
        if not isinstance(features, np.ndarray):
            return link_input(features[rows], prefixes)
        shape = len(rows), n_features + prefixes.shape[1]
        inputs = np.empty(shape, np.result_type(features, prefixes))
        inputs[:, n_features:] = prefixes
        step = _CELLS_IN_A_COPY // (n_features + 1) + 1
        for at in range(0, len(rows), step):
            inputs[at : at + step, :n_features] = features[rows[at : at + step]]
        return inputs


ChainRows = LinearRows | ModelRows


class TreeRows(Rows):
    """Any one tree, as a single row."""

    most_enumerated_labels = 12

    def __init__(self, tree: Tree) -> None:
        self._tree, self.n_rows, self.n_labels = tree, 1, tree.n_labels

    def log_edges(self, rows: Any, prefixes: Bits) -> Floats:
        return log_edges_of(
            np.array([self._tree.probability(tuple(each)) for each in prefixes.tolist()])
        )


def link_input(features: Any, values: Any) -> Any:
    """Return the input of a link in the chain: the features, then the earlier labels."""
    if values.shape[1] == 0:
        return features
    if isinstance(features, np.ndarray):
        return np.hstack([features, values])
    from scipy import sparse

    return sparse.hstack([features, sparse.csr_matrix(values, dtype=features.dtype)], format="csr")


def log_edges_of(yes: Floats) -> Floats:
    """Return the logs for 0 and for 1, of shape (2, nodes), from the probabilities of 1."""
    with np.errstate(divide="ignore"):
        return np.array([np.log1p(-yes), np.log(yes)])
