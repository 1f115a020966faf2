"""CSV and its kin. The first lines settle the layout, and pandas then reads the rest."""

import io
import re
from dataclasses import replace
from typing import NamedTuple

from labeltrace.base.errors import InputError
from labeltrace.base.numbers import bare_number
from labeltrace.data import limits
from labeltrace.data.formats.cells import HINT, MARKDOWN_RULE, csv_rows, find_separator
from labeltrace.data.formats.csv_body import escape_stray_quotes, parse_body
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.frames import table_of, verbatim_places
from labeltrace.data.formats.layout import Layout, find_header, likely_decimal_mark, rows_to_skip

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "spaces"}
_HEAD_LINES, _ENOUGH_BYTES, _HEAD_BYTES = 200, 8_000, 4_000_000


class _Text(NamedTuple):
    content: bytes
    head: list[str]  # its first lines
    path: str  # a file with the same lines, which pandas reads faster; empty if there is none

    @classmethod
    def of(cls, content: bytes, path: str = "") -> "_Text":
        return cls(content, _head_lines(content), path)


def read_delimited(name: str, content: bytes, layout: Layout, path: str) -> DataTable:
    """Return the table in UTF-8 text. `path` names a file with the same lines, if there is one."""
    hint = re.match(HINT.encode(), content)
    text = _Text.of(content[hint.end() :]) if hint else _Text.of(content, path)
    first = "".join(text.head[:1])
    if first.lstrip().startswith(("{", "<", "[")) and not re.match(r".*[,;\t]\w", first):
        raise InputError(f"{name} looks like JSON, XML or a web page. Save the table as CSV.")
    if any(re.match(MARKDOWN_RULE, line) for line in text.head[:5]):
        text = _Text.of(re.sub(MARKDOWN_RULE.encode(), b"", text.content))
    separator = layout.separator or (hint[1].decode() if hint else find_separator(text.head))
    if separator is None:  # spaces separate only where every line has as many
        counts = {len(line.split()) for line in text.head[1:] if line.strip()}
        separator = " " if len(counts) == 1 and counts.pop() > 1 else "\t"
    for row, _ in csv_rows(text.head, separator):
        limits.check_table(0, len(row))
    if escaped := escape_stray_quotes(text.content, separator, layout.multiline):
        text = _Text.of(escaped)
    text, passed_over = _without_skipped_rows(text, separator, layout)
    rows, ends = _head_rows(text.head, separator)
    if separator == " " and rows and rows[0][:1] == ["#"]:  # as NumPy writes a header
        rows[0] = rows[0][1:]
    if not any(map(any, rows)):
        raise InputError(f"{name} is empty.")

    header = find_header(rows, layout)
    body = [row for row in rows[header.end :] if any(row)]
    top = header.names or rows[header.start]
    width = len(body[0]) if body and not any(top[len(body[0]) :]) else len(top)
    limits.check_table(text.content.count(b"\n"), width)
    names = None if header.names is None else _header(header.names, body, width)
    mark = layout.decimal or likely_decimal_mark(body, separator)
    verbatim = verbatim_places(names, body, width, mark, layout.columns)
    worded = {at for at, cell in enumerate(body[0] if body else []) if cell[:1].isalpha()}
    # pandas would take the first line, even one of separators alone, for the table's width.
    start = next((at for at in range(header.end, len(rows)) if any(rows[at])), len(rows))
    skipped = ends[start - 1] if start else 0
    offset = sum(len(line.encode()) for line in text.head[:skipped])
    frame = parse_body(
        text.content, offset, skipped, separator, mark, width, text.path, verbatim, worded
    )
    understood = {
        "Separator": SEPARATORS.get(separator, separator),
        "Decimal mark": "comma" if mark == "," else "point",
        "Header": header.described("line", ends),
    }
    table = table_of(name, frame, names, mark, verbatim, layout.footer)
    notes = (*header.notes(rows, passed_over), *table.notes)
    return replace(table, understood=understood, notes=notes)


def _without_skipped_rows(text: _Text, separator: str, layout: Layout) -> tuple[_Text, set[int]]:
    """Return the text with the skipped rows blank, so that lines keep their numbers, and which."""
    rows, ends = _head_rows(text.head, separator)
    passed_over = rows_to_skip(rows, layout)
    if not passed_over:
        return text, passed_over
    head = list(text.head)
    for at in passed_over:
        for line in range(ends[at - 1] if at else 0, ends[at]):
            head[line] = "\n"
    rest = text.content[len("".join(text.head).encode()) :]
    return _Text("".join(head).encode() + rest, head, ""), passed_over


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


def _head_rows(lines: list[str], separator: str) -> tuple[list[list[str]], list[int]]:
    """Return the rows, and the line on which each ends."""
    found = list(csv_rows(lines, separator))
    return [[cell.strip() for cell in row] for row, _ in found], [line for _, line in found]


def _header(names: list[str], body: list[list[str]], width: int) -> list[str]:
    """Return a name for each column. R writes none over its row names."""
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
