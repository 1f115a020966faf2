"""Finds the rows under a table that are no examples: totals, averages and remarks."""

import re
import warnings
from typing import Any

import numpy as np
import pandas as pd

from labeltrace.base.errors import AmbiguousInputError, Answer
from labeltrace.base.numbers import bare_number
from labeltrace.base.phrases import counted
from labeltrace.data.formats.words import folded

_CAPTION = re.compile(r"(totals?|sum|grand total|average|mean|median|summe|gesamt):*")
_QUANTILES = ("minima", "lower quartiles", "medians", "upper quartiles", "maxima")
_MOST_ROWS, _MOST_SUMMED_ROWS, _EXAMINED_COLUMNS = 8, 50_000, 20
_TELLING = {"caption", "averages", "totals", "standard deviations"}
"""An example may well hold the minimum or the median of every column, but hardly these."""


def footer_size(frame: Any) -> int:
    """Return how many rows at the end are a footer. Ask if only their numbers say so."""
    numbers = _numbers_in(frame)
    captions = [_caption(frame, -back) for back in range(min(_MOST_ROWS, len(frame) - 2), 0, -1)]
    for size in range(len(captions), 0, -1):
        own = captions[-size:]
        statistics = _statistics(numbers[:-size], numbers[-size:])
        kinds = [caption or name for caption, name in zip(own, statistics, strict=True)]
        is_named = own[0] == "caption" and statistics[0] in _TELLING
        if all(own) or is_named or (all(kinds) and "caption" in own and kinds[0] in _TELLING):
            return size
        is_likely = all(kinds) or (kinds[0] in _TELLING and 2 * kinds.count("") <= size)
        if (is_likely and _TELLING & set(kinds)) or own[0] == "caption":
            what = next(filter(None, statistics), "totals")
            fact = f"Row {len(frame) - size + 1} seems to hold the {what} of the rows above it."
            leave = Answer(f"Yes, leave out {counted(size, 'row')}", "footer", size)
            answers = [leave, Answer("No, every row is an example", "footer", 0)]
            raise AmbiguousInputError(f"{fact} Does the table end before it?", answers)
    return 0


def _caption(frame: Any, row: int) -> str:
    """Return "caption" for a row that starts with a word such as Total, and "remark" for a note."""
    filled = frame.iloc[row].iloc[:500].dropna()
    if filled.empty or not isinstance(word := filled.iloc[0], str):
        return ""
    is_remark = len(filled) == 1 < frame.shape[1] - 1 and " " in word
    kind = "caption" if _CAPTION.fullmatch(folded(word)) else "remark" if is_remark else ""
    return kind if kind and (frame[filled.index[0]] == word).sum() == 1 else ""


def _numbers_in(frame: Any) -> Any:
    """Return the last few columns of numbers, as floats. A row number is left out."""
    first = frame.iloc[0, -500:] if 2 < len(frame) <= _MOST_SUMMED_ROWS else pd.Series()
    numbers = [np.empty((len(frame), 0))]
    for at in [at for at, cell in first.items() if bare_number(str(cell))][-_EXAMINED_COLUMNS:]:
        cells = frame[at].replace(",", ".", regex=True)
        values = pd.to_numeric(cells, errors="coerce").to_numpy(dtype=float)
        numbers += [] if (np.diff(values) == 1).all() else [values]
    return np.column_stack(numbers)


def _statistics(body: Any, rows: Any) -> list[str]:
    """Return, for each of the rows, which statistic of the body it holds, or ""."""
    if len(body) < 5 or not body.shape[1]:
        return [""] * len(rows)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # gaps or infinity
        spread = np.nanstd(body, axis=0)
        known = [("averages", np.nanmean(body, 0)), ("totals", np.nansum(body, 0))]
        known += [("standard deviations", np.nanstd(body, 0, ddof=ddof)) for ddof in (0, 1)]
        known += zip(_QUANTILES, np.nanquantile(body, np.linspace(0, 1, 5), 0), strict=True)
        known += [("counts", np.isfinite(body).sum(0)), ("variances", np.nanvar(body, 0, ddof=1))]

        def holds(row: Any, name: str, values: Any) -> bool:
            rounding = np.select([row == row.round(1), row == row.round(2)], [0.0501, 0.00501])
            fits = abs(row - values) <= np.clip(rounding, 0.001 * spread, 0.1 * spread)
            telling = fits & (spread > 0) & (row != 0) & (row != 1)
            if name in _TELLING - {"totals"} and not (row % 1 > 0).any():
                return False
            return bool((fits | np.isnan(row)).all() and telling.sum() >= 2)

        return [next((name for name, each in known if holds(row, name, each)), "") for row in rows]
