"""How much a data file may hold."""

import os

from labeltrace.base.errors import InputError

THREADS = min(os.cpu_count() or 1, 4)
FILE_MB = 100
UNPACKED_MB = 500
LABELS = 2_000
COLUMNS = 100_000
TABLE_COLUMNS = 30_000  # in CSV or a workbook, where each column is examined on its own
DENSE_CELLS = 60_000_000
WORKBOOK_CELLS = 5_000_000  # a workbook is read about a hundred times slower than CSV


def shrink(file_mb: int) -> None:
    """Lower this process's limits on size, in proportion."""
    global FILE_MB, UNPACKED_MB, DENSE_CELLS, WORKBOOK_CELLS
    sizes = FILE_MB, UNPACKED_MB, DENSE_CELLS, WORKBOOK_CELLS
    FILE_MB, UNPACKED_MB, DENSE_CELLS, WORKBOOK_CELLS = (n * file_mb // sizes[0] for n in sizes)


def check_labels(n_rows: int, n_labels: int, *, compact: bool = False) -> None:
    """Refuse too many labels. Y is a full array even for a sparse file, but then `compact`."""
    most = 8 * DENSE_CELLS if compact else DENSE_CELLS
    if n_labels > LABELS:
        raise InputError(f"There are {n_labels:,} labels, and the limit is {LABELS:,}.")
    if n_rows * n_labels > most:
        fact = f"{n_rows:,} rows of {n_labels:,} labels are more than the limit of {most:,}"
        raise InputError(f"{fact} label values. Choose fewer labels.")


def check_size(n_rows: int, n_columns: int, most: int | None = None) -> None:
    if n_columns > COLUMNS:
        raise InputError(f"There are {n_columns:,} columns, and the limit is {COLUMNS:,}.")
    if n_rows * n_columns > (most := most or DENSE_CELLS):
        size = f"{n_rows:,} rows of {n_columns:,} columns"
        raise InputError(f"{size} are more than the limit of {most:,} cells.")


def check_table(n_rows: int, n_columns: int, most: int | None = None) -> None:
    if n_columns > TABLE_COLUMNS:
        limit = f"{TABLE_COLUMNS:,}, or {COLUMNS:,} in ARFF or LIBSVM"
        raise InputError(f"There are {n_columns:,} columns, and the limit is {limit}.")
    check_size(n_rows, n_columns, most)


def check_words(n_words: int, n_labels: int) -> None:
    """Refuse too many words and labels. A model has a weight for each pair of them."""
    if n_words * n_labels > DENSE_CELLS:
        fact = f"{n_words:,} different words and {n_labels:,} labels are more than the limit"
        raise InputError(f"{fact} of {DENSE_CELLS:,} weights. Use fewer rows or labels.")
