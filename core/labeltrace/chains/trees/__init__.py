"""Probability trees: typed in, logistic, or of any classifiers."""
