"""How a table lies in its file: where it starts, and whether it has a header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import IN_DOUBT, bare_number, decimal_marks
from labeltrace.base.phrases import first_few
from labeltrace.data.formats.choices import ColumnChoices
from labeltrace.data.formats.words import GAPS, folded, truth_of

Row = Sequence[str]
_MARK = r"[\t !#-/:-@\[-`{-~]"
_PLACEHOLDERS = ("", "response", "open-ended response")
"""What SurveyMonkey writes under a question that has no parts."""


@dataclass(frozen=True)
class Layout:
    """What is None is worked out from the file."""

    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    sheet: str | None = None
    encoding: str | None = None
    skip: tuple[int, ...] = ()
    """Rows of the file to pass over, counted from 1, such as a second header."""
    columns: ColumnChoices = field(default_factory=ColumnChoices)
    footer: int | None = None  # how many rows at the end are no examples
    multiline: bool | None = None  # whether a cell in quotes may run over several lines
    usual_encoding: str = ""  # that of a related file, which is better evidence than a guess

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError(f'The decimal mark is "." or ",", not {quote(self.decimal)}.')
        if self.separator is not None and not re.fullmatch(_MARK, str(self.separator)):
            raise InputError(f"The separator must be one mark, not {quote(self.separator)}.")
        if not all(isinstance(row, int) and 1 <= row <= 20 for row in self.skip):
            raise InputError(f"The rows to skip are numbers from 1 to 20, not {quote(self.skip)}.")
        if not isinstance(self.footer or 0, int) or (self.footer or 0) < 0:
            raise InputError(f"The footer is a number of rows, not {quote(self.footer)}.")
        try:
            b"a".decode(self.encoding or "ascii", errors="replace")
        except (LookupError, ValueError, TypeError) as error:
            raise InputError(f"{quote(self.encoding)} is no encoding, as cp1251 is.") from error


class Header(NamedTuple):
    start: int  # the table's first row, from 0
    end: int  # the first row of its body
    names: list[str] | None

    def described(self, noun: str, numbers: Sequence[int]) -> str:
        """Return as in "line 2". `numbers` has each row's number in the file."""
        own = numbers[self.start : self.end]
        if len(own) == 2:
            return f"{noun}s {own[0]} and {own[1]}"
        return f"{noun} {own[0]}" if own else "none"

    def notes(self, rows: Sequence[Row], skipped: set[int]) -> list[str]:
        """Return notes that name the titles above the table, and the rows that were skipped."""
        titles = [" ".join(row).strip() for row in rows[: self.start] if any(row)]
        notes = [f"Skipped above the table: {first_few(titles)}."] if titles else []
        numbers = ", ".join(str(at + 1) for at in sorted(skipped))
        return [*notes, f"Skipped rows: {numbers}."] if skipped else notes


def find_header(rows: Sequence[Row], layout: Layout) -> Header:
    """Return where the header is, and its names. Some row must hold a value."""
    start = first_row(rows)
    if layout.header is None and not layout.skip:
        for top in range(max(start - 1, 0), min(start + 1, len(rows) - 2)):
            if _is_double_header(*rows[top : top + 3]):
                return Header(top, top + 2, _joined_names(rows[top], rows[top + 1]))
    if has_header(rows[start:]) if layout.header is None else layout.header:
        return Header(start, start + 1, list(rows[start]))
    return Header(start, start, None)


def likely_decimal_mark(body: Sequence[Row], separator: str | None) -> str | None:
    numbers = list(filter(None, (bare_number(cell) for row in body for cell in row)))
    marks = decimal_marks(numbers)
    # Semicolons go with decimal commas, so a lone 1.642 is as likely thousands.
    if separator == ";" and not marks and any("." in number for number in numbers):
        return IN_DOUBT
    return marks.pop() if len(marks) == 1 else None


