"""Whether one of two searches does better on the same rows, or only seems to."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

SIGNIFICANT = 0.05
FEWEST_ROWS_TO_RESAMPLE = 30
"""With fewer rows on which the scores differ, a bootstrap's interval is too narrow."""
_Z = 1.96
_DRAWS, _DRAWS_AT_ONCE = 20_000, 500
_DECIMALS = 12  # so that equal gains count as one value, however they were rounded


class Difference(NamedTuple):
    difference: float
    """The mean gain of the second search."""
    interval: tuple[float, float] | None
    """Its 95% confidence interval, or None where the rows cannot support one."""
    p: float


def difference_in_accuracy(gains: Any) -> Difference:
    """Return the gain in rows that are right, with McNemar's p and Bonett and Price's interval.

    A row's gain is 1 where only the second search is right, -1 where only the first is, else 0.
    """
    lost = int((gains < 0).sum())
    won = int((gains > 0).sum())
    padded_rows = len(gains) + 2
    u, v = (won + 1) / padded_rows, (lost + 1) / padded_rows
    margin = _Z * math.sqrt((u + v - (u - v) ** 2) / padded_rows)
    interval = (max(u - v - margin, -1.0), min(u - v + margin, 1.0))
    p = float(stats.binomtest(lost, lost + won).pvalue) if lost + won else 1.0
    return Difference(float(np.mean(gains)), interval, p)


def difference_in_means(gains: Any, seed: int) -> Difference:
    """Return the mean of the rows' gains, with a permutation test's p and a bootstrap interval."""
    # Few gains differ, so a resample need only say how often it takes each.
    values, counts = np.unique(np.round(gains, _DECIMALS), return_counts=True)
    rng, n_rows = np.random.default_rng(seed), len(gains)
    totals = _drawn(lambda size: rng.multinomial(n_rows, counts / n_rows, size) @ values)
    low, high = (np.quantile(totals, [SIGNIFICANT / 2, 1 - SIGNIFICANT / 2]) / n_rows).tolist()
    has_enough_rows = counts[values != 0].sum() >= FEWEST_ROWS_TO_RESAMPLE
    interval = (low, high) if has_enough_rows else None
    return Difference(float(np.mean(gains)), interval, _p(values, counts, rng))


def _p(values: Any, counts: Any, rng: np.random.Generator) -> float:
    """Return how often the total would be as far from 0 if each gain were as likely a loss.

    A test of ranks could point the other way than the mean, as when many small losses buy a few
    large gains.
    """
    values, counts = values[values != 0], counts[values != 0]
    if not len(values):
        return 1.0
    if np.ptp(abs(values)) == 0:  # all of one size, so the exact answer is at hand
        return float(stats.binomtest(int(counts[values < 0].sum()), int(counts.sum())).pvalue)
    totals = _drawn(
        lambda size: (2 * rng.binomial(counts, 0.5, (size, len(counts))) - counts) @ values
    )
    as_far = abs(totals) >= abs(counts @ values) - 10.0 ** -(_DECIMALS // 2)
    return float((1 + as_far.sum()) / (1 + len(totals)))


def _drawn(draw: Callable[[int], Any]) -> Any:
    return np.concatenate([draw(_DRAWS_AT_ONCE) for _ in range(_DRAWS // _DRAWS_AT_ONCE)])
