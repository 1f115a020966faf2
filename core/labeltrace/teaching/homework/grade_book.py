"""Marks as a CSV, as JSON, and as a table to read."""

import json
from collections.abc import Sequence

from labeltrace.base.errors import quote
from labeltrace.base.phrases import counted, listing
from labeltrace.base.spreadsheet import csv_bytes
from labeltrace.display.table import Table
from labeltrace.teaching.homework.key import Key
from labeltrace.teaching.homework.question import Mark
from labeltrace.teaching.homework.result import Result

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
        credits = [None if m.credit is None else round(m.credit, 3) for m in result.marks]
        comments = map(_comment, result.marks)
        total: list[float | None] = [None] * 3
        if result.points is not None:
            total = [round(result.points, 3), result.out_of, round(result.percent or 0, 1)]
        about = [result.sheet, result.file, _note(result)]
        rows.append([result.name, result.id, *total, *credits, *blanks, *comments, *blanks, *about])
    return csv_bytes(rows)


def marks_json(results: Sequence[Result]) -> str:
    entries = [
        {
            **{field: getattr(result, field) for field in ("name", "id", "sheet", "file")},
            "marks": list(map(_mark_fields, result.marks)),
            "points": result.points,
            "out_of": result.out_of,
            "note": _note(result),
            "unread": result.unread,
            "diagnosis": result.practice_mistake.diagnosis if result.practice_mistake else None,
        }
        for result in results
    ]
    return json.dumps({"format": FORMAT, "kind": "marks", "results": entries})


def points_of(result: Result) -> str:
    if result.points is None:
        is_unread = result.unread and result.fits_key
        return f"{counted(len(result.unread), 'answer')} unread" if is_unread else "–"
    return f"{round(result.points, 2):g} of {result.out_of}"


def marks_table(results: Sequence[Result]) -> Table:
    rows = [[result.who, points_of(result), _note(result)] for result in results]
    return Table(["Student", "Points", "Notes"], rows)


def about_unmarked(results: Sequence[Result]) -> list[str]:
    """Return a line for each of the first few files that could not be marked."""
    unmarked = [each for each in results if each.points is None and each.file]
    return [f"{each.file}: {each.note}" for each in unmarked if each.note][:5]


def tally(results: Sequence[Result]) -> str:
    unmarked = [result for result in results if result.points is None]
    missing = sum(not result.file for result in unmarked)
    waiting = sum(bool(r.unread) and r.is_legible and r.fits_key for r in unmarked)
    parts = [f"{len(results) - len(unmarked):,} marked"]
    if waiting:
        parts.append(f"{waiting:,} with unread answers")
    if illegible := len(unmarked) - missing - waiting:
        parts.append(f"{counted(illegible, 'file')} not marked")
    if missing:
        parts.append(f"{missing:,} not handed in")
    return ", ".join(parts) + "."


def about_misfits(results: Sequence[Result], key: Key | None) -> str:
    """Return a sentence about the students whose only files may answer another homework."""
    count = sum(result.waits_for_owner and not result.fits_key for result in results)
    if not (count and key):
        return ""
    return (
        f"No marks for {counted(count, 'student')} whose answers do not fit {quote(key.title)}. "
        "Are the key and the answers of the same homework?"
    )


def about_unused(unused: Sequence[str]) -> str:
    named = listing([*unused[:5], f"{len(unused) - 5:,} more"] if len(unused) > 5 else unused)
    return (
        f"{counted(len(unused), 'override')} not used, since the student or the answer is not "
        f"among these: {named}."
    )


def about_foreign(count: int) -> str:
    return (
        f"{counted(count, 'override')} of another homework not used. To use one here, delete its "
        '"homework" in the file.'
    )


def _mark_fields(mark: Mark) -> dict[str, object]:
    right, steps = (None, None) if mark.doubt else (mark.n_right, mark.n_steps)
    fields: dict[str, object] = {"right": right, "steps": steps, "credit": mark.credit}
    if mark.doubt or mark.override is not None:
        fields |= {"answer": mark.answer, "overridden": mark.override is not None}
    return fields | {"mistake": _comment(mark), "diagnosis": mark.diagnosis}


def _comment(mark: Mark) -> str:
    if mark.override is not None:
        own = mark._replace(override=None).credit or 0
        more = f" By itself it earns {own:.2g}." if own > mark.override else ""
        return f"Set to {mark.override:g} by the lecturer.{more}"
    return f"Unread. {mark.doubt}" if mark.doubt else mark.mistake


def _note(result: Result) -> str:
    note = result.note if result.points is None else result.note.removeprefix("Not marked. ")
    return note if result.override is None else f"The lecturer set the total. {note}".strip()
