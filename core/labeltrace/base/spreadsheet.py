"""CSV for spreadsheets, in which users' text must not become a formula."""

import csv
import io
from collections.abc import Iterable

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Return the rows as CSV, with the byte-order mark that Excel needs to read accents."""
    text = io.StringIO()
    # Text is always quoted: where the separator is ";", a cell could otherwise start inside it.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_without_formula(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _without_formula(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    text = "".join(char if char.isprintable() else " " for char in cell)
    return f"'{text}" if text != "-" and text.lstrip().startswith(_FORMULA_STARTS) else text
