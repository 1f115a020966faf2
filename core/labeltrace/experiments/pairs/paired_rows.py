"""What two searches did on each row of a finished study."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from labeltrace.base.ties import TOLERANCE
from labeltrace.experiments.pairs.studies import ChainPairStudy
from labeltrace.experiments.studies.chain_outcome import ChainOutcome
from labeltrace.experiments.studies.chain_study import INDEPENDENT
from labeltrace.experiments.studies.grade_outcome import GradeOutcome
from labeltrace.experiments.studies.grade_study import POSTERIORS
from labeltrace.experiments.studies.outcome import RowLocation
from labeltrace.grades.judging.claims import expected_f1

AGREE = -1


@dataclass(frozen=True)
class PairedRows:
    """Rows come fold after fold. `answers`, `score`, `model_score` and `cost` have the two
    searches as their first axis."""

    outcome: ChainOutcome | GradeOutcome
    variant: int
    labels: tuple[str, ...]
    answers: Any
    """For each label 0 or 1, or the ends of its interval."""
    truth: Any
    score: Any
    """1 for a row that is wholly right, else 0; for grades, its true F₁."""
    model_score: Any
    """The log of the answer's probability; for grades, its expected F₁."""
    cost: Any
    cost_unit: str
    parted_at: Any
    """The first label on which the answers differ, or `AGREE`."""
    parting_value: Any
    """That label's probability of yes, after the labels that they share; for grades, what the
    second gains in expected F₁."""

    @property
    def places(self) -> Any:
        """Return the rows' indices in the data set."""
        folds = self.outcome._folds_of(self.variant)
        return np.concatenate([self.outcome.study.test_rows(fold) for fold in folds])

    def locate(self, index: int) -> RowLocation:
        return self.outcome.locate(index, self.variant)


def winners(values: Any) -> Any:
    """Return, for each row, 1 or 2 for the search with the higher value, or 0 for a tie."""
    first, second = values
    return np.select([first > second + TOLERANCE, second > first + TOLERANCE], [1, 2], 0)


def paired_rows(outcome: ChainOutcome | GradeOutcome, variant: int = 0) -> PairedRows:
    if isinstance(outcome, ChainOutcome):
        return _of_chains(outcome, variant)
    return _of_grades(outcome)


def _of_chains(outcome: ChainOutcome, variant: int) -> PairedRows:
    study, folds = outcome.study, outcome._folds_of(variant)
    sides = [outcome.per_row(method, variant) for method in study.methods]
    answers = np.array([side["predictions"] for side in sides])
    parted_at = _first_difference(answers[0] != answers[1])
    assert isinstance(study, ChainPairStudy), "only a pair has two sides"
    # Until they part the answers are equal, so either one gives that label's probability.
    along = np.concatenate([study.yes_along_first(outcome.folds[fold]) for fold in folds])
    yes = along[np.arange(len(along)), parted_at]
    # Independent classifiers have no nodes, and under other models a bound is paid for in calls.
    if INDEPENDENT in study.methods or not study.protocol.is_linear:
        each_once = np.full(len(yes), answers.shape[2])
        unit, cost = "evaluations", [side.get("evaluations", each_once) for side in sides]
    else:
        unit, cost = "nodes", [side["explored"] for side in sides]
    return PairedRows(
        outcome,
        variant,
        labels=tuple(study.data.label_names[column] for column in study.order(folds[0])),
        answers=answers,
        truth=np.concatenate([outcome._truth(fold) for fold in folds]),
        score=np.array([side["errors"] == 0 for side in sides], dtype=float),
        model_score=np.array([side["log_probability"] for side in sides]),
        cost=np.array(cost, dtype=np.int64),
        cost_unit=unit,
        parted_at=parted_at,
        parting_value=np.where(parted_at == AGREE, np.nan, yes),
    )


def _of_grades(outcome: GradeOutcome) -> PairedRows:
    study, folds = outcome.study, outcome._folds_of(0)
    sides = [outcome.per_row(method, 0) for method in study.methods]
    answers = np.array([side["intervals"] for side in sides])
    posteriors = np.concatenate([outcome.folds[fold][POSTERIORS] for fold in folds])
    model_score = np.array([expected_f1(posteriors, intervals) for intervals in answers])
    parted_at = _first_difference((answers[0] != answers[1]).any(axis=-1))
    return PairedRows(
        outcome,
        0,
        labels=tuple(study.data.label_names[column] for column in study.columns(folds[0])),
        answers=answers,
        truth=np.concatenate([study.truth(fold) for fold in folds]),
        score=np.array([side["f1"] for side in sides]),
        model_score=model_score,
        cost=np.array([side["size"] for side in sides]),
        cost_unit="grades",
        parted_at=parted_at,
        parting_value=np.where(parted_at == AGREE, np.nan, model_score[1] - model_score[0]),
    )


def _first_difference(differs: Any) -> Any:
    return np.where(differs.any(axis=1), differs.argmax(axis=1), AGREE)
