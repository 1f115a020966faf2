"""Intervals of grades: their searches and traces, their scores, and the estimators."""
