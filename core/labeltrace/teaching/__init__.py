"""Lessons, exercises, counterexamples, worksheets and marking."""
