"""The chain paper's experiments: every search on the same fitted chains, with or without noise."""

import secrets
import sys
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from typing import Any

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.base.model_faults import has_converged
from labeltrace.chains.batch.answers import Answers
from labeltrace.chains.batch.compiled import load_kernels
from labeltrace.chains.batch.many_rows import search_rows, tree_of
from labeltrace.chains.model.classifiers import as_linear
from labeltrace.chains.model.training import Tuning, fit_default_links, fit_links
from labeltrace.chains.searching.methods import parse_method, with_default_seed
from labeltrace.chains.searching.run import DEFAULT_MAX_NODES, events_of
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.linear import LabelWeights
from labeltrace.chains.trees.rows import ChainRows, LinearRows, ModelRows
from labeltrace.data.columns.dataset import Dataset
from labeltrace.experiments.held_out import flip_labels
from labeltrace.experiments.studies.protocol import Protocol
from labeltrace.experiments.studies.stopwatch import best_seconds, timed_search
from labeltrace.experiments.studies.study import Arrays, Fold, Study

INDEPENDENT = "independent"
NOISE_METHODS = ("epsilon:0", "astar:1", "astar:2", "astar:3", "astar:inf")
CHAIN_METHODS = (
    *("greedy", "beam:2", "beam:3", "beam:10", "epsilon:0.25"),
    *(*NOISE_METHODS, "exact", INDEPENDENT),
)
SEARCHES_METHODS = (
    *("greedy", "beam:2", "beam:3", "beam:5", "beam:10", "epsilon:0.25", "epsilon:0.1"),
    *("epsilon:0.03", "epsilon:0", "astar:1", "astar:2", "astar:inf", "exact"),
)
_DEEP_BOUNDS = ("astar:3", "astar:inf")
"""They have a formula on a linear chain. On any other, each level doubles their cost."""
NOISE_LEVELS = (0.0, 0.05, 0.1, 0.15, 0.2, 0.25)
_NODES_FOR_THE_OPTIMUM = 2_000_000
_MOST_KEPT_WEIGHTS = 2_000_000
"""A fold keeps the weights of words, so that a replay can name those that moved an edge."""
_KEPT = ("log_probability", "explored", "evaluations", "certified", "budget_reached")


