"""CSV and its kin. The first lines settle the layout, and pandas then reads the rest."""

import codecs
import io
import json
import re

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import decode_text
from labeltrace.data import limits
from labeltrace.data.formats.cells import find_separator
from labeltrace.data.formats.csv_body import csv_rows, parse_body
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.frames import table_of
from labeltrace.data.formats.layout import Layout, first_row, has_header, rows_to_skip
from labeltrace.data.formats.spelled_numbers import IN_DOUBT, bare_number, decimal_marks
from labeltrace.data.formats.words import folded

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "spaces"}
_HEAD_LINES, _ENOUGH_BYTES, _HEAD_BYTES = 200, 8_000, 4_000_000
_PIECE = 1 << 16
_RULE = re.compile(rb"(?m)^[-|: ]*--[-|: ]*$|^```\w*$")


def as_utf8(content: bytes, given: str | None) -> tuple[bytes, str]:
    """With line feeds alone, and the name of the encoding that it had."""
    encoding = json.detect_encoding(content)
    if given:
        content, name = (
            content.decode(given, errors="replace").lstrip("\ufeff").encode(errors="replace"),
            given.lower(),
        )
    elif encoding.startswith("utf-8") and _is_utf8(content):
        content, name = content.removeprefix(codecs.BOM_UTF8), "UTF-8"
    else:
        guess = (
            "Windows-1252 (a guess: if letters look wrong, name the encoding or save as CSV UTF-8)"
        )
        name = guess if encoding.startswith("utf-8") else encoding.upper()[:6]
        content = decode_text(content).lstrip("\ufeff").encode(errors="replace")
    if b"\0" in content:
        raise InputError("This is not a text table: it holds NUL bytes. Save it as CSV.")
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return content.removesuffix(b"\x1a"), name


def read_delimited(
    name: str, content: bytes, encoding: str, layout: Layout, path: str
) -> DataTable:
    """`content` is from `as_utf8`."""
    separator, decimal, header = layout.separator, layout.decimal, layout.header
    if hint := re.match(rb'"?sep=([\t -~])"?\n', content, re.IGNORECASE):
        separator, content = separator or hint[1].decode(), content[hint.end() :]
        path = ""
    lines = _head_lines(content)
    if (
        lines[:1]
        and lines[0].lstrip()[:1] in ("{", "<", "[")
        and not re.match(r".*[,;\t]\w", lines[0])
    ):
        raise InputError(f"{name} looks like JSON, XML or a web page. Save the table as CSV.")
    if any(_RULE.fullmatch(line.rstrip("\n").encode()) for line in lines[:5]):  # Markdown
        content, path = _RULE.sub(b"", content), ""
        lines = _head_lines(content)
    separator = (
        separator
        or find_separator([line for line in lines if line.strip()])
        or _spaces_or_none(lines)
    )
    rows, ends = _head_rows(lines, separator)
    passed_over = rows_to_skip(rows, layout) & set(range(len(rows)))
    if passed_over:  # blanked, so that lines keep their numbers
        for at in passed_over:
            first_line = ends[at - 1] if at else 0
            lines[first_line : ends[at]], old = ["\n"] * (ends[at] - first_line), lines[:]
            content = "".join(lines).encode() + content[len("".join(old).encode()) :]
        (rows, ends), path = _head_rows(lines, separator), ""
    if separator == " " and rows and rows[0][:1] == ["#"]:  # as NumPy writes a header
        rows[0] = rows[0][1:]
    start = first_row(rows)
    if start == len(rows):
        raise InputError(f"{name} is empty.")
    named = has_header(rows[start:]) if header is None else header
    body = [row for row in rows[start + named :] if any(row)]
    width = len(body[0]) if body and not any(rows[start][len(body[0]) :]) else len(rows[start])
    limits.check_size(_count_lines(content), width)
    names = _header(rows[start], body, width) if named else None
    numbers = list(filter(None, (bare_number(folded(cell)) for row in body for cell in row)))
    marks = decimal_marks(numbers)
    # Semicolons go with decimal commas, so a lone 1.642 is as likely thousands.
    in_doubt = separator == ";" and not marks and any("." in number for number in numbers)
    mark = decimal or (IN_DOUBT if in_doubt else marks.pop() if len(marks) == 1 else None)
    # pandas would take the first line, even one of separators alone, for the table's width.
    first = next((at for at in range(start + named, len(rows)) if any(rows[at])), len(rows))
    skipped = ends[first - 1] if first else 0
    offset = sum(len(line.encode()) for line in lines[:skipped])
    frame = parse_body(
        content, offset, skipped, separator, mark, width, path if encoding == "UTF-8" else ""
    )
    understood = {
        "Format": f"text, {encoding}",
        "Separator": SEPARATORS.get(separator, separator),
        "Decimal mark": "comma" if mark == "," else "point",
        "Header": f"line {ends[start]}" if named else "none",
    }
    if passed_over:
        understood["Skipped rows"] = ", ".join(str(at + 1) for at in sorted(passed_over))
    if titles := [row for row in rows[:start] if any(row)]:
        understood["Skipped above the table"] = ", ".join(
            quote(" ".join(row).strip()) for row in titles[:3]
        )
    return table_of(name, frame, names, mark, understood)


def _is_utf8(content: bytes) -> bool:
    """In pieces, which spares a copy of the whole."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for at in range(0, len(content), _PIECE):
            decoder.decode(content[at : at + _PIECE], final=at + _PIECE >= len(content))
    except UnicodeDecodeError:
        return False
    return True


def _count_lines(content: bytes) -> int:
    """Several times faster than `bytes.count`."""
    view = np.frombuffer(content, np.uint8)
    return sum(
        int(np.count_nonzero(view[at : at + _PIECE] == 10)) for at in range(0, len(view), _PIECE)
    )


def _head_lines(content: bytes) -> list[str]:
    lines: list[str] = []
    stream, size = io.BytesIO(content), 0
    while len(lines) < _HEAD_LINES and (size < _ENOUGH_BYTES or len(lines) < 20):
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


def _head_rows(lines: list[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """The rows, and the line on which each ends."""
    found = list(csv_rows(lines, separator))
    return [[cell.strip() for cell in row] for row, _ in found], [line for _, line in found]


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
