"""The tie rule: values that differ only by rounding are equal."""

TOLERANCE = 1e-9
"""Relative on probabilities, which makes it absolute on their logarithms."""


def log_above(log_a: float, log_b: float) -> bool:
    """Whether a is greater than b by more than rounding. Either may be log 0."""
    return log_a > log_b + TOLERANCE


def log_tied(log_a: float, log_b: float) -> bool:
    """Whether a and b differ only by rounding."""
    return not log_above(log_a, log_b) and not log_above(log_b, log_a)
