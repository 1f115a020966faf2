"""CSV and its kin. The first lines settle the layout, and pandas then reads the rest."""

import codecs
import csv
import io
import json
import re
import warnings
from collections.abc import Iterator
from typing import Any

import pandas as pd

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import decode_text
from labeltrace.data import limits
from labeltrace.data.cells import find_separator
from labeltrace.data.frames import table_of
from labeltrace.data.layout import first_row, has_header
from labeltrace.data.spelled_numbers import bare_number, decimal_marks
from labeltrace.data.table import DataTable
from labeltrace.data.words import folded

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "spaces"}
_HEAD_LINES, _HEAD_CELLS, _HEAD_BYTES = 200, 4_000, 4_000_000
_COMMON_GAPS = ["", "?", "NA", "N/A", "NaN", "nan", "null", "NULL", "#N/A"]
_RULE = re.compile(rb"(?m)^[-|: ]*--[-|: ]*$|^```\w*$")


def as_utf8(content: bytes) -> tuple[bytes, str]:
    """With line feeds alone, and the name of the encoding that it had."""
    encoding = json.detect_encoding(content)
    if encoding.startswith("utf-8") and _is_utf8(content):
        content, name = content.removeprefix(codecs.BOM_UTF8), "UTF-8"
    else:
        name = "Windows-1252" if encoding.startswith("utf-8") else encoding.upper()[:6]
        content = decode_text(content).lstrip("\ufeff").encode(errors="replace")
    if b"\0" in content:
        raise InputError("This is not a text table: it holds NUL bytes. Save it as CSV.")
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return content.removesuffix(b"\x1a"), name


def read_delimited(
    name: str,
    content: bytes,
    encoding: str,
    separator: str | None,
    decimal: str | None,
    header: bool | None,
) -> DataTable:
    """`content` is from `as_utf8`. An option that is None is worked out."""
    if hint := re.match(rb'"?sep=([\t -~])"?\n', content, re.IGNORECASE):
        separator, content = separator or hint[1].decode(), content[hint.end() :]
    lines = _head_lines(content)
    if (
        lines[:1]
        and lines[0].lstrip()[:1] in ("{", "<", "[")
        and not re.match(r".*[,;\t]\w", lines[0])
    ):
        raise InputError(f"{name} looks like JSON, XML or a web page. Save the table as CSV.")
    if any(_RULE.fullmatch(line.rstrip("\n").encode()) for line in lines[:5]):  # Markdown
        content = _RULE.sub(b"", content)
        lines = _head_lines(content)
    separator = (
        separator
        or find_separator([line for line in lines if line.strip()])
        or _spaces_or_none(lines)
    )
    rows, ends = _head_rows(lines, separator)
    start = first_row(rows)
    if start == len(rows):
        raise InputError(f"{name} is empty.")
    named = has_header(rows[start:]) if header is None else header
    body = [row for row in rows[start + named :] if any(row)]
    width = len(body[0]) if body and not any(rows[start][len(body[0]) :]) else len(rows[start])
    limits.check_size(content.count(b"\n"), width)
    names = _header(rows[start], body, width) if named else None
    words = (folded(cell) for row in body for cell in row)
    marks = decimal_marks(filter(None, map(bare_number, words)))
    mark = decimal or (marks.pop() if len(marks) == 1 else None)
    # pandas would take the first line, even one of separators alone, for the table's width.
    first = next((at for at in range(start + named, len(rows)) if any(rows[at])), len(rows))
    skipped = ends[first - 1] if first else 0
    offset = sum(len(line.encode()) for line in lines[:skipped])
    frame = _parse(content, offset, skipped, separator, mark, width)
    understood = {
        "Format": f"text, {encoding}",
        "Separator": SEPARATORS.get(separator, separator),
        "Decimal mark": "comma" if mark == "," else "point",
        "Header": f"line {ends[start]}" if named else "none",
    }
    if titles := [row for row in rows[:start] if any(row)]:
        understood["Skipped above the table"] = ", ".join(
            quote(" ".join(row).strip()) for row in titles[:3]
        )
    return table_of(name, frame, names, mark, understood)


