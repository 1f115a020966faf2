"""The estimator, and its training."""
