"""The figures of a study of chains."""

from functools import cached_property
from typing import Any

import numpy as np

from labeltrace.base.model_faults import guessing_faults
from labeltrace.base.ties import TOLERANCE
from labeltrace.chains.batch.many_rows import tree_of
from labeltrace.chains.trees.linear_chain import LinearChain
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.tree import Tree
from labeltrace.experiments.feature_terms import FeatureTerms, terms_in_data
from labeltrace.experiments.studies.chain_study import INDEPENDENT, ChainStudy, rows_in
from labeltrace.experiments.studies.evaluation import Evaluation, Result
from labeltrace.experiments.studies.outcome import Outcome, PerRow, RowLocation
from labeltrace.experiments.studies.published import figures_of, published_chains
from labeltrace.experiments.studies.study import Fold


class ChainOutcome(Outcome[ChainStudy]):
    @cached_property
    def evaluation(self) -> Evaluation:
        study, data = self.study, self.study.data
        size = {"rows": len(data.Y), "features": data.X.shape[1], "labels": data.Y.shape[1]}
        entry = None
        if study.kind == "noise":
            results = [
                {"noise": level, "method": method, **self._cost(method, level)}
                for level in study.levels
                for method in study.methods
            ]
        else:
            if study.kind == "chains" and not study.protocol.classifier:
                entry = published_chains(**size, cardinality=float(data.Y.sum(axis=1).mean()))
            results = [
                {"method": method, **self._quality(method), **self._cost(method, 0)}
                | {"published": figures_of("chains", entry, method)}
                for method in study.methods
            ]
        published = entry and {name: entry[name] for name in ("name", "rows", "features")}
        dataset = {"name": data.name, **size, "published": published, "notes": self._notes()}
        return self._evaluation({"max_nodes": study.max_nodes}, dataset, results=results)

    def example(self, location: RowLocation) -> tuple[Tree, Prefix]:
        """Return the row's tree under its fold's chain, and its true labels."""
        order = self.study.order(location.fold)
        names = tuple(self.study.data.label_names[column] for column in order)
        rows = self.study.rows_of(location.fold, self.folds[location.fold])
        tree = tree_of(rows, location.place, names)
        return tree, tuple(self._truth(location.fold)[location.place].tolist())

    def feature_terms(self, location: RowLocation) -> tuple[FeatureTerms, ...]:
        """Return what the row's features add to each score; empty if the fold kept no weights."""
        study, known = self.study, self.folds[location.fold]
        if "weights" not in known:
            return ()
        chain = LinearChain(known["weights"], known["intercepts"], rows_in(known).weights)
        features = study.features(location.fold)
        *_, unseen = study.protocol.split(features, study.data.Y, location.fold.number)
        return terms_in_data(chain, unseen, unseen[[location.place]], study.data)

    def _unconverged(self, fold: Fold) -> list[int]:
        return [self.study.order(fold)[place] for place in super()._unconverged(fold)]

    def _truth(self, fold: Fold) -> Any:
        return self.study.data.Y[np.ix_(self.study.test_rows(fold), self.study.order(fold))]

    def _rows_of_fold(self, method: str, fold: Fold) -> PerRow:
        known, truth = self.folds[fold], self._truth(fold)
        start = self.study.part(method, "")
        rows = {name[len(start) :]: each for name, each in known.items() if name.startswith(start)}
        predictions = rows["predictions"]
        rows.pop("alone", None)  # which a fold that an earlier release saved lacks
        errors, sizes = (predictions != truth).sum(axis=1), (predictions + truth).sum(axis=1)
        return rows | {
            "seconds": np.full(len(truth), rows["seconds"] / len(truth)),
            "optimum": known.get("optimum", np.full(len(truth), np.nan)),
            "errors": errors,
            "f1": 1 - errors / np.maximum(sizes, 1),  # empty against empty counts as 1
        }

    def _quality(self, method: str) -> Result:
        rows = self.per_row(method, 0)
        proved = ~np.isnan(rows["optimum"])
        optimal = (rows["log_probability"] >= rows["optimum"] - TOLERANCE)[proved]
        errors = {"search_errors": float((~optimal).mean()) if len(optimal) else None}
        return (errors if self.study.kind == "searches" else {}) | {
            "subset_loss": float((rows["errors"] > 0).mean()),
            "hamming_loss": float(rows["errors"].mean() / self.study.data.Y.shape[1]),
            "f1": float(rows["f1"].mean()),
            "optimal": float(optimal.mean()) if len(optimal) else None,
        }

    def _cost(self, method: str, level: float) -> Result:
        rows = self.per_row(method, level)
        seconds = {"seconds": float(rows["seconds"].mean())}
        if method == INDEPENDENT:
            evaluations = float(self.study.data.Y.shape[1])
            return {"explored": None, "evaluations": evaluations, **seconds, "budget_reached": 0}
        means = {name: float(rows[name].mean()) for name in ("explored", "evaluations")}
        return {**means, **seconds, "budget_reached": int(rows["budget_reached"].sum())}

    def _note_on_guessing(self) -> list[str]:
        """Return a note if no method beats guessing, on the data without noise."""
        if not (folds := self._folds_of(0)):
            return []
        truth = np.concatenate([self._truth(fold) for fold in folds])
        faults = []
        for method in self.study.methods:
            part = self.study.part(method, "predictions")
            predicted = np.concatenate([self.folds[fold][part] for fold in folds])
            faults.append(guessing_faults(predicted, truth, "tested"))
        return faults[0] if all(faults) else []

    def _notes(self) -> list[str]:
        data = self.study.data
        notes = [
            *data.notes,
            *self._note_on_constants(data.Y, "and get a constant probability there"),
            *self._notes_on_models(),
            *self._note_on_guessing(),
        ]
        optima = [known["optimum"] for known in self.folds.values() if "optimum" in known]
        if unproved := sum(int(np.isnan(each).sum()) for each in optima):
            notes.append(
                f"Rows too hard to prove an optimum for: {unproved:,}. They count neither as "
                "solved optimally nor as search errors."
            )
        return notes
