"""Lessons: data files whose numbers are computed."""
