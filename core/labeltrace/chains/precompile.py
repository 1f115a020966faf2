"""Fills the disk's cache of kernels: `python -m labeltrace.chains.precompile METHOD…`."""

import os
import sys

import numpy as np

from labeltrace.chains.batch import search_rows
from labeltrace.chains.linear import LabelWeights
from labeltrace.chains.methods import parse_method
from labeltrace.chains.rows import LinearRows

if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    rows = LinearRows(np.zeros((1, 2)), LabelWeights(np.zeros((2, 2))))
    for method in sys.argv[1:]:
        search_rows(rows, parse_method(method), 100, np.arange(2))
