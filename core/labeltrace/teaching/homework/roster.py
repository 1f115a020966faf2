"""A class list: one name on each line, or a table as course systems export it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple, Self

from pydantic import NonNegativeInt, model_validator

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import counted, listing
from labeltrace.data.formats.cells import split_rows
from labeltrace.scenarios.fields import Record
from labeltrace.teaching.homework.mail_list import mail_rows
from labeltrace.teaching.homework.plain_words import plain_words
from labeltrace.teaching.homework.roster_columns import (
    Row,
    find_header,
    guess_id_columns,
    guess_name_columns,
)
from labeltrace.teaching.homework.stray_lines import (
    POINTS_POSSIBLE,
    count_titles,
    crowded_names,
    is_summary,
    odd_names,
)

MAX_STUDENTS = 1_000
MAX_NAME = 200
LIMIT_MB = 1
NO_COLUMN = "none"
MOODLE_DOWNLOADED = "Last downloaded from this course"
_UNIX_TIME = re.compile(r"[12]\d{9}")
_TEST_STUDENT = {"student test", "test student"}
_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
_WHOLE_DECIMAL = re.compile(r"(\d+)[.,]0{1,2}")
_ROUNDED = re.compile(r"\d[.,]\d+e\+\d+", re.I)


class Student(NamedTuple):
    name: str
    id: str = ""

    @property
    def who(self) -> str:
        return f"{self.name} ({self.id})" if self.id and self.id != self.name else self.name


class Roster(Record):
    header: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...]
    """Of the students alone."""
    name_columns: tuple[NonNegativeInt, ...] = ()
    id_columns: tuple[NonNegativeInt, ...] = ()
    """A student's id is in the first of these that is not blank."""
    skipped: tuple[str, ...] = ()
    points_possible: tuple[str, ...] = ()
    """Canvas's row of that name, which holds each assignment's maximum."""

    @property
    def headings(self) -> list[str]:
        return _headings(self.header, self.rows)

    @property
    def is_from_canvas(self) -> bool:
        return _is_from_canvas(self.header)

    @property
    def course_system(self) -> str:
        """The system that exported it: "Canvas", "Moodle", or "" for any other list."""
        if self.is_from_canvas:
            return "Canvas"
        if MOODLE_DOWNLOADED in self.header or any(h.endswith(" (Real)") for h in self.header):
            return "Moodle"
        # In every language, Moodle's last column is the time of the export.
        times = [row[-1] for row in self.rows if row[-1]]
        if self.header and times and all(map(_UNIX_TIME.fullmatch, times)):
            return "" if len(self.header) - 1 in self.id_columns else "Moodle"
        return ""

    @property
    def students(self) -> list[Student]:
        return list(map(self._student, self.rows))

    @property
    def reading(self) -> str:
        """What was taken for what."""
        names = [quote(self.headings[at]) for at in self.name_columns]
        ids = [quote(self.headings[at]) for at in self.id_columns]
        sentences = [f"{counted(len(self.rows), 'student')}."]
        if not self.header:
            sentences.append("No line was taken for a header.")
        if names or ids:
            sentences.append(f"Names are from {listing(names or ids)}.")
            sentences.append(
                f"Ids are from {', or else '.join(ids)}." if ids else "There are no ids."
            )
        elif len(self.headings) > 1:
            sentences.append("A cell with a digit or an @ is the id, and the rest is the name.")
        if self.skipped:
            sentences.append(f"Skipped: {_some(self.skipped)}.")
        return " ".join(sentences)

    @property
    def warning(self) -> str:
        """About lines that get a sheet, and perhaps should not."""
        names, sentences = [student.name for student in self.students], []
        if odd := odd_names(names, self.rows):
            sentences.append(f"Perhaps no student: {_some(odd)}. If so, delete the line.")
        if crowded := crowded_names(names):
            sentences.append(f"Perhaps several students: {_some(crowded)}. Give each a line.")
        return " ".join(sentences)

    def check(self) -> None:
        """Refuses a roster whose students cannot each get a sheet of their own."""
        students = self.students
        for student, row in zip(students, self.rows, strict=True):
            if not student.name:
                raise InputError(f"The roster's line {quote(', '.join(row))} has no name.")
            if len(longest := max(student, key=len)) > MAX_NAME:
                raise InputError(f"{quote(longest)} is longer than {MAX_NAME} characters.")
            if _ROUNDED.fullmatch(student.id):
                raise InputError(
                    f"A spreadsheet has rounded the id of {quote(student.name)} to {student.id}. "
                    "Export the roster again, or choose another column for the ids."
                )
        student, uses = Counter(students).most_common(1)[0]
        if uses > 1:
            raise InputError(
                f"The roster lists {quote(student.name)} {uses} times. If those are different "
                'students, choose a column of ids, or add an "id" column or an initial.'
            )

    def places_among(self, students: Sequence[Student]) -> list[int | None]:
        """Return, for each row, where its student is in `students`, or None. They may come from
        an earlier export, with other rows in another order."""
        exact = {student: at for at, student in enumerate(students)}
        by_name = _places_if_unique([_given_name_first(each.name) for each in students])
        by_id = _places_if_unique([student.id for student in students])
        taken = {exact[student] for student in self.students if student in exact}
        places: list[int | None] = []
        for student, row in zip(self.students, self.rows, strict=True):
            at = by_name.get(_given_name_first(student.name))
            if at is None or (student.id and students[at].id not in ("", *row)):
                at = by_id.get(student.id)
            places.append(exact.get(student, None if at in taken else at))
        uses = Counter(places)
        return [at if uses[at] == 1 else None for at in places]

    def _student(self, row: Row) -> Student:
        if not self.name_columns and not self.id_columns:
            return _without_columns(row)
        number = next(filter(None, (row[at] for at in self.id_columns)), "")
        name = " ".join(filter(None, (row[at] for at in self.name_columns)))
        return Student(name or number, number)

    @model_validator(mode="after")
    def _check_columns(self) -> Self:
        width = max(len(self.header), *(at + 1 for at in (0, *self.name_columns, *self.id_columns)))
        if not self.rows or any(len(row) < width for row in self.rows):
            raise InputError("The roster lacks its rows, or some of their cells.")
        return self