def rows_to_skip(rows: Sequence[Row], layout: Layout) -> set[int]:
    """Return the rows to skip, from 0: the user's, or Qualtrics' second and third header rows."""
    is_qualtrics = len(rows) > 2 and any('"ImportId"' in cell for cell in rows[2])
    return {row - 1 for row in layout.skip or (2, 3) * is_qualtrics if row <= len(rows)}


def first_row(rows: Sequence[Row]) -> int:
    """Return the table's first row. Titles above it fill far fewer cells, or are not as wide."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled):
        return len(rows)
    widths = Counter(len(row) for row, count in zip(rows, filled, strict=True) if count)
    width = widths.most_common(1)[0][0]
    fullest = max(count for row, count in zip(rows, filled, strict=True) if len(row) == width)
    table = rows[next(at for at, row in enumerate(rows) if len(row) == width and filled[at]) :]
    for at, (row, count) in enumerate(zip(rows, filled, strict=True)):
        nearly_empty = 2 * count < fullest or (count == 1 and len(row) < width)
        # A title with a comma in it, above a header that fits.
        too_short = len(row) < width and has_header(table)
        could_be_title = nearly_empty or too_short or _names_groups(row, rows[at + 1 :], fullest)
        if count and not (could_be_title and any(map(_is_word, row))):
            return at
    return 0


def _names_groups(row: Row, below: Sequence[Row], width: int) -> bool:
    """Return whether a row with gaps or repeats stands above the real header."""
    n_missing = width - len(set(row) - {""})
    if n_missing < 1 or len(below) < 2 or not all(map(_is_word, below[0])):
        return False
    # R and pandas leave the first name out. A row of data has words that come again.
    is_new = not any(a == b for other in below[1:] for a, b in zip(below[0], other, strict=False))
    return (row.count("") > 1 or (bool(row[0]) and is_new)) and has_header(below)


def has_header(rows: Sequence[Row]) -> bool:
    """Return whether the first row holds names. A row of data must never pass for them."""
    head, body = [folded(cell) for cell in rows[0]], [row for row in rows[1:] if row != rows[0]]
    numbers = [cell for cell in head if bare_number(cell)]
    whole = [int(cell) for cell in numbers if cell.isascii() and cell.isdigit()]
    counting = len(whole) == len(numbers) >= 3 and all(b - a == 1 for a, b in pairwise(whole))
    has_new_word = False
    for at, cell in enumerate(head):
        below = {folded(row[at]) for row in body if at < len(row)} - GAPS
        if _is_word(cell) and cell not in below:
            if 2 * sum(map(_is_word, below)) < len(below):  # a word over numbers
                return True
            has_new_word = True
    if counting and not has_new_word:  # as pandas numbers columns, unless the other rows look alike
        return whole[0] == 0 and not any(all(map(str.isdigit, map(folded, row))) for row in body)
    return has_new_word and (not numbers or counting)


def _is_double_header(top: Row, second: Row, third: Row) -> bool:
    """Return whether these are questions over their parts, where no row names every column."""
    if not len(top) == len(second) == len(third) or sum(map(bool, top)) < 2:
        return False
    if any(map(bare_number, [*top, *second])):
        return False
    if any(folded(cell) in _PLACEHOLDERS[1:] for cell in second[1:]) and not second[0]:
        return True
    has_parts = any(below and not above for above, below in zip(top[1:], second[1:], strict=True))
    return has_parts and bool(top[0] and third[0]) and not second[0]


def _joined_names(top: Row, second: Row) -> list[str]:
    """Return each part's name, after its question's if another part has the same."""
    names, question, uses = [], "", Counter(second)
    for above, part in zip(top, second, strict=True):
        question = above or question
        if folded(part) in _PLACEHOLDERS:
            names.append(above)
        else:
            names.append(part if uses[part] == 1 else f"{question}: {part}")
    return names


def _is_word(cell: str) -> bool:
    key = folded(cell)
    return key not in GAPS and bare_number(key) is None and (len(key) == 1 or truth_of(key) is None)
