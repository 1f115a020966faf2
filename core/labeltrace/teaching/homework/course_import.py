"""The roster's own rows with a column of points, which Canvas and Moodle import."""

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.base.spreadsheet import csv_bytes
from labeltrace.teaching.homework.result import Result
from labeltrace.teaching.homework.roster import Roster

USUAL_COLUMN = "Worksheet"


class CourseImport(NamedTuple):
    content: bytes
    column: str
    left_out: list[str]
    """Students who have points, and no row in the roster."""


def course_import(
    roster: Roster, results: Sequence[Result], column: str = USUAL_COLUMN
) -> CourseImport:
    if not roster.header:
        raise InputError("The roster has no header, so a course system cannot import its rows.")
    students = [result for result in results if result.sheet]
    heading, owners = _heading(roster, column), _owners_of_rows(roster, students)
    # Canvas would take every other assignment's column too, and put back its old marks.
    width = roster.header.index("Section") + 1 if roster.is_from_canvas else len(roster.header)
    kept = [at for at in range(width) if roster.header[at] != heading]
    rows: list[list[object]] = [[*(roster.header[at] for at in kept), heading]]
    if roster.is_from_canvas and students:
        rows.append(["Points Possible", *[""] * (len(kept) - 1), students[0].out_of])
    no_mark = "" if roster.is_from_canvas else "-"  # Moodle's own sign for it
    for row, owner in zip(roster.rows, owners, strict=True):
        points = no_mark if owner is None or owner.points is None else round(owner.points, 2)
        rows.append([*(row[at] for at in kept), points])
    placed = {owner.sheet for owner in owners if owner}
    left_out = [
        each.who for each in students if each.sheet not in placed and each.points is not None
    ]
    # To Canvas, a byte-order mark before a quote is a broken file.
    return CourseImport(csv_bytes(rows).removeprefix(BOM_UTF8), heading, left_out)


def _heading(roster: Roster, column: str) -> str:
    """Canvas heads an assignment "Homework 1 (4711)", and knows it by that number."""
    column = column.strip() or USUAL_COLUMN
    known = [each for each in roster.header if column in (each, each.rpartition(" (")[0])]
    if known and roster.header.index(known[0]) in (*roster.name_columns, *roster.id_columns):
        raise InputError(f"{quote(column)} names the students. Choose another column for points.")
    return known[0] if known else column


def _owners_of_rows(roster: Roster, results: Sequence[Result]) -> list[Result | None]:
    """A later export of the roster may have other rows, in another order."""
    exact = {(result.name, result.id): result for result in results}
    names, ids = Counter(each.name for each in results), Counter(each.id for each in results)
    by_id = {each.id: each for each in results if each.id and ids[each.id] == 1}
    by_name = {each.name: each for each in results if names[each.name] == 1}
    owners: list[Result | None] = []
    for student, row in zip(roster.students, roster.rows, strict=True):
        namesake = by_name.get(student.name)
        if namesake and namesake.id and student.id and namesake.id not in row:
            namesake = None
        owners.append(exact.get(student) or namesake or by_id.get(student.id))
    uses = Counter(owner.sheet for owner in owners if owner)
    return [owner if owner and uses[owner.sheet] == 1 else None for owner in owners]
