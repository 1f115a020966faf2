"""The interval paper's experiments: every search on the same posteriors, beside IBLR_GML."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from labeltrace.base.errors import InputError, quote
from labeltrace.base.model_faults import has_converged
from labeltrace.chains.trees.rows import link_input
from labeltrace.data.columns.dataset import Dataset
from labeltrace.experiments.models import learning_rows
from labeltrace.experiments.studies.protocol import Protocol
from labeltrace.experiments.studies.study import Arrays, Fold, Study
from labeltrace.grades.model.estimator import IntervalClassifier
from labeltrace.grades.model.iblr import GradedIblr
from labeltrace.grades.model.one_vs_rest import OneVsRestLogistic
from labeltrace.grades.posteriors.checking import Integers
from labeltrace.grades.posteriors.scale import positions_on
from labeltrace.grades.searching.methods import coverage_in, is_iblr, parse_method
from labeltrace.grades.searching.promise import method_of

IBLR, POSTERIORS = "iblr", "posteriors"
GRADE_METHODS = (IBLR, "point", "br", "greedy", "exact")


class GradeStudy(Study):
    """Each draw takes some of the graded columns as its labels, and the others as features."""

    kind = "grades"

    def __init__(
        self,
        data: Dataset,
        protocol: Protocol,
        methods: Sequence[str] = GRADE_METHODS,
        drawn: int | None = None,
        draws: int = 1,
        folds_per_draw: int | None = None,
    ) -> None:
        if data.grades is None:
            raise InputError(
                f"The labels of {quote(data.name)} are yes and no, not grades. "
                "Run the experiment on chains instead."
            )
        super().__init__(data, protocol)
        self.scale, pool = data.grades, len(data.label_names)
        self.n_labels = pool if drawn is None else drawn
        self.draws = draws
        self.folds_per_draw = protocol.folds if folds_per_draw is None else folds_per_draw
        if not 1 <= self.n_labels <= pool:
            raise InputError(f"A draw takes 1 to {pool} of the graded columns, not {drawn}.")
        if self.n_labels == pool and (draws > 1 or not data.X.shape[1]):
            raise InputError(
                f"Every draw would take all {pool} graded columns. Draw fewer labels than that."
            )
        if not 1 <= self.folds_per_draw <= protocol.folds:
            raise InputError(f"A draw has 1 to {protocol.folds} folds, not {folds_per_draw}.")
        self.methods = tuple(dict.fromkeys(map(self._checked, methods)))
        self.positions = positions_on(np.array(self.scale, dtype=object), data.Y, data.label_names)

    def folds(self) -> list[Fold]:
        """Return the folds to run. If a draw runs only some, the next draw takes the next ones."""
        return [
            Fold(draw, (draw * self.folds_per_draw + at) % self.protocol.folds)
            for draw in range(self.draws)
            for at in range(self.folds_per_draw)
        ]

    def columns(self, fold: Fold) -> Integers:
        rng = np.random.default_rng([self.protocol.seed, int(fold.variant)])
        return np.sort(rng.permutation(self.positions.shape[1])[: self.n_labels])

    def truth(self, fold: Fold) -> Integers:
        return self.positions[np.ix_(self.test_rows(fold), self.columns(fold))]

    def is_complete(self, known: Arrays) -> bool:
        return all(name in known for name in self._needed())

    def complete(self, fold: Fold, known: Arrays) -> Arrays:
        found = dict(known)
        for name in (name for name in self._needed() if name not in known):
            coverage = coverage_in(name)
            features, grades, unseen = self._split(fold, coverage)
            if name == IBLR:
                found[IBLR] = GradedIblr(features, grades, len(self.scale)).predict(unseen)
                continue
            base = OneVsRestLogistic(1.0 if self.protocol.name == "quick" else "paper")
            if classifier := self.protocol.classifier:
                learning = learning_rows(np.arange(len(grades)), coverage)
                base = classifier.estimator(len(learning), self.protocol.seed)
            model = IntervalClassifier(base, grades=range(len(self.scale)), coverage=coverage)
            model._fit(features, grades)
            failed = self.columns(fold)[[not has_converged(each) for each in model.estimators_]]
            found["unconverged"] = np.union1d(found.get("unconverged", failed), failed)
            found[name] = model.predict_proba(unseen)
            if coverage is not None:
                found[f"{name} limits"] = model._limits
        return found

    def _needed(self) -> list[str]:
        """Return the arrays that a fold needs. A promise holds rows back, so it has its own."""
        return list(dict.fromkeys(map(source_of, self.methods)))

    def _split(self, fold: Fold, coverage: float | None) -> tuple[Any, Any, Any]:
        columns, inputs = self.columns(fold), self.features(fold, coverage)
        others = np.delete(self._as_features(), columns, axis=1)
        features = link_input(inputs.astype(float) if sparse.issparse(inputs) else inputs, others)
        return self.protocol.split(features, self.positions[:, columns], fold.number, coverage)

    def _checked(self, text: str) -> str:
        if (coverage := coverage_in(text)) is not None:
            return method_of(coverage)
        if is_iblr(text):
            return IBLR
        try:
            return str(parse_method(text, self.n_labels, len(self.scale)))
        except InputError as error:
            raise InputError(f"{error} Studies also take {IBLR} and coverage:0.9.") from error

    def _as_features(self) -> Any:
        """Return the graded columns as they were in the file; words as positions on the scale."""
        if self.data._ratings is not None:
            return self.data._ratings
        return self.data.Y if self.data.Y.dtype.kind in "iuf" else self.positions

    def _targets(self) -> Any:
        return self.positions

    def _inputs(self) -> list[Any]:
        return [self.positions, self._as_features(), [len(self.scale), self.n_labels]]


def source_of(method: str) -> str:
    """Return the array of a fold that the method's intervals come from."""
    return method if method == IBLR or coverage_in(method) else POSTERIORS