class ChainStudy(Study):
    """A fold holds the test rows' scores and the labels' effects, which make each row's tree.
    If the chain is not linear, it holds only what the searches found."""

    kind = "chains"
    usual_methods: tuple[str, ...] = CHAIN_METHODS
    levels: tuple[float, ...] = (0.0,)

    def __init__(
        self,
        data: Dataset,
        protocol: Protocol,
        methods: Sequence[str | Method] | None = None,
        max_nodes: int = DEFAULT_MAX_NODES,
    ) -> None:
        if data.grades is not None:
            raise InputError(
                f"The labels of {quote(data.name)} are grades, and a chain needs yes and no. "
                "Run the experiment on grades instead."
            )
        super().__init__(data, protocol)
        methods = methods or self.methods_for(is_linear=protocol.is_linear)
        self._own = {str(each): each for each in methods if isinstance(each, Method)}
        self._run = secrets.token_hex(8)
        self.methods = tuple(dict.fromkeys(map(self._checked, methods)))
        self.max_nodes = max_nodes

    @classmethod
    def methods_for(cls, *, is_linear: bool) -> tuple[str, ...]:
        """Return the methods that it runs unless others are chosen."""
        return tuple(each for each in cls.usual_methods if is_linear or each not in _DEEP_BOUNDS)

    def folds(self) -> list[Fold]:
        return [Fold(level, at) for level in self.levels for at in range(self.protocol.folds)]

    def part(self, method: str, name: str) -> str:
        """Return the key under which a fold keeps one of a method's arrays. A user's code may have
        changed since it was saved, so its key holds for this run alone."""
        run = f" {self._run}" if method in self._own else ""
        return f"{method}{run} {self.max_nodes} {name}"

    def is_complete(self, known: Arrays) -> bool:
        has_optimum = self.kind == "noise" or "optimum" in known
        return has_optimum and all(self.part(method, "seconds") in known for method in self.methods)

    def order(self, fold: Fold) -> Any:
        """Return the columns of Y, in the order of the fold's chain."""
        return np.arange(self.data.Y.shape[1])

    def _labels(self, fold: Fold) -> Any:
        return flip_labels(self.data.Y, fold.variant, self.protocol.seed)

    def complete(self, fold: Fold, known: Arrays) -> Arrays:
        features, labels, unseen = split = self._split(fold)
        rows: ChainRows
        if self.protocol.is_linear:
            found = known if "scores" in known else self._fit_chain(*split)
            rows = rows_in(found)
        else:  # its chain was not kept, and another fit may differ, so nothing known is reused
            links = self._links(features, labels, chained=True)
            found = {"scoring": np.array(0.0), "unconverged": _unconverged(links)}
            rows = ModelRows(links, unseen)
        if fold.variant:  # only the plain data's rows are explained
            found = {name: each for name, each in found.items() if name != "weights"}
        for method in self.methods:
            if self.part(method, "seconds") not in found:
                own = (
                    self._independent(*split, rows)
                    if method == INDEPENDENT
                    else self._search(rows, method, float(found["scoring"]))
                )
                found = found | {self.part(method, name): each for name, each in own.items()}
        if self.kind != "noise" and "optimum" not in found:
            found = found | {"optimum": _optimum(rows, self.max_nodes)}
        return found | self._of_answers(rows, found)

    def rows_of(self, fold: Fold, known: Arrays) -> ChainRows:
        """Return the fold's test rows under its chain. One that is not linear is trained again."""
        if self.protocol.is_linear:
            return rows_in(known)
        features, labels, unseen = self._split(fold)
        return ModelRows(self._links(features, labels, chained=True), unseen)

    def _of_answers(self, rows: ChainRows, found: Arrays) -> Arrays:
        """Return any further arrays that must be worked out while the chain is at hand."""
        return {}

    def _split(self, fold: Fold) -> tuple[Any, Any, Any]:
        return self.protocol.split(self.features(fold), self._labels(fold), fold.number)

    def _targets(self) -> Any:
        return self.data.Y

    def _inputs(self) -> list[Any]:
        return [self.data.Y]

    def _checked(self, text: str | Method) -> str:
        if isinstance(text, Method):
            return str(text)
        if text.strip().lower() == INDEPENDENT:
            return INDEPENDENT
        try:
            method, size = parse_method(text), self.data.Y.shape[1]
        except InputError as error:
            raise InputError(f"{error} The baseline is called {INDEPENDENT}.") from error
        blank: ChainRows = ModelRows([None] * size, np.zeros((1, 1)))
        if self.protocol.is_linear:
            blank = LinearRows(np.zeros((1, size)), LabelWeights(np.zeros((size, size))))
        events_of(tree_of(blank, 0, self.data.label_names), method, 1)  # refuses before any fit
        return str(method)

    def _links(self, features: Any, labels: Any, *, chained: bool) -> list[Any]:
        if classifier := self.protocol.classifier:
            estimator = classifier.estimator(len(labels), self.protocol.seed)
            return fit_links(estimator, features, labels, chained=chained)
        name, tuning = self.protocol.name, Tuning(tolerance=self.protocol.tolerance)
        C = 1.0 if name == "quick" else None
        tuning = tuning._replace(repeats=1) if name == "light" else tuning
        return fit_default_links(C, features, labels, tuning=tuning, chained=chained)

    def _fit_chain(self, features: Any, labels: Any, unseen: Any) -> Arrays:
        links = self._links(features, labels, chained=True)
        chain = as_linear(links, features.shape[1])
        assert chain is not None, "every link is logistic"
        seconds = np.array(best_seconds(lambda: chain.scores(unseen)))
        can_explain = self.data.texts and chain.feature_weights.size <= _MOST_KEPT_WEIGHTS
        weights: Arrays = {
            "weights": chain.feature_weights.astype(np.float32),
            "intercepts": chain.intercepts,
        }
        return (weights if can_explain else {}) | {
            "scores": chain.scores(unseen),
            "effect": chain.label_weights.effect,
            "scoring": seconds,
            "unconverged": _unconverged(links),
        }

    def _search(self, rows: ChainRows, text: str, scoring: float) -> Arrays:
        method = self._own.get(text) or with_default_seed(parse_method(text), self.protocol.seed)
        # What a user's function prints is no part of the result.
        with redirect_stdout(sys.stderr) if text in self._own else nullcontext():
            answers, seconds = _timed(rows, method, self.max_nodes)
        return {
            "predictions": answers.predictions.astype(np.int8),
            **{name: getattr(answers, name).copy() for name in _KEPT},
            "seconds": np.array(scoring + seconds),
        }

    def _independent(self, features: Any, labels: Any, unseen: Any, rows: ChainRows) -> Arrays:
        links = self._links(features, labels, chained=False)
        linear = as_linear(links, features.shape[1])

        def probabilities() -> Any:
            if linear:
                return linear.first_probabilities(unseen)
            return np.column_stack([link.predict_proba(unseen)[:, 1] for link in links])

        def predict() -> Any:
            return linear.scores(unseen) > 0 if linear else probabilities() > 0.5

        predictions = predict().astype(np.int8)
        return {
            "predictions": predictions,
            "log_probability": rows.log_probability(predictions),
            "alone": probabilities(),
            "seconds": np.array(best_seconds(predict)),
        }


