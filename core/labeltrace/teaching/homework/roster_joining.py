"""Joins two rosters of one class, whose columns may differ."""

from labeltrace.teaching.homework.roster import Roster, Student
from labeltrace.teaching.homework.roster_columns import ADDRESS, Row, address_columns


def joined(main: Roster, other: Roster | None) -> Roster:
    """Return `main` with a row added for each student whom only `other` lists."""
    if other is None or not main.header:
        return main
    main = _with_assignments_of(main, other)
    listed = set(main.places_among(other.students))
    addresses = address_columns(main.rows)
    added = [
        row_for(student, main, addresses, dict(zip(other.headings, row, strict=False)))
        for at, (student, row) in enumerate(zip(other.students, other.rows, strict=True))
        if at not in listed
    ]
    return main.but(rows=(*main.rows, *added))


def row_for(student: Student, roster: Roster, addresses: list[int], cells: dict[str, str]) -> Row:
    """Return a row in the roster's columns, of which `addresses` hold email addresses. `cells` are
    what another roster has of this student, by heading."""
    row = [cells.get(heading, "") for heading in roster.header]
    if roster.name_columns and not all(row[at] for at in roster.name_columns):
        for at in roster.name_columns:
            row[at] = student.name if at == roster.name_columns[0] else ""
    address = next(filter(ADDRESS.fullmatch, [student.id, *cells.values()]), "")
    for at in addresses[:1]:
        row[at] = row[at] or address
    numbers = [at for at in roster.id_columns if at not in addresses]
    if numbers and student.id not in (*row, address):
        row[numbers[0]] = row[numbers[0]] or student.id
    return tuple(row)


def _with_assignments_of(main: Roster, other: Roster) -> Roster:
    """Return `main` with the assignments and maxima that only the other Canvas export has."""
    if not (main.is_from_canvas and other.is_from_canvas):
        return main
    # A heading is "Name (number)". An assignment that was renamed or made anew keeps one of them.
    known = {part for heading in main.header for part in heading.rsplit(" (", 1)}
    assignments = other.header[other.header.index("Section") + 1 :]
    more = [heading for heading in assignments if known.isdisjoint(heading.rsplit(" (", 1))]
    maxima = _maxima(other) | _maxima(main)
    header = (*main.header, *more)
    return main.but(
        header=header,
        rows=tuple((*row, *[""] * len(more)) for row in main.rows),
        points_possible=tuple(maxima.get(heading, "") for heading in header),
    )


def _maxima(roster: Roster) -> dict[str, str]:
    cells = zip(roster.header, roster.points_possible, strict=False)
    return {heading: cell for heading, cell in cells if cell}
