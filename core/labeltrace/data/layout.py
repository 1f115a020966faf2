"""Where a table starts among its first rows, and whether it has a header."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from labeltrace.data.spelled_numbers import bare_number
from labeltrace.data.words import GAPS, folded, truth_of

Row = Sequence[str]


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
        if count and not (any(map(_is_word, row)) and (nearly_empty or too_short)):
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
