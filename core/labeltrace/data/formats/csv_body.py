"""The rows of a CSV file, parsed by pandas."""

import io
import warnings
from functools import partial
from typing import Any

import pandas as pd

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import IN_DOUBT
from labeltrace.data.formats.cells import csv_rows

_COMMON_GAPS = ["", "?", "NA", "N/A", "NaN", "nan", "null", "NULL", "#N/A"]
_LARGE_BYTES = 5_000_000


def parse_body(
    content: bytes,
    offset: int,
    line: int,
    separator: str,
    mark: str | None,
    width: int,
    path: str,
    verbatim: set[int],
    worded: set[int],
) -> Any:
    """`offset` and `line` say where the data starts. `path` names a file with the same lines, if
    there is one: pandas reads that on several cores. The `verbatim` columns stay text.
    Those that start with a word, the `worded` ones, do so unasked, which is quicker."""
    if mark == "," == separator or mark == IN_DOUBT:
        verbatim = set(range(width))
    read = partial(
        pd.read_csv,
        sep=r"\s+" if separator == " " else separator,
        decimal="," if mark == "," != separator else ".",
        header=None,
        skipinitialspace=True,
        keep_default_na=False,
        na_values={at: [""] if at in verbatim else _COMMON_GAPS for at in range(width)},
        dtype=dict.fromkeys(verbatim - worded, str),
    )
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            if path and line <= 1 and len(content) > _LARGE_BYTES:
                frame = read(path, skiprows=line, compression=None)
            else:
                stream = io.BytesIO(content)
                stream.seek(offset)
                frame = read(stream, names=range(width), index_col=False)
    except (pd.errors.ParserError, OverflowError) as error:
        _check_widths(content[offset:], line, separator, width)
        raise InputError("The table cannot be read to its end. Is a quote left open?") from error
    if (
        frame.shape[1] != width or frame[width - 1].isna().any()
    ):  # pandas pads a short line without a word
        _check_widths(content[offset:], line, separator, width)
    # pandas types each stretch of rows on its own, and may have met one of digits alone.
    if any(pd.api.types.infer_dtype(frame[at]).startswith("mixed") for at in verbatim & worded):
        return parse_body(content, offset, line, separator, mark, width, path, verbatim, set())
    return frame


def _check_widths(content: bytes, first_line: int, separator: str, width: int) -> None:
    lines = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", newline="\n")
    for row, line in csv_rows(lines, separator):
        if len(row) != width and any(map(str.strip, row)):
            raise InputError(
                f"Line {first_line + line} has {len(row)} cells, but "
                f"the table has {width} columns. "
                f"It starts with {quote(separator.join(row))}."
            )
