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
from labeltrace.teaching.homework.roster import MOODLE_DOWNLOADED, Roster, Student
from labeltrace.teaching.homework.roster_columns import Row, address_columns
from labeltrace.teaching.homework.roster_joining import row_for
from labeltrace.teaching.homework.stray_lines import POINTS_POSSIBLE

_CANVAS_TOTAL = re.compile(r"(?:Current|Final) (?:Score|Points|Grade)|Override (?:Score|Grade)")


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
    maximum = _maximum_for(roster, heading, maximum) or out_of
    marked = [
        (result, row, round(result.points * maximum / out_of, 2))
        for result, row in _rows_of(students, roster)
        if result.points is not None
    ]
    kept = _identifying_columns(roster, {result.who: row for result, row, _ in marked})
    kept = [at for at in kept if roster.header[at] != heading]
    table: list[list[object]] = [[*(roster.header[at] for at in kept), heading]]
    if roster.is_from_canvas:
        table.append([POINTS_POSSIBLE, *[""] * (len(kept) - 1), _plain_number(maximum)])
    table += [[*(row[at] for at in kept), points] for _, row, points in marked]

    scale = f"out of {maximum:g}" if maximum == out_of else f"scaled from {out_of} to {maximum:g}"
    advice = [
        f"The import file has the points of {counted(len(marked), 'student')} under "
        f"{quote(heading)}, {scale}."
    ]
    if len(marked) < max(len(students), len(roster.rows)):
        advice.append("Students without points are left out, and keep any mark that they have.")
    advice += _how_to_import(roster, heading, maximum)
    # To Canvas, a byte-order mark before a quote is a broken file.
    return CourseImport(csv_bytes(table).removeprefix(BOM_UTF8), advice)


def _rows_of(students: Sequence[Result], roster: Roster) -> list[tuple[Result, Row]]:
    """Return every student with their row. One whom the roster lacks gets a new row."""
    named = [Student(each.name, each.id) for each in students]
    places = zip(roster.places_among(named), roster.rows, strict=True)
    rows: dict[int, Row] = {at: row for at, row in places if at is not None}
    addresses = address_columns(roster.rows)
    return [
        (result, rows.get(at) or row_for(named[at], roster, addresses, {}))
        for at, result in enumerate(students)
    ]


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


def _maximum_for(roster: Roster, heading: str, wanted: float | None) -> float | None:
    """Return the maximum to scale to. An import does not change that of a Canvas assignment."""
    if not roster.is_from_canvas or heading not in roster.header:
        return wanted
    written = "".join(roster.points_possible[roster.header.index(heading) :][:1])
    # Canvas writes two decimals, in the notation of the teacher's language.
    number = re.fullmatch(r"(\d[\d.,' ]*?)(?:[.,](\d{1,2}))?", written)
    if not number:
        if wanted:
            return wanted
        raise InputError(
            f"{quote(heading)} is already in Canvas, and this roster does not say out of how many "
            "points. Give its maximum, or a new export of the grades as the roster."
        )
    whole = re.sub(r"\D", "", number[1])
    possible = float(f"{whole}.{number[2] or 0}")
    if wanted and possible and wanted != possible:
        raise InputError(
            f"The roster says that {quote(heading)} is out of {possible:g} in Canvas, not "
            f"{wanted:g}, and an import does not change that. Give no maximum, or change it in "
            "Canvas and use a newer export of the grades."
        )
    return possible or wanted


def _canvas_width(roster: Roster) -> int:
    return roster.header.index("Section") + 1


def _identifying_columns(roster: Roster, rows: dict[str, Row]) -> list[int]:
    """Return the columns that say whose these rows are. Any other could bring old marks back.
    With the time of the export, Moodle refuses to change a mark that was given since."""
    if roster.is_from_canvas:
        ids = range(roster.header.index("ID"), roster.header.index("Section"))
        _check_known([who for who, row in rows.items() if not any(row[at] for at in ids)], roster)
        return list(range(_canvas_width(roster)))
    found = sorted({*roster.id_columns, *address_columns(roster.rows)})
    # Moodle gives the mark of a row with a blank id to the student of the row above.
    gaps = {
        at: [who for who, row in rows.items() if not row[at]]
        for at in found
        if roster.header[at] != MOODLE_DOWNLOADED
    }
    if roster.course_system:
        _check_known(min(gaps.values(), key=len, default=[]), roster)
    return sorted({*roster.name_columns, *([at for at in gaps if not gaps[at]] or gaps)})


def _check_known(without_id: list[str], roster: Roster) -> None:
    if without_id:
        more = [f"{len(without_id) - 5:,} more"] if len(without_id) > 5 else []
        raise InputError(
            f"{roster.course_system} could not take the points of "
            f"{listing([*without_id[:5], *more])}, for whom the roster has no id or address. "
            "Use a newer export of the grades that lists them."
        )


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
