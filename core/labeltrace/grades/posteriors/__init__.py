"""Tables of posteriors, and their scale."""

from labeltrace.grades.posteriors.checking import UnscaledError

__all__ = ["UnscaledError"]  # released pickles look for it here
