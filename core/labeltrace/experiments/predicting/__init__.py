"""Trains on one data set, and predicts the rows of another table."""
