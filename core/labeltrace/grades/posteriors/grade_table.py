"""A table of posteriors with the names of its labels and grades, and its text form."""

import csv
import io
import math
import re
from dataclasses import dataclass
from itertools import pairwise

from labeltrace.base.errors import InputError, quote
from labeltrace.base.names import checked_names, default_names
from labeltrace.base.numbers import read_number
from labeltrace.data.formats.cells import read_cells
from labeltrace.data.formats.words import GAPS
from labeltrace.grades.posteriors.checking import SUM_TOLERANCE, read_posteriors

_CORNERS = ("", "label", "labels", "name", "item", "question", "grade", "grades")
_TOTALS = {"total", "sum"}
_GAPS = GAPS | {"none", "inf"}


@dataclass(frozen=True)
class GradeTable:
    labels: tuple[str, ...]
    grades: tuple[str, ...]
    rows: tuple[tuple[float, ...], ...]

    def to_text(self) -> str:
        """Text that `read_table` reads back, to six digits."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        writer.writerow(["label", *self.grades])
        for label, row in zip(self.labels, self.rows, strict=True):
            writer.writerow([label, *(f"{value:.6g}" for value in row)])
        return text.getvalue()


def read_table(text: str, *, rescale: bool = False) -> GradeTable:
    """One line for each label. A header of grades and a first column of names are optional."""
    lines = _names_first(read_cells(text))
    header = lines.pop(0) if _starts_with_header(lines) else None
    if not lines:
        raise InputError("The table has no row of probabilities.")
    named = _has_names(header, lines)
    labels = [line[0] for line in lines] if named else default_names(len(lines))
    lines = [line[1:] if named else line for line in lines]
    lengths = [len(line) for line in lines]
    count = max(lengths, key=lengths.count)
    if header is None:
        header = [str(number) for number in range(1, count + 1)]
    elif named and (len(header) != count or header[0].lower() in _CORNERS):
        header = header[1:]
    grades = checked_names(header, "grade")
    if totals := _TOTALS & {grades[-1].lower(), labels[-1].lower()}:
        raise InputError(
            f"Remove the {quote(totals.pop())} row or column: it is no label or grade."
        )
    cells = [[_value(cell) for cell in line] for line in lines]
    rows, names = read_posteriors(cells, labels, grades, rescale=rescale)
    return GradeTable(names, grades, tuple(map(tuple, rows.tolist())))


def _names_first(lines: list[list[str]]) -> list[list[str]]:
    """A column headed "label" may stand anywhere."""
    heads = [cell.lower() for cell in lines[0]]
    if "label" not in heads[1:] or heads[0] in _CORNERS:
        return lines
    at = heads.index("label")
    return [line[at : at + 1] + line[:at] + line[at + 1 :] for line in lines]


def _value(cell: str) -> float | str:
    """The number, else the cell itself, which the check then names."""
    whole, comma, decimals = cell.partition(",")
    if comma and whole.isdigit() and whole[0] != "0" and re.fullmatch(r"(?!000)\d{3}", decimals):
        raise InputError(
            f"{quote(cell)} could be a decimal or thousands. Write it without a comma."
        )
    number = read_number(cell)
    return number if number is not None else math.nan if cell.lower() == "nan" else cell


def _is_word(cell: str) -> bool:
    return cell.lower() not in _GAPS and read_number(cell) is None


def _has_names(header: list[str] | None, lines: list[list[str]]) -> bool:
    if header and len(header) > 1 and header[0].lower() in _CORNERS:
        return True
    return 2 * sum(read_number(line[0]) is None for line in lines) >= len(lines)


def _starts_with_header(lines: list[list[str]]) -> bool:
    """A first line that is merely wrong must not pass for a header: it would vanish unseen."""
    corner, *rest = lines[0]
    if all(map(_is_word, rest or [corner])) or (rest and corner.lower() in _CORNERS):
        return True
    numbers = [read_number(cell) for cell in (rest if _is_word(corner) else lines[0])]
    steps = {b - a for a, b in pairwise(numbers) if a is not None and b is not None}
    if len(lines) == 1 or None in numbers or len(steps) != 1 or 0 in steps:
        return False
    if _sums_to_one(lines[0]) or all(0 <= (number or 0) <= 1 for number in numbers):
        return False
    # Evenly spaced numbers, such as 1 2 3 4 5. Among counts, only a scale from 0 or 1 is clear.
    return all(map(_sums_to_one, lines[1:])) or (steps == {1} and (numbers[0] or 0) <= 1)


def _sums_to_one(line: list[str]) -> bool:
    return abs(sum(read_number(cell) or 0 for cell in line) - 1) <= SUM_TOLERANCE
