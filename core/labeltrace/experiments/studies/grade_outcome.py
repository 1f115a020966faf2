"""The figures of a study of grades."""

from functools import cached_property
from typing import Any

import numpy as np

from labeltrace.base.model_faults import guessing_faults
from labeltrace.base.ties import TOLERANCE
from labeltrace.experiments.significance import paired
from labeltrace.experiments.studies.evaluation import Evaluation, Result
from labeltrace.experiments.studies.grade_study import IBLR, POSTERIORS, GradeStudy, source_of
from labeltrace.experiments.studies.outcome import Outcome, PerRow, RowLocation
from labeltrace.experiments.studies.published import figures_of, published_grades
from labeltrace.experiments.studies.study import Fold
from labeltrace.grades.judging.claims import expected_f1, holds, masses_of, widths_of
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching.batch import batch_intervals
from labeltrace.grades.searching.matrix import expected_f
from labeltrace.grades.searching.methods import coverage_in
from labeltrace.grades.searching.promise import fewest_rows, promised_intervals

_BINS = 10


class GradeOutcome(Outcome[GradeStudy]):
    @cached_property
    def evaluation(self) -> Evaluation:
        study, data = self.study, self.study.data
        size = {
            "rows": len(data.Y),
            "features": data.X.shape[1] + data.Y.shape[1] - study.n_labels,
            "labels": study.n_labels,
            "grades": len(study.scale),
        }
        entry = published_grades(**size)
        results = [
            {"method": method, **self._figures(method)}
            | {"published": figures_of("grades", entry, method)}
            for method in study.methods
        ]
        dataset = {
            "name": f"{data.name} ({study.n_labels} labels, {len(study.scale)} grades)",
            **size,
            "published": entry and {name: entry[name] for name in ("name", "rows", "features")},
            "notes": [
                *data.notes,
                *self._note_on_constants(study.positions, "and get that grade there"),
                *self._notes_on_models(),
                *self._note_on_guessing(),
                *self._notes_on_promises(),
            ],
        }
        settings = {"draws": study.draws, "folds_per_draw": study.folds_per_draw}
        return self._evaluation(settings, dataset, results=results, by_draw=_by_draw(results))

    def example(self, location: RowLocation) -> tuple[GradeTable, tuple[int, ...]]:
        """Return the row's posteriors under its fold's models, and its true grades' positions."""
        study = self.study
        rows = self.folds[location.fold][POSTERIORS][location.place].tolist()
        labels = tuple(study.data.label_names[column] for column in study.columns(location.fold))
        table = GradeTable(labels, tuple(map(str, study.scale)), tuple(map(tuple, rows)))
        return table, tuple(study.truth(location.fold)[location.place].tolist())

    def _note_on_guessing(self) -> list[str]:
        """Return a note if the model is no better than guessing on every draw of labels."""
        faults = []
        for draw in range(self.study.draws):
            folds = self._folds_of(draw)
            predicted = np.concatenate([self._likeliest(fold) for fold in folds])
            truth = np.concatenate([self.study.truth(fold) for fold in folds])
            faults.append(guessing_faults(predicted, truth, "tested"))
        return faults[0] if all(faults) else []

    def _notes_on_promises(self) -> list[str]:
        return [
            f"Too few training rows to promise {100 * coverage:g}%, so its intervals are the whole "
            f"scale. That takes {2 * fewest_rows(coverage):,} rows in each fold's training."
            for method in self.study.methods
            if (coverage := coverage_in(method))
            and any(np.isinf(known[f"{method} limits"]).any() for known in self.folds.values())
        ]

    def _likeliest(self, fold: Fold) -> Any:
        known = self.folds[fold]
        with_posteriors = [source_of(method) for method in self.study.methods if method != IBLR]
        return known[with_posteriors[0]].argmax(axis=-1) if with_posteriors else known[IBLR]

    def _rows_of_fold(self, method: str, fold: Fold) -> PerRow:
        known, source = self.folds[fold], self.folds[fold][source_of(method)]
        if method == IBLR:
            intervals = np.stack([source, source], axis=-1)
        elif coverage_in(method):
            intervals = promised_intervals(source, known[f"{method} limits"])
        else:
            intervals = batch_intervals(source, method)
        held = holds(intervals, self.study.truth(fold))
        size = widths_of(intervals).sum(axis=1)
        f1 = expected_f(held.sum(axis=1), size, self.study.n_labels, 1.0)
        rows = {"intervals": intervals, "held": held, "size": size, "f1": f1}
        if method == IBLR:
            return rows
        return rows | {
            "promised": masses_of(source, intervals),
            "expected": expected_f1(source, intervals),
            "optimum": expected_f1(source, batch_intervals(source, "exact")),
        }

    def _figures(self, method: str) -> Result:
        rows, n_labels = self.per_row(method), self.study.n_labels
        hits, size, f1 = rows["held"].sum(axis=1), rows["size"], rows["f1"]
        draws = np.concatenate(
            [np.full(len(self.study.test_rows(fold)), int(fold.variant)) for fold in self.folds]
        )
        figures: Result = {
            "f1": float(f1.mean()),
            "recall": float(hits.mean() / n_labels),
            "precision": float((hits / size).mean()),
            "width": float(size.mean() / n_labels),
            "claimed": None,
            "expected_f1": None,
            "optimal": None,
            "f1_by_draw": (np.bincount(draws, f1) / np.bincount(draws)).tolist(),
            "calibration": None,
        }
        if method != IBLR:
            figures["claimed"] = float(rows["promised"].mean())
            figures["expected_f1"] = float(rows["expected"].mean())
            figures["optimal"] = float((rows["expected"] >= rows["optimum"] - TOLERANCE).mean())
            figures["calibration"] = calibration(rows["promised"].ravel(), rows["held"].ravel())
        if coverage := coverage_in(method):
            figures["coverage"] = coverage
        return figures


def calibration(promised: Any, held: Any) -> dict[str, list[Any]]:
    """Return the intervals' coverage, binned by their probability. Empty bins are left out."""
    bins = np.minimum((promised * _BINS).astype(int), _BINS - 1)
    counts = np.bincount(bins)
    used = counts > 0
    return {
        "promised": (np.bincount(bins, promised)[used] / counts[used]).tolist(),
        "real": (np.bincount(bins, held)[used] / counts[used]).tolist(),
        "intervals": counts[used].tolist(),
    }


def _by_draw(results: list[Result]) -> list[Result]:
    f1 = {result["method"]: np.array(result["f1_by_draw"]) for result in results}
    if len(f1.get("exact", ())) < 2:
        return []
    return [paired("exact", other, f1["exact"] - f1[other]) for other in f1 if other != "exact"]
