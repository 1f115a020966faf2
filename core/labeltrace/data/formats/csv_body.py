"""The rows of a CSV file, parsed by pandas."""

import io
import re
import warnings
from functools import partial
from itertools import pairwise
from statistics import fmean, median_high
from typing import Any

import pandas as pd

from labeltrace.base.errors import AmbiguousInputError, Answer, InputError, quote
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
    """Return the rows from byte `offset`, after `line` lines, as a frame. pandas reads `path`, if
    there is one, on several cores. The `verbatim` columns stay text; those among the `worded`,
    which start with a word, do so without being told, which is quicker."""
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
    if frame.shape[1] != width or frame[width - 1].isna().any():  # pandas pads a short line
        _check_widths(content[offset:], line, separator, width)
    # pandas types each stretch of rows on its own, and may have met one of digits alone.
    if any(pd.api.types.infer_dtype(frame[at]).startswith("mixed") for at in verbatim & worded):
        return parse_body(content, offset, line, separator, mark, width, path, verbatim, set())
    return frame


def escape_stray_quotes(content: bytes, separator: str, multiline: bool | None) -> bytes | None:
    """Return the text with the quotes escaped that would swallow rows. None if it has none."""
    is_paired = b'"' not in content or not any(line.count(b'"') % 2 for line in io.BytesIO(content))
    if multiline or is_paired:
        return None
    lines = [*content.decode().split("\n"), ""]
    ends = [0, *(end for _, end in csv_rows(lines, separator))]
    spans = [(start, end) for start, end in pairwise(ends) if end > start + 1]
    whole = [lines[start] for start, end in pairwise(ends) if end == start + 1 and lines[start]]
    n_marks = median_high(line.count(separator) for line in whole or [""])

    def share_of_rows(span: tuple[int, int]) -> float:
        return fmean(line.count(separator) == n_marks for line in lines[slice(*span)] if line)

    mark = re.escape(separator)
    well_formed = re.compile(rf'(?:(?: *+"(?:[^"]|"")*+" *+|(?! *")[^{mark}]*+)(?:{mark}|\Z))*+')
    broken = [span for span in spans if not well_formed.fullmatch("\n".join(lines[slice(*span)]))]
    if multiline is None and spans and not broken and all(share_of_rows(s) == 1 for s in spans):
        fact = f"Lines {spans[0][0] + 1} to {spans[0][1]} look like rows, but a quote joins them."
        answers = [Answer("Several", "multiline", False), Answer("One", "multiline", True)]
        raise AmbiguousInputError(f"{fact} Are they one row or several?", answers)
    stray = [span for span in broken if share_of_rows(span) > 0.5] if multiline is None else spans
    for at in (at for span in stray for at in range(*span)):
        if not well_formed.fullmatch(lines[at]):
            cells = (cell.replace('"', '""') for cell in lines[at].split(separator))
            lines[at] = separator.join(f'"{cell}"' for cell in cells)
    escaped = "\n".join(lines[:-1]).encode()
    return None if escaped == content else escaped


def _check_widths(content: bytes, above: int, separator: str, width: int) -> None:
    lines = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", newline="\n")
    for row, line in csv_rows(lines, separator):
        if len(row) != width and any(map(str.strip, row)):
            fact = f"Line {above + line} has {len(row)} cells, but the table has {width} columns"
            raise InputError(f"{fact}. It starts with {quote(separator.join(row))}.")
