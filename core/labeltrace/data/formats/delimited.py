"""CSV and its kin. The first lines settle the layout, and pandas then reads the rest."""

import io
import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from labeltrace.base.encodings import ENCODINGS
from labeltrace.base.errors import InputError
from labeltrace.base.numbers import bare_number
from labeltrace.data import limits
from labeltrace.data.formats.cells import HINT, MARKDOWN_RULE, csv_rows, find_separator
from labeltrace.data.formats.csv_body import escape_stray_quotes, parse_body
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.frames import table_of, verbatim_places
from labeltrace.data.formats.layout import (
    Layout,
    find_header,
    likely_decimal_mark,
    rows_to_skip,
    skipped_notes,
)

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "spaces"}
_HEAD_LINES, _ENOUGH_BYTES, _HEAD_BYTES = 200, 8_000, 4_000_000
_PIECE = 1 << 16


class _Text(NamedTuple):
    content: bytes
    head: list[str]
    """Its first lines."""
    path: str
    """A file with the same lines, which pandas reads faster; empty if there is none."""

    @classmethod
    def of(cls, content: bytes, path: str = "") -> "_Text":
        return cls(content, _head_lines(content), path)


def read_delimited(
    name: str, content: bytes, encoding: str, layout: Layout, path: str
) -> DataTable:
    """`content` is from `as_utf8`."""
    text, hinted = _without_hint(content, path if encoding == "utf-8" else "")
    _refuse_markup(name, text.head)
    text = _without_markdown_rules(text)
    separator = (
        layout.separator or hinted or find_separator(text.head) or _spaces_or_none(text.head)
    )
    if escaped := escape_stray_quotes(text.content, separator, layout.multiline):
        text = _Text.of(escaped)
    text, passed_over = _without_skipped_rows(text, separator, layout)
    rows, ends = _head_rows(text.head, separator)
    if separator == " " and rows and rows[0][:1] == ["#"]:  # as NumPy writes a header
        rows[0] = rows[0][1:]
    if not any(map(any, rows)):
        raise InputError(f"{name} is empty.")
    limits.check_size(0, max(map(len, rows)))

    header = find_header(rows, layout)
    body = [row for row in rows[header.end :] if any(row)]
    width = _width(header.names or rows[header.start], body)
    limits.check_size(_count_lines(text.content), width)
    names = None if header.names is None else _header(header.names, body, width)
    mark = layout.decimal or likely_decimal_mark(body, separator)
    verbatim = verbatim_places(names, body, width, mark, layout.columns)
    first = body[0] if body else []
    worded = {at for at, cell in enumerate(first) if cell[:1].isalpha()}

    skipped = _lines_above_body(rows, ends, header.end)
    offset = sum(len(line.encode()) for line in text.head[:skipped])
    frame = parse_body(
        text.content, offset, skipped, separator, mark, width, text.path, verbatim, worded
    )
    understood = {
        "Format": f"text, {ENCODINGS.get(encoding, encoding)}",
        "Separator": SEPARATORS.get(separator, separator),
        "Decimal mark": "comma" if mark == "," else "point",
        "Header": header.described("line", ends),
    }
    table = table_of(name, frame, names, mark, verbatim, layout.footer)
    notes = (*skipped_notes(rows, header, passed_over), *table.notes)
    return replace(table, understood=understood, notes=notes)


def _without_hint(content: bytes, path: str) -> tuple[_Text, str | None]:
    """Excel's first line `sep=;`, and the separator that it names."""
    if hint := re.match(HINT.encode(), content):
        return _Text.of(content[hint.end() :]), hint[1].decode()
    return _Text.of(content, path), None


def _refuse_markup(name: str, lines: list[str]) -> None:
    first = lines[0] if lines else ""
    if first.lstrip().startswith(("{", "<", "[")) and not re.match(r".*[,;\t]\w", first):
        raise InputError(f"{name} looks like JSON, XML or a web page. Save the table as CSV.")


def _without_markdown_rules(text: _Text) -> _Text:
    if any(re.match(MARKDOWN_RULE, line) for line in text.head[:5]):
        return _Text.of(re.sub(MARKDOWN_RULE.encode(), b"", text.content))
    return text


def _without_skipped_rows(text: _Text, separator: str, layout: Layout) -> tuple[_Text, set[int]]:
    """They are blanked, so that lines keep their numbers."""
    rows, ends = _head_rows(text.head, separator)
    passed_over = rows_to_skip(rows, layout) & set(range(len(rows)))
    if not passed_over:
        return text, passed_over
    head = list(text.head)
    for at in passed_over:
        for line in range(ends[at - 1] if at else 0, ends[at]):
            head[line] = "\n"
    rest = text.content[len("".join(text.head).encode()) :]
    return _Text("".join(head).encode() + rest, head, ""), passed_over


def _width(top_row: list[str], body: list[list[str]]) -> int:
    """The body's, unless the top row has cells beyond it."""
    return len(body[0]) if body and not any(top_row[len(body[0]) :]) else len(top_row)


def _lines_above_body(rows: list[list[str]], ends: list[int], body_start: int) -> int:
    """pandas would take the first line, even one of separators alone, for the table's width."""
    first = next((at for at in range(body_start, len(rows)) if any(rows[at])), len(rows))
    return ends[first - 1] if first else 0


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
    if not any(any(row[len(names) : width]) for row in body):
        return names[:width]
    firsts = [row[0] for row in body]
    lacks_one = {len(row) for row in body} == {width} == {len(names) + 1}
    are_row_names = firsts[0] == "1" or not bare_number(firsts[0])
    if lacks_one and are_row_names and len(set(firsts)) == len(firsts) > 2:
        return ["id", *names]
    raise InputError(
        f"The header has {len(names)} cells, but the row under it has {width}. Put text that holds "
        "the separator, and numbers with a decimal comma, in double quotes."
    )
