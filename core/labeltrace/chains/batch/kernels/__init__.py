"""Compiled searches of a logistic chain, for many rows at once. Importing one imports numba.

Each takes `scores` of shape (rows, labels), and fills `values` (in the columns that `order`
names) and `results`. The traced searches are the reference, and tests hold the two together.
"""
