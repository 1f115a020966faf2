"""Excel workbooks."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import first_few
from labeltrace.data import limits
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.layout import Layout, find_header, rows_to_skip

Rows = list[list[str]]
_HEAD_ROWS = 100


@contextmanager
def _opened(content: bytes) -> Iterator[dict[str, Any]]:
    """Yield a workbook's sheets by their titles."""
    import openpyxl  # with defusedxml installed, it expands no entities

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            yield {sheet.title: sheet for sheet in book.worksheets}
    except InputError:
        raise
    except Exception as error:  # a damaged workbook raises anything from KeyError to ParseError
        raise InputError(f"The workbook cannot be read: {quote(str(error))}.") from error


def first_cells(content: bytes) -> dict[str, list[str]]:
    """Return the filled cells at the top of each visible sheet, by the sheet's title."""
    with _opened(content) as sheets:
        return _first_cells(sheets)


def workbook_rows(content: bytes, sheet: str | None = None) -> tuple[Rows, dict[str, str]]:
    """Return the cells of the named sheet, or of the fullest, as text, and what was read."""
    with _opened(content) as sheets:
        if sheet is None:
            cells = _first_cells(sheets)
            sheet = max(cells, key=lambda title: len(cells[title]))  # not a cover sheet
        elif sheet not in sheets:
            raise InputError(f"The workbook has no sheet {quote(sheet)}: {first_few([*sheets])}.")
        rows, others = _rows(sheets[sheet]), ", ".join(title for title in sheets if title != sheet)
    understood = {"Format": "Excel workbook", "Sheet": sheet}
    return rows, understood | ({"Other sheets": others} if others else {})


def read_workbook(name: str, content: bytes, layout: Layout) -> DataTable:
    import pandas as pd

    from labeltrace.data.formats.frames import table_of, verbatim_places

    rows, understood = workbook_rows(content, layout.sheet)
    skipped = rows_to_skip(rows, layout)
    for at in skipped:
        rows[at] = [""] * len(rows[at])
    if not any(map(any, rows[:_HEAD_ROWS])):
        raise InputError(f"The sheet {quote(understood['Sheet'])} is empty.")
    header, width = find_header(rows[: 2 * _HEAD_ROWS], layout), len(rows[0])
    body = rows[header.end :]
    frame = pd.DataFrame(body, columns=range(width), dtype=object)
    understood["Header"] = header.described("row", range(1, len(rows) + 1))
    verbatim = verbatim_places(header.names, body[:_HEAD_ROWS], width, None, layout.columns)
    frame = frame.mask(frame == "")
    table = table_of(name, frame, header.names, layout.decimal, verbatim, layout.footer)
    notes = (*header.notes(rows, skipped), *table.notes)
    return replace(table, understood=understood, notes=notes)


def _first_cells(sheets: dict[str, Any]) -> dict[str, list[str]]:
    def filled(sheet: Any) -> list[str]:
        rows = sheet.iter_rows(max_row=_HEAD_ROWS, max_col=50, values_only=True)
        return [str(cell) for row in rows for cell in row if cell is not None]

    return {title: filled(each) for title, each in sheets.items() if each.sheet_state == "visible"}


def _rows(sheet: Any) -> list[list[str]]:
    sheet.reset_dimensions()  # the stated size is often wrong
    rows, width = list[list[str]](), 0
    for cells in sheet.iter_rows():
        row = list(map(_shown, cells))
        while row and not row[-1]:
            row.pop()
        width = max(width, len(row))
        if row or len(rows) < _HEAD_ROWS:
            rows.append(row)
        limits.check_table(len(rows), width, limits.WORKBOOK_CELLS)
    return [row + [""] * (width - len(row)) for row in rows]


def _shown(cell: Any) -> str:
    """Return a cell as text, with what its format adds: the zeros of an id, or a per cent sign."""
    if type(cell.value) in (int, float) and (form := cell.number_format or "General"):
        if form.endswith("%"):
            return f"{100 * cell.value:.15g}%"
        if isinstance(cell.value, int) and not form.strip("0"):
            return str(cell.value).zfill(len(form))
        if re.fullmatch(r"-?\d+\.\d{3}", repr(cell.value)):
            return f"{cell.value!r}0"  # so that 1.234 cannot pass for thousands
    return "" if cell.value is None else str(cell.value).strip()
