"""How a trained model's intervals did on held-out rows, and the promise that those rows allow."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from labeltrace.grades.judging.claims import claim_of
from labeltrace.grades.posteriors.checking import Floats, Integers
from labeltrace.grades.searching import promise
from labeltrace.grades.searching.batch import batch_intervals
from labeltrace.scenarios.fields import Count, Record

Share = Annotated[float, Field(ge=0, le=1)]
_MOST_TRIED_ROWS = 4_000
_DECIMALS = 6


class Trial(Record):
    rows: Count
    beta: float
    claims: dict[str, tuple[Share, Share]]
    """By method: what its intervals claimed, and what they held."""
    coverage: Annotated[float, Field(gt=0, lt=1)]
    limits: tuple[float, ...] | None = None
    """Each label's limit on surprise. None if there were too few rows to set one."""
    edited: bool = False
    """Whether the bars are no longer the model's."""

    @property
    def method(self) -> str:
        return promise.method_of(self.coverage)

    def intervals(self, posteriors: Any) -> Integers:
        return promise.promised_intervals(np.array(posteriors), np.array(self.limits or np.inf))


def trial_of(
    posteriors: Floats, truth: Integers, row: int, methods: Sequence[str], beta: float
) -> Trial:
    """Return the trial for one of these held-out rows. The even ones set the limits for the odd
    ones and the other way round, so that no row has a say in its own interval."""
    step = 1 + len(truth) // _MOST_TRIED_ROWS
    tried, coverage = np.arange(0, len(truth), step), promise.USUAL_COVERAGE
    halves = [np.arange(start, len(truth), 2)[::step] for start in (1, 0)]
    limits = np.array(
        [promise.surprise_limits(posteriors[at], truth[at], coverage) for at in halves]
    )
    # Upwards, so that a tie with the limit outlasts the rounding of the bars in an address.
    limits = (limits + 10.0**-_DECIMALS).round(_DECIMALS)
    has_limits = np.isfinite(limits).all()
    if not has_limits:
        limits[:] = np.inf
    seen = posteriors[tried]
    intervals = {method: batch_intervals(seen, method, beta) for method in methods}
    intervals[promise.method_of(coverage)] = promise.promised_intervals(seen, limits[tried % 2])
    claims = {
        method: np.round(claim_of(seen, own, truth[tried]), 4).tolist()
        for method, own in intervals.items()
    }
    own_limits = limits[row % 2].tolist() if has_limits else None
    return Trial(rows=len(tried), beta=beta, claims=claims, coverage=coverage, limits=own_limits)
