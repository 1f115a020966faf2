"""Marks as a CSV for the grade book, as JSON, and as a table to read."""

import json
from collections.abc import Sequence

from labeltrace.base.phrases import counted
from labeltrace.base.spreadsheet import csv_bytes
from labeltrace.display.table import Table
from labeltrace.teaching.homework.marking import Result

FORMAT = 1
_FIRST_COLUMNS = ["name", "id", "points", "out of", "percent"]
START = csv_bytes([_FIRST_COLUMNS]).rstrip()
"""How a grade book that has not been through a spreadsheet begins."""


def grade_book(results: Sequence[Result]) -> bytes:
    numbers = range(1, max((len(result.marks) for result in results), default=0) + 1)
    header = [*_FIRST_COLUMNS, *(f"Q{n}" for n in numbers)]
    header += [*(f"Q{n} first mistake" for n in numbers), "sheet", "file", "note"]
    rows: list[Sequence[object]] = [header]
    for result in results:
        blanks = [None] * (len(numbers) - len(result.marks))
        credits = [*(round(mark.credit, 3) for mark in result.marks), *blanks]
        mistakes = [*(mark.mistake for mark in result.marks), *blanks]
        total: list[float | None] = [None] * 3
        if result.points is not None:
            total = [round(result.points, 3), result.out_of, round(result.percent or 0, 1)]
        about = [result.sheet, result.file, result.note]
        rows.append([result.name, result.id, *total, *credits, *mistakes, *about])
    return csv_bytes(rows)


def marks_json(results: Sequence[Result]) -> str:
    entries = [
        vars(result)
        | {
            "marks": [
                {"right": m.n_right, "steps": m.n_steps, "credit": m.credit, "mistake": m.mistake}
                for m in result.marks
            ]
        }
        for result in results
    ]
    return json.dumps({"format": FORMAT, "kind": "marks", "results": entries})


def remarks(result: Result) -> list[str]:
    mistakes = [f"Q{n}: {mark.mistake}" for n, mark in enumerate(result.marks, 1) if mark.mistake]
    return [result.note, *mistakes] if result.note else mistakes


def points_of(result: Result) -> str:
    return "–" if result.points is None else f"{round(result.points, 2):g} of {result.out_of}"


def marks_table(results: Sequence[Result]) -> Table:
    rows = [[result.who, points_of(result), "\n".join(remarks(result))] for result in results]
    return Table(["Student", "Points", "First mistakes and notes"], rows)


def tally(results: Sequence[Result]) -> str:
    marked = sum(result.points is not None for result in results)
    missing = sum(not result.file for result in results)
    unread = len(results) - marked - missing
    parts = [f"{marked:,} marked"]
    if unread:
        parts.append(f"{counted(unread, 'file')} not marked")
    if missing:
        parts.append(f"{missing:,} not handed in")
    return ", ".join(parts) + "."
