"""A table of plain text, as HTML or as terminal columns."""

import unicodedata
from collections.abc import Collection, Sequence
from html import escape
from itertools import zip_longest
from typing import NamedTuple

_CONTROL_CHARACTERS = dict.fromkeys([*range(32), *range(127, 160)], " ")
"""In a cell they would break its row, or give a terminal commands."""
_SPELLED_OUT = {
    **{"ε": "epsilon", "β": "beta", "ĥ": "h", "∞": "inf", "×": "x", "·": "*"},
    **{"−": "-", "–": "-", "≤": "<=", "≥": ">=", "→": "->", "✓": "ok", "✗": "x"},
}


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    asides: Collection[int] = ()
    """Columns that are set apart from the rest."""


def to_html(table: Table) -> str:
    def cells(row: Sequence[str], tag: str, attributes: str = "") -> str:
        aside = f'{attributes} class="aside"'
        return "".join(
            f"<{tag}{aside if at in table.asides else attributes}>{escape(text)}</{tag}>"
            for at, text in enumerate(row)
        )

    head = cells(table.header, "th", ' scope="col"')
    body = "".join(f"<tr>{cells(row, 'td')}</tr>" for row in table.rows)
    note = f'<p class="table-note">{escape(table.note)}</p>' if table.note else ""
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{note}"


def printable_page(title: str, tables: Sequence[Table]) -> str:
    style = (
        "body{font:11pt sans-serif;margin:1.5em}table{border-collapse:collapse;margin-top:1.2em}"
        "th,td{border:1px solid #888;padding:.2em .6em;text-align:left;overflow-wrap:anywhere}"
        "tr{break-inside:avoid}"
    )
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        f"<style>{style}</style><h1>{escape(title)}</h1>{''.join(map(to_html, tables))}</html>"
    )


def to_text(table: Table) -> str:
    """Return the table in columns, for a terminal."""
    rows = [table.header, *table.rows]
    rows = [[cell.translate(_CONTROL_CHARACTERS) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join(filter(None, ["\n".join(lines), table.note]))


def in_encoding(table: Table, encoding: str) -> Table:
    """Return the table with stand-ins for what the encoding lacks, as Windows-1252 lacks ε."""

    def written(char: str) -> str:
        if char.encode(encoding, "ignore"):
            return char
        plain = _SPELLED_OUT.get(char) or unicodedata.normalize("NFKC", char)  # ₁ becomes 1
        return plain.encode(encoding, "backslashreplace").decode(encoding)

    def cells(row: Sequence[str]) -> list[str]:
        return ["".join(map(written, cell)) for cell in row]

    (note,) = cells([table.note])
    return table._replace(header=cells(table.header), rows=[*map(cells, table.rows)], note=note)


def for_terminal(text: str) -> str:
    """Return the text without control characters, so that no label sends an escape sequence."""
    unsafe = (char for char in set(text) if not char.isprintable() and char != "\n")
    return text.translate(dict.fromkeys(map(ord, unsafe), " "))
