"""How much a data file may hold."""

import os

from labeltrace.base.errors import InputError

THREADS = min(os.cpu_count() or 1, 4)
FILE_MB = 100
UNPACKED_MB = 500
LABELS = 2_000
COLUMNS = 100_000
DENSE_CELLS = 60_000_000
WORKBOOK_CELLS = 5_000_000
"""A workbook is read about a hundred times slower than CSV."""


def shrink(file_mb: int) -> None:
    """Lowers this process's limits on size, in proportion."""
    global FILE_MB, UNPACKED_MB, DENSE_CELLS, WORKBOOK_CELLS
    sizes = FILE_MB, UNPACKED_MB, DENSE_CELLS, WORKBOOK_CELLS
    FILE_MB, UNPACKED_MB, DENSE_CELLS, WORKBOOK_CELLS = (n * file_mb // sizes[0] for n in sizes)


def check_labels(n_rows: int, n_labels: int, *, compact: bool = False) -> None:
    """Y is a full array even where the file is sparse, but then a `compact` one."""
    most = 8 * DENSE_CELLS if compact else DENSE_CELLS
    if n_labels > LABELS:
        raise InputError(f"There are {n_labels:,} labels, and the limit is {LABELS:,}.")
    if n_rows * n_labels > most:
        raise InputError(
            f"{n_rows:,} rows of {n_labels:,} labels are more than the limit of {most:,} label "
            "values. Choose fewer labels."
        )


def check_size(n_rows: int, n_columns: int, most: int | None = None) -> None:
    most = most or DENSE_CELLS
    if n_columns > COLUMNS:
        raise InputError(f"There are {n_columns:,} columns, and the limit is {COLUMNS:,}.")
    if n_rows * n_columns > most:
        raise InputError(
            f"{n_rows:,} rows of {n_columns:,} columns are more than the limit of {most:,} cells."
        )


def check_words(n_words: int, n_labels: int) -> None:
    """A model has a weight for each pair of them."""
    if n_words * n_labels > DENSE_CELLS:
        raise InputError(
            f"{n_words:,} different words and {n_labels:,} labels are more than the limit of "
            f"{DENSE_CELLS:,} weights. Use fewer rows or labels."
        )
