"""How a table lies in its file: where it starts, and whether it has a header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from labeltrace.base.errors import InputError, quote
from labeltrace.data.formats.spelled_numbers import bare_number
from labeltrace.data.formats.words import GAPS, folded, truth_of

Row = Sequence[str]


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

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError(f'The decimal mark is "." or ",", not {quote(self.decimal)}.')
        if self.separator is not None and not re.fullmatch(
            r"[\t !#-/:-@\[-`{-~]", str(self.separator)
        ):
            raise InputError(
                f"The separator must be one mark, such as ; and not {quote(self.separator)}."
            )
        if not all(isinstance(row, int) and 1 <= row <= 20 for row in self.skip):
            raise InputError(f"The rows to skip are numbers from 1 to 20, not {quote(self.skip)}.")
        try:
            b"a".decode(self.encoding or "ascii", errors="replace")
        except (LookupError, ValueError, TypeError) as error:
            raise InputError(f"{quote(self.encoding)} is no encoding, as cp1251 is.") from error


def rows_to_skip(rows: Sequence[Row], layout: Layout) -> set[int]:
    """From 0. Under the names, Qualtrics writes the questions and then their import ids."""
    is_qualtrics = len(rows) > 2 and any('"ImportId"' in cell for cell in rows[2])
    return {row - 1 for row in layout.skip} or ({1, 2} if is_qualtrics else set())


def first_row(rows: Sequence[Row]) -> int:
    """Titles above a table fill far fewer cells than it has, or are not as wide."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled):
        return len(rows)
    width = Counter(len(row) for row, count in zip(rows, filled, strict=True) if count).most_common(
        1
    )[0][0]
    fullest = max(count for row, count in zip(rows, filled, strict=True) if len(row) == width)
    table = rows[next(at for at, row in enumerate(rows) if len(row) == width and filled[at]) :]
    for at, (row, count) in enumerate(zip(rows, filled, strict=True)):
        nearly_empty = 2 * count < fullest or (count == 1 and len(row) < width)
        # A title with a comma in it, above a header that fits.
        too_short = len(row) < width and has_header(table)
        # Headings of groups of columns, with gaps, above a full header.
        below = rows[at + 1 : at + 2]
        above_header = (
            count < fullest - 1
            and any(all(map(_is_word, each)) for each in below)
            and has_header(rows[at + 1 :])
        )
        if count and not (any(map(_is_word, row)) and (nearly_empty or too_short or above_header)):
            return at
    return 0


def has_header(rows: Sequence[Row]) -> bool:
    """A first row of data must not pass for a header, since it would vanish unseen."""
    head, body = [folded(cell) for cell in rows[0]], [row for row in rows[1:] if row != rows[0]]
    numbers = [cell for cell in head if bare_number(cell)]
    whole = [int(cell) for cell in numbers if cell.isascii() and cell.isdigit()]
    counting = len(whole) == len(numbers) >= 3 and all(b - a == 1 for a, b in pairwise(whole))
    novel = over_numbers = False
    for at, cell in enumerate(head):
        below = {folded(row[at]) for row in body if at < len(row)} - GAPS
        if _is_word(cell) and cell not in below:
            novel = True
            over_numbers |= bool(below) and 2 * sum(map(_is_word, below)) < len(below)
    if counting and not novel:  # as pandas writes unnamed columns, unless the others look alike
        return whole[0] == 0 and not any(
            all(folded(cell).isdigit() for cell in row) for row in body
        )
    return over_numbers or (novel and (not numbers or counting))


def _is_word(cell: str) -> bool:
    key = folded(cell)
    return key not in GAPS and bare_number(key) is None and (len(key) == 1 or truth_of(key) is None)
