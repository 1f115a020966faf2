"""Screens that need the whole installation, scikit-learn and pandas included."""
