"""The roster, and the choice of its columns."""

from labeltrace.base.errors import InputError
from labeltrace.screens.common.controls import (
    Note,
    Part,
    Row,
    Select,
    Text,
    Toggle,
    Upload,
)
from labeltrace.screens.common.screen import Context
from labeltrace.screens.homework.private import read_private, write_private
from labeltrace.screens.homework.state import HomeworkState
from labeltrace.teaching.homework import roster as rosters

_LONGEST = 200_000
_HEADER = "The roster has a header"


def roster_in(content: bytes) -> str:
    """Return the text of an uploaded roster, if it can be read."""
    from labeltrace.data.formats.reading import text_of  # it loads pandas
    from labeltrace.data.formats.unpacking import File

    text = text_of(File("the roster", content), rosters.LIMIT_MB).lstrip("\ufeff")
    rosters.read_roster(text)
    return text


def roster_of(state: HomeworkState, context: Context) -> rosters.Roster:
    text = read_private("roster", state.roster_id, context)
    return rosters.read_roster(text, state.name_columns, state.id_column, state.has_header)


def with_roster(state: HomeworkState, text: str, context: Context) -> HomeworkState:
    """Return the state with this roster. Choices of columns hold while its first line does."""
    if len(text) > _LONGEST:
        raise InputError(f"A roster has up to {_LONGEST:,} characters.")
    if text.splitlines()[:1] != read_private("roster", state.roster_id, context).splitlines()[:1]:
        state = state.but(name_columns=(), id_column="", has_header=None)
    return state.but(roster_id=write_private("roster", text, context))


def roster_choices(state: HomeworkState, context: Context) -> list[Part]:
    label = "Roster: one name on each line, or a table from your course system"
    return [
        Text(
            label,
            "roster",
            read_private("roster", state.roster_id, context),
            _LONGEST,
            lines=6,
            private=True,
        ),
        Upload("Or load it from a CSV or xlsx file", "roster_file", rosters.LIMIT_MB),
        *_column_choices(state, context),
    ]


def _column_choices(state: HomeworkState, context: Context) -> list[Part]:
    try:
        roster = roster_of(state, context)
    except InputError:  # making the sheets will say why
        return [] if state.has_header is None else [Toggle(_HEADER, "has_header", state.has_header)]
    columns = {str(at): heading for at, heading in enumerate(roster.headings, start=1)}
    first, *rest = [str(at + 1) for at in roster.name_columns] or [""]
    second = " ".join(rest)
    # Each option's value holds both columns.
    firsts = {f"{at} {second}": heading for at, heading in columns.items() if at != second}
    seconds = {f"{first} {at}": heading for at, heading in columns.items() if at != first}
    names = f"{first} {second}"
    ids = {rosters.NO_COLUMN: "No ids"} | columns
    chosen = str(roster.id_columns[0] + 1) if roster.id_columns else rosters.NO_COLUMN
    if not roster.name_columns and not roster.id_columns:
        ids, chosen = {"": "A cell with a digit or an @"} | ids, ""
    choices = [
        Select("Name column", "name_columns", names, firsts if first else {names: "Any"} | firsts),
        Select("Rest of the name", "name_columns", names, {f"{first} ": "None"} | seconds, item=1),
        Select("Id column", "id_column", chosen, ids),
    ]
    header = Toggle(_HEADER, "has_header", bool(roster.header))
    reading = f"{roster.reading} The first student is {roster.students[0].who}."
    return [
        Row([*choices, header] if len(columns) > 1 else [header]),
        Note(reading, name="reading"),
        *([Note(roster.warning, "warning", name="roster-warning")] if roster.warning else []),
    ]
