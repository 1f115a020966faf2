"""The rows of a finished study that are worth a replay."""

from typing import Literal, NamedTuple

import numpy as np

from labeltrace.base.ties import TOLERANCE
from labeltrace.experiments.studies.chain_outcome import ChainOutcome
from labeltrace.experiments.studies.grade_outcome import GradeOutcome
from labeltrace.experiments.studies.outcome import RowLocation

Reason = Literal["missed", "costly"]


class FoundRow(NamedTuple):
    location: RowLocation
    value: float
    """The log probability or expected F₁ of the method's answer; of a costly row, its nodes."""
    against: float
    """The optimum's; of a costly row, the mean over all rows."""
    budget_reached: bool = False


def find_rows(
    outcome: ChainOutcome | GradeOutcome,
    method: str,
    reason: Reason,
    variant: float | None,
    most: int,
) -> tuple[list[FoundRow], int]:
    """Return up to `most` such rows, the worst first, and how many there are in all."""
    rows = outcome.per_row(method, variant)
    if reason == "costly":
        values = rows["explored"]
        against, badness = np.full(len(values), values.mean()), values
    elif isinstance(outcome, ChainOutcome):
        values, against = rows["log_probability"], rows["optimum"]
        badness = against - values
    else:
        values, against = rows["expected"], rows["optimum"]
        badness = against - values
    bad = np.flatnonzero(badness > TOLERANCE)
    spent = rows.get("budget_reached", np.zeros(len(values), dtype=bool))
    worst = bad[np.argsort(-badness[bad], kind="stable")][:most].tolist()
    finds = [
        FoundRow(
            outcome.locate(at, variant), float(values[at]), float(against[at]), bool(spent[at])
        )
        for at in worst
    ]
    return finds, len(bad)
