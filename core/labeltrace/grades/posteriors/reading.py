"""A table of posteriors from text. What had to be guessed is said, and can be given instead."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.base.names import checked_names, default_names
from labeltrace.base.numbers import bare_number, read_number
from labeltrace.data.formats.cells import separated_rows, table_among
from labeltrace.data.formats.layout import Layout, likely_decimal_mark
from labeltrace.data.formats.scale_words import common_scale
from labeltrace.data.formats.words import GAPS, folded
from labeltrace.grades.posteriors.checking import SUM_TOLERANCE, read_posteriors
from labeltrace.grades.posteriors.grade_table import GradeTable

_CORNERS = ("", "label", "labels", "name", "item", "question", "grade", "grades", "id", "year")
_TOTALS = ("total", "sum")
_BLANKS = ("", "-", "–", "—")
_OPEN_GRADE = re.compile(r"[<>≤≥]=? ?\d+|\d+ ?(\+|[-–] ?\d+|[-–=:(]? ?[^\W\d]{2}.*)")

Line = list[str]


class FirstColumnError(InputError):
    """The first column could hold names or numbers."""


class Reading(NamedTuple):
    table: GradeTable
    understood: str
    """What the first line and the first column were taken for."""
    notes: list[str]
    """What was left out or filled in."""


def read_table(text: str, *, rescale: bool = False) -> GradeTable:
    """Read a table with a line for each label. The header and the column of names are optional."""
    return understand_table(text, Layout(), rescale=rescale).table


def understand_table(
    text: str, layout: Layout, *, named: bool | None = None, rescale: bool = False
) -> Reading:
    """Read a table, with notes. `named` says if its first column is names; None means guess."""
    rows, separator = separated_rows(text, layout.separator, " ")
    lines = _names_first(table_among(rows))
    has_header = _starts_with_header(lines) if layout.header is None else layout.header
    header = lines.pop(0) if has_header else None
    if header:  # a row of units, or of dashes
        lines = [line for line in lines if not all(cell in _BLANKS for cell in line)]
    if not lines:
        raise InputError("The table has no row of probabilities.")
    named = _has_names(header, lines) if named is None else named
    labels = [line[0] for line in lines] if named else []
    lines = [line[1:] if named else line for line in lines]
    grades = _grades(header, lines, named)
    mark = layout.decimal or likely_decimal_mark(lines, separator)
    notes = _drop_margins(labels, grades, lines, mark)
    labels = labels if any(labels) else list(default_names(len(lines)))
    if not rescale:
        _refuse_transposed(lines)
    cells = [_values(line, mark) for line in lines]
    if any(cell in _BLANKS for line in lines for cell in line):
        notes.append("Empty cells count as 0, since their rows are complete without them.")
    scale = checked_names(grades, "grade")
    values, names = read_posteriors(cells, labels, scale, rescale=rescale)
    understood = (
        f"The first line {'names the grades' if header else 'holds numbers'}, and the first "
        f"column {'names the labels' if named else 'holds numbers'}."
        f"{' The decimal mark is a comma.' if mark == ',' else ''}"
    )
    return Reading(GradeTable(names, scale, tuple(map(tuple, values.tolist()))), understood, notes)


def _names_first(lines: list[Line]) -> list[Line]:
    """Return the lines with the column headed "label", if there is one, moved to the front."""
    heads = [cell.lower() for cell in lines[0]]
    if "label" not in heads[1:] or heads[0] in _CORNERS:
        return lines
    at = heads.index("label")
    return [line[at : at + 1] + line[:at] + line[at + 1 :] for line in lines]


def _grades(header: Line | None, lines: list[Line], named: bool) -> Line:
    lengths = [len(line) for line in lines]
    count = Counter(lengths).most_common(1)[0][0]
    if header is None:
        return [str(number) for number in range(1, count + 1)]
    has_corner = named and (len(header) != count or header[0].lower() in _CORNERS)
    return header[1:] if has_corner else header


def _drop_margins(labels: Line, grades: Line, lines: list[Line], mark: str | None) -> list[str]:
    """Remove remarks and totals beside and under the numbers, and return notes that say so."""
    if not grades or any(len(line) != len(grades) for line in lines):
        return []
    notes = []
    while len(grades) > 2:
        last_cells = [line[-1] for line in lines if line[-1]]
        are_words = bool(last_cells) and all(map(_is_word, last_cells))
        are_remarks = are_words and all(_is_complete(line[:-1]) for line in lines)
        are_totals = folded(grades[-1]) in _TOTALS and all(
            _ends_with_its_sum(line, mark) and not _sums_to(1, line) for line in lines
        )
        are_figures = all(_ends_with_a_figure(line, mark) for line in lines)
        if not (are_totals or are_figures or are_remarks):
            break
        notes.append(f"The column {quote(grades.pop())} was left out.")
        for line in lines:
            line.pop()
    has_total = len(labels) > 1 and folded(labels[-1]) in _TOTALS
    if has_total and all(_ends_with_its_sum(each, mark) for each in zip(*lines, strict=True)):
        notes.append(f"The row {quote(labels.pop())} was left out.")
        lines.pop()
    for total in set(_TOTALS) & set(map(folded, [grades[-1], *labels[-1:]])):
        raise InputError(f"Remove the {quote(total)} row or column: it is no label or grade.")
    return notes


def _ends_with_a_figure(cells: Sequence[str], mark: str | None) -> bool:
    """Return whether complete probabilities are followed by a number such as a mean or a count."""
    *parts, last = (read_number(cell, mark) or 0 for cell in cells)
    return last > 1 and max(parts) < 1 and abs(sum(parts) - 1) <= SUM_TOLERANCE


def _refuse_transposed(lines: list[Line]) -> None:
    if len(lines) < 2 or len(set(map(len, lines))) > 1 or any(_sums_to(1, each) for each in lines):
        return
    if all(_sums_to(1, list(column)) for column in zip(*lines, strict=True)):
        raise InputError(
            "The columns sum to 1, and the rows do not. Transpose the table, so that each label "
            "has a row."
        )


def _ends_with_its_sum(cells: Sequence[str], mark: str | None) -> bool:
    *parts, total = (read_number(cell, mark) or 0 for cell in cells)
    return math.isclose(sum(parts), total, rel_tol=SUM_TOLERANCE)


def _values(line: Line, mark: str | None) -> list[float | str]:
    """Return each cell's number, or else the cell itself, for the later check to name."""
    values: list[float | str] = []
    blanks_are_zeros = any(cell in _BLANKS for cell in line) and _is_complete(line)
    for cell in line:
        if (number := read_number(cell, mark)) is not None:
            values.append(number)
        elif read_number(cell, ".") is not None:
            raise InputError(
                f"{quote(cell)} could be a decimal or thousands. Say which the decimal mark is."
            )
        elif blanks_are_zeros and cell in _BLANKS:
            values.append(0.0)
        else:
            values.append(math.nan if cell.lower() == "nan" else cell)
    return values