def _is_utf8(content: bytes) -> bool:
    try:
        return content.isascii() or bool(content.decode())
    except UnicodeDecodeError:
        return False


def _head_lines(content: bytes) -> list[str]:
    lines: list[str] = []
    stream, size = io.BytesIO(content), 0
    while len(lines) < _HEAD_LINES and (size < 8 * _HEAD_CELLS or len(lines) < 20):
        if not (line := stream.readline(_HEAD_BYTES)):
            break
        if len(line) == _HEAD_BYTES:
            raise InputError(f"Line {len(lines) + 1} is longer than {_HEAD_BYTES:,} characters.")
        lines.append(line.decode())
        size += len(line)
    return lines


def _spaces_or_none(lines: list[str]) -> str:
    """Spaces separate only where every line has as many. Else there is one column."""
    counts = {len(line.split()) for line in lines[1:] if line.strip()}
    return " " if len(counts) == 1 and counts.pop() > 1 else "\t"


def _reader(lines: Any, separator: str) -> Any:
    stripped = (line.strip() + "\n" for line in lines) if separator == " " else lines
    return csv.reader(stripped, delimiter=separator, skipinitialspace=True)


def _head_rows(lines: list[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """The rows, and the line on which each ends."""
    rows, ends, reader = [], [], _reader(lines, separator)
    for row in _checked(reader):
        rows.append([cell.strip() for cell in row])
        ends.append(reader.line_num)
    return rows, ends


def _checked(reader: Any) -> Iterator[list[str]]:
    try:
        yield from reader
    except csv.Error as error:
        raise InputError(
            f"Line {reader.line_num} cannot be read: {error}. Is a quote left open?"
        ) from error


def _header(names: list[str], body: list[list[str]], width: int) -> list[str]:
    """R writes no name over its row names. A separator at each line's end adds an empty column."""
    if len(names) >= width or not any(
        row[len(names) :] != [""] * (len(row) - len(names)) for row in body
    ):
        return names[:width]
    firsts = [row[0] for row in body]
    if (
        len(names) + 1 == width
        and len(set(firsts)) == len(firsts) > 2
        and {len(row) for row in body} == {width}
    ):
        return (
            ["id", *names]
            if firsts[0] == "1" or not bare_number(folded(firsts[0]))
            else _refuse(names, width)
        )
    return _refuse(names, width)


def _refuse(names: list[str], width: int) -> list[str]:
    raise InputError(
        f"The header has {len(names)} cells, but the row under it has {width}. Put text that holds "
        "the separator, and numbers with a decimal comma, in double quotes."
    )


def _parse(
    content: bytes, offset: int, line: int, separator: str, mark: str | None, width: int
) -> Any:
    """`offset` and `line` say where the data starts."""
    stream = io.BytesIO(content)
    stream.seek(offset)
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                stream,
                sep=r"\s+" if separator == " " else separator,
                decimal="," if mark == "," != separator else ".",
                names=range(width),
                index_col=False,
                skipinitialspace=True,
                keep_default_na=False,
                na_values=_COMMON_GAPS,
                dtype=str if mark == "," == separator else None,
            )
    except (pd.errors.ParserError, OverflowError) as error:
        _check_widths(content[offset:], line, separator, width)
        raise InputError("The table cannot be read to its end. Is a quote left open?") from error
    if frame[width - 1].isna().any():  # pandas pads a short line without a word
        _check_widths(content[offset:], line, separator, width)
    return frame


def _check_widths(content: bytes, first_line: int, separator: str, width: int) -> None:
    reader = _reader(
        io.TextIOWrapper(io.BytesIO(content), encoding="utf-8", newline="\n"), separator
    )
    for row in _checked(reader):
        if len(row) != width and any(map(str.strip, row)):
            raise InputError(
                f"Line {first_line + reader.line_num} has {len(row)} "
                f"cells, but the table has {width} "
                f"columns. It starts with {quote(separator.join(row))}."
            )