class NoiseStudy(ChainStudy):
    """Noise flips a share of all label cells, before the rows are split."""

    kind = "noise"
    usual_methods = NOISE_METHODS

    def __init__(
        self,
        data: Dataset,
        protocol: Protocol,
        methods: Sequence[str | Method] | None = None,
        max_nodes: int = DEFAULT_MAX_NODES,
        levels: Sequence[float] = NOISE_LEVELS,
    ) -> None:
        super().__init__(data, protocol, methods, max_nodes)
        if INDEPENDENT in self.methods:
            raise InputError("The noise study counts nodes, and independent classifiers have none.")
        for level in (level for level in levels if not 0 <= level <= 0.5):
            raise InputError(f"Noise is a share from 0 to 0.5, such as 0.1 for 10%, not {level:g}.")
        self.levels = tuple(sorted(set(levels)))


class SearchesStudy(ChainStudy):
    """Search errors against model calls, as the beam widens and the cut-off falls."""

    kind = "searches"
    usual_methods = SEARCHES_METHODS


def rows_in(fold: Arrays) -> LinearRows:
    # A worker gets large arrays read-only, and the kernels would be compiled anew while timed.
    return LinearRows(np.array(fold["scores"], order="C"), LabelWeights(fold["effect"]))


def _timed(rows: ChainRows, method: Method, max_nodes: int) -> tuple[Answers, float]:
    order = np.arange(rows.n_labels)
    if isinstance(rows, LinearRows):
        load_kernels(method)  # so that this is not timed
    return timed_search(lambda: search_rows(rows, method, max_nodes, order))


def _unconverged(links: Sequence[Any]) -> Any:
    return np.flatnonzero([not has_converged(link) for link in links])


def _optimum(rows: ChainRows, max_nodes: int) -> Any:
    """Return the log of each row's best probability; NaN if a large budget proves none."""
    large = _NODES_FOR_THE_OPTIMUM if isinstance(rows, LinearRows) else DEFAULT_MAX_NODES
    best = search_rows(rows, Method("exact"), max(large, max_nodes), np.arange(rows.n_labels))
    return np.where(best.certified, best.log_probability, np.nan)