def _is_word(cell: str) -> bool:
    is_number = bare_number(cell) is not None or read_number(cell) is not None
    return not is_number and cell.lower() not in GAPS and cell.lower() != "inf"


def _has_names(header: Line | None, lines: list[Line]) -> bool:
    firsts = [line[0] for line in lines]
    if header and len(header) > 1 and header[0].lower() in _CORNERS:
        return True
    not_numbers = [cell for cell in firsts if cell and read_number(cell, ".") is None]
    if 2 * len([cell for cell in not_numbers if cell not in _BLANKS]) >= len(lines):
        return True
    are_distinct = all(map(str.isdecimal, firsts)) and len(set(firsts)) == len(firsts)
    if not are_distinct or len(lines[0]) < 3 or all(_sums_to(1, line) for line in lines):
        return False
    return _numbers_are_names(header, lines)


def _numbers_are_names(header: Line | None, lines: list[Line]) -> bool:
    """Return whether a first column of distinct whole numbers is years or ids, and not counts."""
    if header and len(header) == len(lines[0]) - 1:
        return True
    if header and common_scale(header[1:]) and common_scale(header):
        return False
    if all(_sums_to(1, line[1:]) for line in lines):
        return True
    totals = {_sum(line) for line in lines}
    if len(lines) > 1 and len(totals) == 1:
        return False
    if all(_sums_to(100, line[1:]) and not _sums_to(100, line, 0) for line in lines):
        return True
    if header and _is_word(header[0]) and not any(map(_is_word, header[1:])):
        return True
    firsts = [read_number(line[0]) or 0 for line in lines]
    counts_up = len(firsts) > 2 and all(b - a == 1 for a, b in pairwise(firsts))
    are_years = all(1900 <= first <= 2100 for first in firsts)
    is_off_scale = bool(header and common_scale(header[1:]))
    if is_off_scale and (counts_up or are_years):
        return True
    if counts_up or are_years or is_off_scale:
        raise FirstColumnError(
            f"The first column, which starts with {quote(lines[0][0])}, could name the labels or "
            "hold counts. Say which."
        )
    return False


def _starts_with_header(lines: list[Line]) -> bool:
    """Return whether the first line is a header. A faulty row must not be: it would vanish."""
    corner, *rest = lines[0]
    if all(map(_is_word, rest or [corner])):
        return any(cell.lower() != "none" for cell in rest or [corner])
    if sum(map(_is_word, rest)) > 1 and all(read_number(cell) is None for cell in rest):
        return True  # with a grade such as N/A
    if rest and corner.lower() in _CORNERS:
        starts_with_a_blank = not corner and _sums_to(1, rest) and not all(map(str.isdecimal, rest))
        return not starts_with_a_blank
    cells = rest if _is_word(corner) else lines[0]
    if len(lines) == 1:
        return False
    is_long = len(cells) > 2 or _OPEN_GRADE.fullmatch(corner)
    if is_long and any(map(_OPEN_GRADE.fullmatch, cells)):  # as in 0, 1, 2, 3+
        whole = [int(cell) for cell in cells if re.fullmatch(r"-?\d{1,9}", cell)]
        words = list(filter(_is_word, cells))
        return len(whole) + len(words) == len(cells) and whole == sorted(set(whole))
    numbers = [read_number(cell) for cell in cells]
    steps = {b - a for a, b in pairwise(numbers) if a is not None and b is not None}
    if None in numbers or len(steps) != 1 or 0 in steps:
        return False
    if _sums_to(1, lines[0]) or all(0 <= (number or 0) <= 1 for number in numbers):
        return False
    # Evenly spaced numbers, such as 1 2 3 4 5. Among counts, only a scale from 0 or 1 is clear.
    are_shares = all(_sums_to(1, line) or _sums_to(1, line[1:]) for line in lines[1:])
    return are_shares or (steps == {1} and (numbers[0] or 0) <= 1)


def _is_complete(line: Line) -> bool:
    """Return whether the line sums to 1 or to 100."""
    return _sums_to(1, line) or _sums_to(100, line)


def _sums_to(total: int, line: Line, tolerance: float = SUM_TOLERANCE) -> bool:
    return abs(_sum(line) / total - 1) <= tolerance


def _sum(line: Line) -> float:
    return sum(read_number(cell) or 0 for cell in line)
