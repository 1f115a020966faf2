"""Excel workbooks."""

import io
import warnings
from typing import Any

from labeltrace.base.errors import InputError, quote
from labeltrace.data import limits
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.layout import Layout, find_header, rows_to_skip

_HEAD_ROWS = 100


def workbook_rows(
    content: bytes, sheet: str | None = None
) -> tuple[list[list[str]], dict[str, str]]:
    """The cells of the named sheet or the fullest-looking one, as text, and what was read."""
    import openpyxl  # with defusedxml installed, it expands no entities

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            chosen = _choose({each.title: each for each in book.worksheets}, sheet)
            rows = _rows(chosen)
    except InputError:
        raise
    except Exception as error:  # a damaged workbook raises anything from KeyError to ParseError
        raise InputError(f"The workbook cannot be read: {quote(str(error))}.") from error
    others = [title for title in book.sheetnames if title != chosen.title]
    understood = {"Format": "Excel workbook", "Sheet": chosen.title}
    return rows, understood | ({"Other sheets": ", ".join(others)} if others else {})


def read_workbook(name: str, content: bytes, layout: Layout) -> DataTable:
    import pandas as pd

    from labeltrace.data.formats.frames import table_of, verbatim_places

    rows, understood = workbook_rows(content, layout.sheet)
    for at in rows_to_skip(rows, layout) & set(range(len(rows))):
        rows[at] = [""] * len(rows[at])
    if not any(map(any, rows[:_HEAD_ROWS])):
        raise InputError(f"The sheet {quote(understood['Sheet'])} is empty.")
    header, width = find_header(rows[: 2 * _HEAD_ROWS], layout), len(rows[0])
    body = rows[header.end :]
    frame = pd.DataFrame(body, columns=range(width), dtype=object)
    understood["Header"] = header.described("row", range(1, len(rows) + 1))
    verbatim = verbatim_places(header.names, body[:_HEAD_ROWS], width, None, layout.columns)
    frame = frame.mask(frame == "")
    return table_of(name, frame, header.names, layout.decimal, understood, verbatim)


def _choose(sheets: dict[str, Any], wanted: str | None) -> Any:
    if wanted is not None:
        if wanted not in sheets:
            raise InputError(
                f"The workbook has no sheet {quote(wanted)}: {', '.join(map(quote, sheets))}."
            )
        return sheets[wanted]

    def first_cells(sheet: Any) -> int:
        rows = sheet.iter_rows(max_row=_HEAD_ROWS, max_col=50, values_only=True)
        return sum(cell is not None for row in rows for cell in row)

    visible = [sheet for sheet in sheets.values() if sheet.sheet_state == "visible"]
    return max(visible, key=first_cells)  # not a cover sheet; the first among equals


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
        limits.check_size(len(rows), width, limits.WORKBOOK_CELLS)
    return [row + [""] * (width - len(row)) for row in rows]


def _shown(cell: Any) -> str:
    """A format can add what matters: the zeros of an id, or a per cent sign."""
    if type(cell.value) in (int, float) and (form := cell.number_format):
        if form.endswith("%"):
            return f"{100 * cell.value:.15g}%"
        if isinstance(cell.value, int) and not form.strip("0"):
            return str(cell.value).zfill(len(form))
    return _text(cell.value)


def _text(cell: object) -> str:
    if isinstance(cell, float) and len(repr(cell).partition(".")[2]) == 3 and "e" not in repr(cell):
        return f"{cell!r}0"  # so that 1.234 cannot pass for thousands
    return "" if cell is None else str(cell).strip()
