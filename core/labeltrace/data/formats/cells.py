"""Splits a typed, pasted or saved table into cells, whatever separates them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from labeltrace.base.errors import InputError
from labeltrace.base.numbers import read_number
from labeltrace.data.formats.words import visible

_NOT_DATA = re.compile(r"sep=.|#\s.*|```\w*|[-|: ]*--[-|: ]*", re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_DECIMAL_COMMAS_BETWEEN_SPACES = re.compile(r"\d,\d+%? +\d|\d +\d+,\d+%?$", re.MULTILINE)


def read_cells(text: str) -> list[list[str]]:
    """The rows of cells, trimmed, without empty rows and columns or titles above the table."""
    rows = split_rows(text, at_spaces=True)
    titles = len(list(takewhile(_is_title, rows)))
    rows = rows[titles:] if any(sum(map(bool, row)) > 1 for row in rows) else rows
    if not rows:
        raise InputError("The table is empty.")
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    return [[row[column] for column in used if column < len(row)] for row in rows]


def split_rows(text: str, *, at_spaces: bool) -> list[list[str]]:
    """Every row that is not empty. Without `at_spaces`, a line with no separator is one cell."""
    text = visible(text)
    if "\0" in text:
        raise InputError("This is not a text table. Save it as CSV.")
    lines = re.split(r"\r\n|\r|\n", text)
    lines = [line for line in lines if line.strip() and not _NOT_DATA.fullmatch(line.strip())]
    separator = find_separator(lines) or (None if at_spaces else "\t")
    try:
        rows = _split(lines, separator) if separator else list(map(_split_at_spaces, lines))
    except csv.Error as error:
        raise InputError(f"The table cannot be read: {error}. Is a quote left open?") from error
    return [row for row in ([" ".join(cell.split()) for cell in row] for row in rows) if any(row)]


def find_separator(lines: list[str]) -> str | None:
    """The mark that splits the most lines into equally many cells; None where few have any."""
    bare = [_QUOTED.sub("", line) for line in lines]
    spaced = _DECIMAL_COMMAS_BETWEEN_SPACES.search("\n".join(bare))
    agreeing: dict[str, int] = {}
    for separator in "\t;|,":
        counts = Counter(line.count(separator) for line in bare if separator in line)
        common = 2 * counts.total() >= len(bare)
        only_decimal = separator == "," and spaced and not re.search(r"\D,|,\D", "\n".join(bare))
        if common and separator in "".join(bare[-3:]) and not only_decimal:
            agreeing[separator] = max(counts.values())
    # Decimal commas can look as regular as semicolons, but a header has none.
    if "," in agreeing and not re.search(r"\D,|,\D", "".join(bare)):
        agreeing[","] = 0
    return max(agreeing, key=agreeing.__getitem__, default=None)


def _split(lines: list[str], separator: str) -> list[list[str]]:
    return list(
        csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True)
    )


def _split_at_spaces(line: str) -> list[str]:
    """The words before a line's numbers are one name."""
    (cells,) = _split([" ".join(line.split()).replace(" %", "%")], " ")
    words = len(list(takewhile(lambda cell: read_number(cell) is None, cells)))
    is_name = 1 < words < len(cells) and "nan" not in map(str.lower, cells[:words])
    return [" ".join(cells[:words]), *cells[words:]] if is_name else cells


def _is_title(row: list[str]) -> bool:
    filled = [cell for cell in row if cell]
    return len(filled) == 1 and read_number(filled[0]) is None


def listed(text: str) -> list[str]:
    """Names separated by commas; one that holds a comma stands in double quotes."""
    cells = next(csv.reader([" ".join(text.splitlines())[:100_000]], skipinitialspace=True), [])
    return [cell.strip() for cell in cells if cell.strip()]


def written_list(names: Sequence[str]) -> str:
    """What `listed` reads back."""
    return ", ".join(
        '"{}"'.format(name.replace('"', '""')) if re.search('[,"]', name) else name
        for name in names
    )