def read_roster(
    text: str,
    name_columns: Sequence[str] = (),
    id_column: str = "",
    has_header: bool | None = None,
) -> Roster:
    """Read a roster. A column is chosen by its heading or its number from 1, or else guessed."""
    if text.startswith(("PK\x03\x04", "%PDF", "{\\rtf")):
        raise InputError("The roster is not plain text. Save it as CSV.")
    lines = mail_rows(text) or split_rows(text, at_spaces=False)
    titles, header, rows = _split_header(lines, has_header, name_columns, text)
    maxima = next((row for row in rows if POINTS_POSSIBLE in row), [])
    strays = [is_summary(row, len(rows)) or _is_from_canvas_itself(row, header) for row in rows]
    skipped = titles + list(compress(rows, strays))
    rows = _filled([row for row, stray in zip(rows, strays, strict=True) if not stray], header)
    headings = _headings(header, rows)
    names = tuple(_place(chosen, headings) for chosen in name_columns)
    ids: tuple[int, ...]
    if id_column:
        ids = () if id_column == NO_COLUMN else (_place(id_column, headings),)
    else:
        ids = guess_id_columns(headings, rows) if header or names else ()
    if header or id_column:
        names = names or guess_name_columns(headings, rows) or (() if ids else (0,))
    for row in rows:
        for at in ids if names or ids else range(len(row)):
            if whole := _WHOLE_DECIMAL.fullmatch(row[at]):
                row[at] = whole[1]
    return Roster(
        header=tuple(header),
        rows=tuple(map(tuple, rows)),
        name_columns=names,
        id_columns=ids,
        skipped=tuple(next(filter(None, row)) for row in skipped),
        points_possible=tuple(maxima),
    )


def _split_header(
    rows: list[list[str]], has_header: bool | None, chosen: Sequence[str], text: str
) -> tuple[list[list[str]], list[str], list[list[str]]]:
    """Return the titles above the table, its header, and its rows."""
    at = next((at for at, row in enumerate(rows) if chosen and set(chosen) <= set(row)), None)
    if at is None or all(map(str.isdigit, chosen)):
        at = find_header(rows)
    if has_header is False or not rows:
        return [], [], rows
    start = count_titles(rows, text) if at is None else at
    if at is None and not has_header:
        return rows[:start], [], rows[start:]
    header = rows[start]
    return rows[:start], header, [row for row in rows[start + 1 :] if row != header]


def _given_name_first(name: str) -> str:
    """Return "Ann Lee" for "Lee, Ann"."""
    family, _, given = name.partition(", ")
    return f"{given} {family}".strip()


def _places_if_unique(texts: Sequence[str]) -> dict[str, int]:
    uses = Counter(texts)
    return {text: at for at, text in enumerate(texts) if text and uses[text] == 1}


def _some(texts: Sequence[str]) -> str:
    more = [f"{len(texts) - 10:,} more"] if len(texts) > 10 else []
    return listing([*map(quote, texts[:10]), *more])


def _filled(rows: list[list[str]], header: Row) -> list[list[str]]:
    """Return every row as wide as the table."""
    if not rows:
        raise InputError("The roster has no students. Write one name on each line.")
    if len(rows) > MAX_STUDENTS:
        raise InputError(f"A roster has up to {MAX_STUDENTS:,} students, not {len(rows):,}.")
    if len(header) == 1:  # a comma is then part of the name, as in "Family, Given"
        return [[", ".join(filter(None, row))] for row in rows]
    width = len(header) or max(map(len, rows))
    for row in rows:
        if any(row[width:]):
            raise InputError(
                f"The roster's line {quote(', '.join(row))} has more cells than its header. "
                "Put a name that holds a comma in double quotes."
            )
    return [row[:width] + [""] * (width - len(row)) for row in rows]


def _headings(header: Row, rows: Sequence[Row]) -> list[str]:
    return [
        heading or f"column {at}" for at, heading in enumerate(header or [""] * len(rows[0]), 1)
    ]


def _place(chosen: str, headings: list[str]) -> int:
    numbers = [str(number) for number in range(1, len(headings) + 1)]
    for names in (numbers, [heading.casefold() for heading in headings]):
        if chosen.casefold() in names:
            return names.index(chosen.casefold())
    shown = listing([quote(heading) for heading in headings[:12]])
    raise InputError(f"The roster has no column {quote(chosen)}. It has {shown}.")


def _is_from_canvas(header: Row) -> bool:
    return "ID" in header[1:3] and "Section" in header


def _is_from_canvas_itself(row: Row, header: Row) -> bool:
    if not _is_from_canvas(header):
        return False
    about = row[: header.index("Section")]
    name = plain_words(" ".join(row[: header.index("ID")]))
    return not any(about) or name in _TEST_STUDENT or any(map(_TEST_LOGIN.fullmatch, about))


def _without_columns(row: Row) -> Student:
    ids = [cell for cell in row if re.search(r"[\d@]", cell) and " " not in cell]
    names = [cell for cell in row if cell and cell not in ids]
    return Student(", ".join(names), ids[0] if ids else "") if names else Student("".join(ids[:1]))
