"""A class list: one name on each line, or a table as course systems export it."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.data.formats.cells import split_rows

MAX_STUDENTS = 1_000
MAX_NAME = 200
LIMIT_MB = 1

_HEADINGS = {
    "name": r"(student'?s? ?|full ?|display ?)?names?|students?|nombre completo",
    "first": r"(first|given|fore) ?name|first|vorname|prenom|nombre",
    "last": r"(last|family|sur) ?name|last|nachname|nom|apellidos?",
    "id": r"(student|sis user|user) ?(id|number|no)|id( ?number)?|matrikelnummer",
    "login": r"(user ?name|login( id)?|e ?mail( address)?)",
}
_NOT_STUDENTS = {"points possible", "total"}


class Student(NamedTuple):
    name: str
    id: str = ""


def read_roster(text: str) -> list[Student]:
    if text.startswith(("PK\x03\x04", "%PDF", "{\\rtf")):
        raise InputError("The roster is not plain text. Save it as CSV.")
    rows = split_rows(text, at_spaces=False)
    header = next((at for at, row in enumerate(rows[:10]) if _columns(row)), None)
    if header is None:  # a comma is then part of the name, as in "Family, Given"
        students = list(map(_without_header, rows))
    else:
        students = [
            _student(row, rows[header]) for row in rows[header + 1 :] if row != rows[header]
        ]
    students = [each for each in students if each.name.lower() not in _NOT_STUDENTS]
    _check(students)
    return students


def plain_words(text: str) -> str:
    """Lower case, without accents, with one space for whatever is no letter or digit."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", plain.casefold()))


def _columns(header: list[str]) -> dict[str, int]:
    return {
        role: at
        for at, cell in reversed(list(enumerate(header)))
        for role, pattern in _HEADINGS.items()
        if re.fullmatch(pattern, plain_words(cell))
    }


def _without_header(row: list[str]) -> Student:
    """A cell with a digit or an @ is an id."""
    ids = [cell for cell in row if re.search(r"[\d@]", cell) and " " not in cell]
    names = [cell for cell in row if cell and cell not in ids]
    return Student(", ".join(names), ids[0] if ids else "") if names else Student(ids[0])


def _student(row: list[str], header: list[str]) -> Student:
    if len(header) == 1:
        row = [", ".join(filter(None, row))]
    if any(row[len(header) :]):
        raise InputError(
            f"The roster's line {quote(', '.join(row))} has more cells than its header. "
            "Put a name that holds a comma in double quotes."
        )
    cells = {role: row[at] for role, at in _columns(header).items() if at < len(row)}
    first, last, name = (cells.get(role, "") for role in ("first", "last", "name"))
    # Beside "Vorname" or "Surname", a column "Name" holds the other half.
    halves = [first or name, last or name] if first or last else [name]
    if name and (first or last) in name and not (first and last):
        halves = [name]
    number = cells.get("id") or cells.get("login", "")
    if not (full := " ".join(filter(None, halves)) or number):
        raise InputError(f"The roster's line {quote(', '.join(row))} has no name.")
    return Student(full, number)


def _check(students: list[Student]) -> None:
    if not students:
        raise InputError("The roster has no students. Write one name on each line.")
    if len(students) > MAX_STUDENTS:
        raise InputError(f"A roster has up to {MAX_STUDENTS:,} students, not {len(students):,}.")
    for student in students:
        if max(map(len, student)) > MAX_NAME:
            raise InputError(
                f"{quote(max(student, key=len))} is longer than {MAX_NAME} characters."
            )
    student, uses = Counter(students).most_common(1)[0]
    if uses > 1:
        raise InputError(
            f"The roster lists {quote(student.name)} {uses} times. If those are different "
            'students, tell them apart with an "id" column or an initial.'
        )
