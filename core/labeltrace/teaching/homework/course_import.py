"""The roster's own rows with a column of points, which Canvas and Moodle import.

What is said of the two here follows Canvas's lib/gradebook_importer.rb and Moodle's
grade/import/csv/classes/load_data.php."""

import math
import re
from codecs import BOM_UTF8
from collections.abc import Sequence
from typing import NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import counted, listing
from labeltrace.base.spreadsheet import csv_bytes
from labeltrace.teaching.homework.result import Result
from labeltrace.teaching.homework.roster import Roster, Student
from labeltrace.teaching.homework.roster_columns import Row
from labeltrace.teaching.homework.stray_lines import POINTS_POSSIBLE

_CANVAS_TOTAL = re.compile(r"(?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade)")
_MOODLE_DOWNLOADED = "Last downloaded from this course"
_UNIX_TIME = re.compile(r"[12]\d{9}")


class CourseImport(NamedTuple):
    content: bytes
    advice: list[str]
    """Sentences that say what the file holds, and how to import it."""


def course_import(
    roster: Roster, results: Sequence[Result], column: str, maximum: float | None = None
) -> CourseImport:
    """Return the rows of the students who have points. Both systems would take a blank or a "-"
    as an order to erase a mark. Points are scaled to `maximum`, or else to the assignment's."""
    if not roster.header:
        raise InputError("The roster has no header, so a course system cannot import its rows.")
    students = [result for result in results if result.sheet]
    if not students:
        raise InputError("Only worksheets can be imported, since only they name their students.")
    if maximum is not None and not 0 < maximum < math.inf:
        raise InputError(f"The assignment's maximum must be a number above 0, not {maximum:g}.")
    heading, out_of = _heading(roster, column), students[0].out_of
    maximum = maximum or _maximum_in_canvas(roster, heading) or out_of
    places = roster.places_among([Student(each.name, each.id) for each in students])
    marked = [
        (row, round(points * maximum / out_of, 2))
        for row, at in zip(roster.rows, places, strict=True)
        if at is not None and (points := students[at].points) is not None
    ]
    kept = [at for at in _columns_to_keep(roster) if roster.header[at] != heading]
    table: list[list[object]] = [[*(roster.header[at] for at in kept), heading]]
    if roster.is_from_canvas:
        table.append([POINTS_POSSIBLE, *[""] * (len(kept) - 1), _plain_number(maximum)])
    table += [[*(row[at] for at in kept), points] for row, points in marked]

    scale = f"out of {maximum:g}" if maximum == out_of else f"scaled from {out_of} to {maximum:g}"
    advice = [
        f"It has the points of {counted(len(marked), 'student')} under {quote(heading)}, {scale}."
    ]
    if len(marked) < len(roster.rows):
        advice.append("Students without points are left out, and keep any mark that they have.")
    advice += _how_to_import(roster, heading, maximum)
    placed = set(places)
    if lost := [
        s.who for at, s in enumerate(students) if at not in placed and s.points is not None
    ]:
        advice.append(f"The roster has no row for {listing(lost)}.")
    # To Canvas, a byte-order mark before a quote is a broken file.
    return CourseImport(csv_bytes(table).removeprefix(BOM_UTF8), advice)


def _heading(roster: Roster, column: str) -> str:
    """Return the roster's heading for this assignment, if it has one. Canvas writes
    "Homework 1 (4711)", and knows the assignment by that number."""
    column = " ".join(column.split())
    known = [
        each
        for each in roster.header
        if column.casefold() in (each.casefold(), each.rpartition(" (")[0].casefold())
    ]
    if roster.is_from_canvas and len(known) > 1:
        choices = " or ".join(map(quote, known))
        raise InputError(
            f"Canvas has several assignments of that name. Put the points in {choices}."
        )
    heading = known[0] if known else column
    taken = range(_canvas_width(roster)) if roster.is_from_canvas else ()
    if heading in (roster.header[at] for at in (*taken, *roster.name_columns, *roster.id_columns)):
        raise InputError(f"{quote(column)} names the students. Choose another column for points.")
    if roster.is_from_canvas and _CANVAS_TOTAL.search(heading):
        raise InputError(f"Canvas takes {quote(heading)} for a total. Choose another name.")
    return heading


def _maximum_in_canvas(roster: Roster, heading: str) -> float | None:
    """Return an existing assignment's maximum, which an import does not change."""
    if not roster.is_from_canvas or heading not in roster.header:
        return None
    written = "".join(roster.points_possible[roster.header.index(heading) :][:1])
    # Canvas writes two decimals, in the notation of the teacher's language.
    number = re.fullmatch(r"(\d[\d.,' ]*?)(?:[.,](\d{1,2}))?", written)
    if not number:
        raise InputError(
            f"{quote(heading)} is already in Canvas, and this roster does not say out of how many "
            "points. Give its maximum, or a new export of the grades as the roster."
        )
    whole = re.sub(r"\D", "", number[1])
    return float(f"{whole}.{number[2] or 0}")


def _canvas_width(roster: Roster) -> int:
    return roster.header.index("Section") + 1


def _columns_to_keep(roster: Roster) -> list[int]:
    if roster.is_from_canvas:  # it would import every other assignment's old marks too
        return list(range(_canvas_width(roster)))
    # Moodle gives the mark of a row with a blank id to the student of the row above.
    filled = {at: sum(bool(row[at]) for row in roster.rows) for at in roster.id_columns}
    dropped = {at for at, count in filled.items() if 0 < count < len(roster.rows)}
    if len(roster.rows) not in filled.values():
        dropped = set()
    # With the time of the export, Moodle refuses to change a mark that was given since.
    dropped |= {at for at in range(len(roster.header)) if _is_time_of_export(roster, at)}
    return [at for at in range(len(roster.header)) if at not in dropped]


def _is_time_of_export(roster: Roster, at: int) -> bool:
    """Return whether this is Moodle's column of that time, in any language."""
    if roster.header[at] == _MOODLE_DOWNLOADED:
        return True
    cells: Row = [row[at] for row in roster.rows]
    if at in roster.id_columns or not all(map(_UNIX_TIME.fullmatch, cells)):
        return False
    return at == len(roster.header) - 1 and int(max(cells)) - int(min(cells)) < 3600


def _how_to_import(roster: Roster, heading: str, maximum: float) -> list[str]:
    if not roster.is_from_canvas:
        return [
            f"In Moodle, first set the grade item's maximum grade to {maximum:g}, since an import "
            "does not. Then map the email address or id to the user, and the points to that item."
        ]
    if heading in roster.header:
        return []
    return [
        "Canvas will offer to add this assignment. If you have added it there since the roster "
        "was exported, use a new export, which says its maximum."
    ]


def _plain_number(number: float) -> float:
    return int(number) if number == int(number) else number
