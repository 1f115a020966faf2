"""Splits a typed, pasted or saved table into cells, whatever separates them. Every reader of
tables starts here; one of a large file hands the rows after the first few to pandas."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from labeltrace.base.errors import InputError
from labeltrace.base.numbers import bare_number, read_number
from labeltrace.data.formats.layout import first_row
from labeltrace.data.formats.words import visible

HINT = r'(?i)"?sep=([\t -~])"?\n'  # excel's first line, which names the separator
MARKDOWN_RULE = r"(?m)^(?=.*--)[-|: ]+$|^```\w*$"
_LONGEST_CELL = 2**31 - 1  # the limit on a file's size is the one that counts
_QUOTED = re.compile(r'"[^"]*"')
_DECIMAL_COMMAS_BETWEEN_SPACES = re.compile(r"\d,\d+%? +\d|\d +\d+,\d+%?$", re.MULTILINE)


def table_among(rows: list[list[str]]) -> list[list[str]]:
    """Return the rows without titles above the table, and without empty columns."""
    if not rows:
        raise InputError("The table is empty.")
    start = first_row(rows[:100])
    # A short first row of numbers is a slip to be named, and must not vanish as a title.
    numeric = (at for at, row in enumerate(rows[:start]) if sum(map(_is_number, row)) > 1)
    rows = rows[next(numeric, start) :]
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    return [[row[column] for column in used if column < len(row)] for row in rows]


def split_rows(text: str, *, at_spaces: bool) -> list[list[str]]:
    """Return the rows that are not empty. With `at_spaces`, spaces may separate the cells."""
    return separated_rows(text, None, " " if at_spaces else "\t")[0]


def separated_rows(text: str, given: str | None, last_resort: str) -> tuple[list[list[str]], str]:
    """Return the rows that are not empty, and the separator."""
    text = re.sub(r"\r\n?", "\n", visible(text))
    if "\0" in text:
        raise InputError("This is not a text table: it holds NUL bytes. Save it as CSV.")
    if hint := re.match(HINT, text):
        text, given = text[hint.end() :], given or hint[1]
    lines = [f"{line}\n" for line in re.sub(MARKDOWN_RULE, "", text).split("\n")]
    separator = given or find_separator([line for line in lines if not _is_comment(line)])
    is_header = separator is not None and separator in lines[0]  # as "# of children" may be
    lines[is_header:] = ["\n" if _is_comment(line) else line for line in lines[is_header:]]
    separator = separator or last_resort
    if separator == " ":
        lines = [" ".join(line.split()).replace(" %", "%") for line in lines]
    rows = [[" ".join(cell.split()) for cell in row] for row, _ in csv_rows(lines, separator)]
    rows = [row for row in rows if any(row)]
    return list(map(_with_name_joined, rows)) if separator == " " else rows, separator


def csv_rows(lines: Iterable[str], separator: str) -> Iterator[tuple[list[str], int]]:
    """Yield each row, with the line on which it ends."""
    stripped = (line.strip() + "\n" for line in lines) if separator == " " else lines
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    reader = csv.reader(stripped, delimiter=separator, skipinitialspace=True)
    try:
        yield from ((row, reader.line_num) for row in reader)
    except csv.Error as error:
        raise InputError(f"Line {reader.line_num} cannot be read: {error}.") from error


def find_separator(lines: list[str]) -> str | None:
    """Return the mark that splits the most lines into equally many cells, if there is one."""
    bare = [_QUOTED.sub("", line.rstrip("\n")) for line in lines if line.strip()]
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


def _with_name_joined(cells: list[str]) -> list[str]:
    """Join the words before a line's numbers into one cell."""
    words = len(list(takewhile(lambda cell: not _is_number(cell), cells)))
    is_name = 1 < words < len(cells) and "nan" not in map(str.lower, cells[:words])
    return [" ".join(cells[:words]), *cells[words:]] if is_name else cells


def _is_number(cell: str) -> bool:
    return bare_number(cell) is not None or read_number(cell) is not None


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("# ")


def listed(text: str) -> list[str]:
    """Split names at commas. One that holds a comma stands in double quotes."""
    cells = next(csv.reader([" ".join(text.splitlines())[:100_000]], skipinitialspace=True), [])
    return [cell.strip() for cell in cells if cell.strip()]


def written_list(names: Sequence[str]) -> str:
    """Join names so that `listed` reads them back."""
    escaped = (name.replace('"', '""') for name in names)
    return ", ".join(f'"{name}"' if re.search('[,"]', name) else name for name in escaped)
