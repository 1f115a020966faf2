"""Posteriors for the third of a graded data set that the model has not seen."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from labeltrace.base.model_faults import (
    convergence_faults,
    guessing_faults,
    has_converged,
    label_faults,
)
from labeltrace.experiments.held_out_rows import HeldOutPosteriors
from labeltrace.experiments.models import gap_filler
from labeltrace.experiments.split import hold_out_a_third
from labeltrace.grades.judging.scores import score_intervals
from labeltrace.grades.model.cumulative import CumulativeLogistic
from labeltrace.grades.model.estimator import IntervalClassifier
from labeltrace.grades.posteriors.scale import positions_on
from labeltrace.grades.searching.batch import batch_intervals


class HeldOutGrades(HeldOutPosteriors):
    def __init__(
        self,
        features: NDArray[Any],
        grades: NDArray[Any],
        names: Sequence[str],
        scale: Sequence[Any],
        *,
        ordinal: bool,
        third: int = 0,
    ) -> None:
        training, held_out = hold_out_a_third(len(grades), third)
        self.rows, fill = held_out, gap_filler(features[training])
        model = IntervalClassifier(CumulativeLogistic() if ordinal else None, grades=scale)
        model._fit(fill(features[training]), grades[training], names)
        self.posteriors = model.predict_proba(fill(features[held_out]))
        self.truth = positions_on(model.grades_, grades[held_out], names)
        self.warnings = convergence_faults(names, map(has_converged, model.estimators_)) + (
            guessing_faults(self.posteriors.argmax(axis=-1), self.truth, "held-out")
            or label_faults(names, self.posteriors, self.truth, "held-out")
        )
        self.mean_f1 = {
            method: score_intervals(
                self.truth, batch_intervals(self.posteriors, method), range(len(scale))
            ).f
            for method in ("point", "br", "greedy", "exact")
        }
