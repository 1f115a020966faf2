"""Guesses a roster's header, names and ids: by known headings, else by what the cells hold."""

import re
from collections.abc import Sequence

from labeltrace.teaching.homework.plain_words import plain_words

Row = Sequence[str]

_HEADINGS = {
    "name": r"(student( s|s)? ?|full ?|display ?)?names?|students?|nombre completo|"
    r"nombre y apellidos?|apellidos? y nombre|nom complet|nome completo|vollstandiger name|naam|"
    r"alumno|estudiante|etudiant|姓名|氏名|фио",
    "first": r"(first|given|fore) ?name|first|vorname|prenom|nombres?|nome|voornaam|imie|fornamn|"
    r"fornavn|etunimi|имя|名",
    "last": r"(last|family|sur) ?name|last|nachname|nom( de famille)?|apellido( s|s)?|cognome|"
    r"sobrenome|apelido|achternaam|nazwisko|efternamn|efternavn|etternavn|sukunimi|фамилия|姓",
    "id": r"(student|sis user|user) ?(id|number|no)|id( ?number| nummer)?|matrikel ?(nummer|nr)|"
    r"numero (de id|d identification|etudiant)|matricul[ae]|matricola|学号",
    "login": r"user ?name|login( id)?|e ?mail( address| adresse)?",
}
_NUMBER = re.compile(r"[^\W\d_]{0,4}-?\d{4,}(\.0+)?-?[^\W\d_]?")
_SHORT_ID = re.compile(r"0\d+|\d{3}(\.0+)?|\d+[/-]\d{3,}|(?=.*\d)(?=.*[^\W\d_])[\w./-]+")
"""007, 123, 21/345 or A01. A shorter number could be an age, a mark or the row's own."""
_DIGITS_IN_ONE_WORD = re.compile(r"(?=.*\d)\S+")
_NOT_IDS = re.compile(
    r"\b(?:scores?|points?|marks?|grades?|total|year|group|section|class|course|room|seat|phone|"
    r"telephone|mobile|punkte|note|nota|pisteet)\b"
)
"""Headings of numbers that differ from student to student, as ids do."""
_ID_HEADING = re.compile(r"(?!(?:row|line|serial|s|sl|sr|lfd) ).+(?: (?:number|no|nr|id)|nummer)")
"""As in "Matriculation Number". Under it, even 1, 2, 3 are ids, and not the rows' own numbers."""
ADDRESS = re.compile(r"\S+@\S+")
_MOST_TITLES = 10


def find_header(rows: Sequence[Row]) -> int | None:
    top = rows[:_MOST_TITLES]
    first_id = next((at for at, row in enumerate(top) if any(map(_is_id, row))), len(top))
    known = [at for at, row in enumerate(top) if len(_roles(row)) >= (1 if at <= first_id else 2)]
    if known:  # a title above the table may hold such a word too
        return max(known, key=lambda at: len(_roles(top[at])))
    return next((at for at, row in enumerate(top) if _heads_ids(row, rows[at + 1 :])), None)


def _heads_ids(row: Row, below: Sequence[Row]) -> bool:
    """Whether a word stands right above a column of numbers, codes or addresses."""
    if len(row) < 2 or not below or any(map(_is_id, row)):
        return False
    for at, heading in enumerate(row):
        cells = _column(below, at)
        filled = list(filter(None, cells))
        is_word = heading and not _DIGITS_IN_ONE_WORD.fullmatch(heading)
        is_column = cells[0] and 2 * len(filled) >= len(cells)
        if is_word and is_column and all(re.fullmatch(r"\S*[\d@]\S*", cell) for cell in filled):
            return True
    return False


def guess_name_columns(header: Row, rows: Sequence[Row]) -> tuple[int, ...]:
    roles = _roles(header)
    name, halves = roles.get("name"), [roles[role] for role in ("first", "last") if role in roles]
    if len(halves) == 2:
        return tuple(halves)
    if name is not None and not halves:
        return (name,)
    if name is not None:  # beside "Vorname" or "Surname", "Name" holds the other half, or both
        pairs = zip(_column(rows, halves[0]), _column(rows, name), strict=True)
        if all(half in whole for half, whole in pairs):
            return (name,)
        return (halves[0], name) if "first" in roles else (name, halves[0])
    wordy = [at for at in range(len(header)) if at not in roles.values() and _has_names(rows, at)]
    first = (halves or wordy)[:1]
    beside = [at for at in wordy if first and abs(at - first[0]) == 1]
    return tuple(sorted(first + beside[:1]))


def guess_id_columns(header: Row, rows: Sequence[Row]) -> tuple[int, ...]:
    """Return the columns of ids. A student's id is in the first of them that is not blank."""
    roles = _roles(header)
    if "id" in roles:
        return tuple(roles[role] for role in ("id", "login") if role in roles)
    free = [
        at
        for at, heading in enumerate(header)
        if at not in roles.values() and not _NOT_IDS.search(plain_words(heading))
    ]
    headed = [at for at in free if _ID_HEADING.fullmatch(plain_words(header[at]))]
    numbers = (
        _distinct(rows, free, _NUMBER)
        or _distinct(rows, free, _NUMBER, _SHORT_ID)
        or _distinct(rows, headed, _DIGITS_IN_ONE_WORD)
    )
    logins = [roles["login"]] if "login" in roles else _distinct(rows, free, ADDRESS)
    return (*numbers[:1], *logins[:1])


def address_columns(rows: Sequence[Row]) -> list[int]:
    """Return the columns that hold nothing but email addresses."""
    filled = [list(filter(None, cells)) for cells in zip(*rows, strict=False)]
    return [at for at, cells in enumerate(filled) if cells and all(map(ADDRESS.fullmatch, cells))]


def _distinct(rows: Sequence[Row], columns: list[int], *forms: re.Pattern[str]) -> list[int]:
    """Return the columns in which most rows have a cell of their own, in one of these forms."""
    filled = {at: list(filter(None, _column(rows, at))) for at in columns}
    return [
        at
        for at, cells in filled.items()
        if len(set(cells)) == len(cells) > len(rows) / 2
        and all(any(form.fullmatch(cell) for form in forms) for cell in cells)
    ]


def _roles(header: Row) -> dict[str, int]:
    return {
        role: at
        for at, cell in reversed(list(enumerate(header)))
        for role, pattern in _HEADINGS.items()
        if re.fullmatch(pattern, plain_words(cell))
    }


def _is_id(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or ADDRESS.fullmatch(cell))


def _column(rows: Sequence[Row], at: int) -> list[str]:
    return [row[at] if at < len(row) else "" for row in rows]


def _has_names(rows: Sequence[Row], at: int) -> bool:
    """Words that vary more than those of a section or a faculty."""
    cells = _column(rows, at)
    varies = len(set(cells)) >= min(len(cells) / 3, 12)
    return varies and all(cell and not re.search(r"[\d@]", cell) for cell in cells)
