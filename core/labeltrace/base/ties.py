"""The tie rule: values that differ only by rounding are equal."""

TOLERANCE = 1e-9
"""Relative on a path's probability, which makes it absolute on its logarithm. Absolute on
the masses of intervals, whose differences can be 0."""


def log_above(log_a: float, log_b: float) -> bool:
    """Return whether a is greater than b by more than rounding. Either may be log 0."""
    return log_a > log_b + TOLERANCE


def log_tied(log_a: float, log_b: float) -> bool:
    """Return whether a and b differ only by rounding."""
    return not log_above(log_a, log_b) and not log_above(log_b, log_a)
