"""What intervals claim, and what they hold."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from labeltrace.grades.posteriors.checking import Floats, Integers
from labeltrace.grades.searching.matrix import expected_f


class Claim(NamedTuple):
    claimed: float
    """The mean probability that the model gives to an interval."""
    held: float
    """The share of the true grades that lie in theirs."""


def masses_of(posteriors: Floats, intervals: Integers) -> Floats:
    places = np.arange(posteriors.shape[-1])
    inside = (intervals[..., :1] <= places) & (places <= intervals[..., 1:])
    masses: Floats = np.where(inside, posteriors, 0).sum(axis=-1)
    return masses


def holds(intervals: Integers, truth: Integers) -> NDArray[np.bool_]:
    return (intervals[..., 0] <= truth) & (truth <= intervals[..., 1])


def widths_of(intervals: Integers) -> Integers:
    return intervals[..., 1] - intervals[..., 0] + 1


def claim_of(posteriors: Floats, intervals: Integers, truth: Integers) -> Claim:
    claimed = min(float(masses_of(posteriors, intervals).mean()), 1)  # a sum can round above it
    return Claim(claimed, float(holds(intervals, truth).mean()))


def expected_f1(posteriors: Floats, intervals: Integers) -> Floats:
    mass, size = masses_of(posteriors, intervals).sum(axis=1), widths_of(intervals).sum(axis=1)
    return np.asarray(expected_f(mass, size, posteriors.shape[1], 1.0))
