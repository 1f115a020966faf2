"""Make worksheets: `labeltrace worksheet`, on a page.

The roster, the seed and the key stay in the memory of the browser's page. So they outlive the
server, and are gone after a reload.
"""

import csv
import io
import zipfile

import streamlit as st

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import counted
from labeltrace.display.table import Table
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import (
    Button,
    Fold,
    Grid,
    Note,
    Part,
    Row,
    Select,
    Text,
    Toggle,
    Upload,
)
from labeltrace.screens.common.screen import Context, Download, Screen, State
from labeltrace.screens.common.view import View
from labeltrace.teaching.homework import key as keys
from labeltrace.teaching.homework import roster as rosters
from labeltrace.teaching.homework.printing import worksheet_files
from labeltrace.teaching.homework.setting import (
    DEFAULT_METHODS,
    LABELS,
    secret_seed,
    set_worksheets,
)

_LONGEST_ROSTER = 200_000
_HEADER = "The roster has a header"
_FILES = {
    "all-sheets.html": "All sheets, to print",
    "sheets.zip": "One file for each student",
    "key/key.json": "Key for marking",
    "key/key.html": "Key, to print",
}


class WorksheetState(State):
    roster: str = ""
    name_columns: tuple[str, ...] = ()
    id_column: str = ""
    has_header: bool | None = None
    """These three are the lecturer's choices. What is not chosen is guessed."""
    seed: str = ""
    methods: str = ", ".join(DEFAULT_METHODS)
    n_labels: int = 4
    intervals: bool = True
    key: str = ""
    """The file of the sheets that were made."""
    is_key_saved: bool = False
    are_sheets_out: bool = False


class WorksheetScreen(Screen[WorksheetState]):
    name, page, title = "worksheets", "practice", "Homework: make worksheets"
    state_type, is_stored = WorksheetState, False
    passing = frozenset({"save"})

    def start(self, context: Context) -> WorksheetState:
        return WorksheetState(seed=secret_seed())

    def act(self, state: WorksheetState, action: Action, context: Context) -> WorksheetState:
        match action.name:
            case "roster":
                return _with_roster(state, action.read(str))
            case "name_columns":
                return state.but(name_columns=action.read(str).split())
            case (
                "id_column" | "has_header" | "seed" | "methods" | "n_labels" | "intervals" as field
            ):
                return state.but(**{field: action.value})
            case "roster_file":
                return _with_roster(state, _roster_in(action.file(rosters.LIMIT_MB)))
            case "make":
                return _holding(state, _made(state))
            case "key_file":
                return _restored(state, keys.read_key(action.file(keys.LIMIT_MB)))
            case "save" if state.key and action.value in _FILES:
                context.downloads.append(_file(keys.read_key(state.key), action.value))
                if action.value == "key/key.json":
                    return state.but(is_key_saved=True)
                return state.but(are_sheets_out=True)
        return state

    def view(self, state: WorksheetState, context: Context) -> View:
        labels = {str(count): str(count) for count in LABELS}
        sidebar = [
            Text("Searches to ask about", "methods", state.methods),
            Select("Labels in the tree", "n_labels", str(state.n_labels), labels),
            Toggle("Ask about intervals of grades too", "intervals", state.intervals),
            Text(
                "Seed. Keep it secret: it gives the answers away", "seed", state.seed, secret=True
            ),
            Note("Each visit starts with a new seed, and so with other sheets.", "caption"),
            Fold("Get earlier sheets back", [Upload("Their key.json", "key_file", keys.LIMIT_MB)]),
        ]
        roster = "Roster: one name on each line, or a table from your course system"
        main = [
            Note("Make worksheets", "heading"),
            Note("Each student gets a different exercise with the same number of steps."),
            Text(roster, "roster", state.roster, _LONGEST_ROSTER, lines=6),
            Upload("Or load it from a CSV or xlsx file", "roster_file", rosters.LIMIT_MB),
            *_column_choices(state),
            Button("Make the worksheets", "make", look="primary"),
            *(_offer(state) if state.key else []),
        ]
        return View(sidebar, main=main, unsaved=bool(state.key) and not state.is_key_saved)


def _roster_in(content: bytes) -> str:
    from labeltrace.data.formats.reading import text_of  # it loads pandas
    from labeltrace.data.formats.unpacking import File

    text = text_of(File("the roster", content), rosters.LIMIT_MB).lstrip("\ufeff")
    rosters.read_roster(text)
    return text


def _roster_of(state: WorksheetState) -> rosters.Roster:
    return rosters.read_roster(state.roster, state.name_columns, state.id_column, state.has_header)


def _with_roster(state: WorksheetState, text: str) -> WorksheetState:
    """Choices of columns outlast a latecomer, but not another table."""
    if text.splitlines()[:1] != state.roster.splitlines()[:1]:
        state = state.but(name_columns=(), id_column="", has_header=None)
    return state.but(roster=text)


def _column_choices(state: WorksheetState) -> list[Part]:
    try:
        roster = _roster_of(state)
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
    ]


def _made(state: WorksheetState) -> keys.Key:
    if len(state.roster) > _LONGEST_ROSTER:
        raise InputError(f"A roster has up to {_LONGEST_ROSTER:,} characters.")
    roster = _roster_of(state)
    roster.check()
    students, bar = roster.students, st.empty()
    shares = (done / len(students) for done in range(1, len(students) + 1))
    try:
        return set_worksheets(
            students,
            state.seed,
            state.methods.replace(",", " ").split(),
            state.n_labels,
            intervals=state.intervals,
            on_sheet=lambda: bar.progress(next(shares), "Making the sheets…", width=220),
        ).with_roster(roster)
    finally:
        bar.empty()


def _holding(state: WorksheetState, key: keys.Key) -> WorksheetState:
    """Refuses to lose the only key to sheets that may have been printed."""
    if key.to_json() == state.key:
        return state
    if state.are_sheets_out and not state.is_key_saved:
        raise InputError(
            "You have downloaded the sheets below, and not their key. Save “Key for marking” first."
        )
    return state.but(key=key.to_json(), is_key_saved=False, are_sheets_out=False)


def _restored(state: WorksheetState, key: keys.Key) -> WorksheetState:
    first = key.sheets[0]
    if key.is_common or not first.orders:
        raise InputError("This is not the key of a set of worksheets.")
    rows = tuple((each.name, each.id) for each in key.sheets)
    roster = key.roster or rosters.Roster(
        header=("name", "id"), rows=rows, name_columns=(0,), id_columns=(1,)
    )
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([roster.header, *roster.rows])
    ids = [str(at + 1) for at in roster.id_columns] or [rosters.NO_COLUMN]
    return _holding(state, key).but(
        roster=text.getvalue(),
        name_columns=[str(at + 1) for at in roster.name_columns],
        id_column=ids[0] if len(ids) == 1 else "",  # only a guess takes several
        has_header=True,
        seed=key.seed,
        methods=", ".join(first.orders.methods),
        n_labels=first.orders.table.n_labels,
        intervals=first.intervals is not None,
        is_key_saved=True,
    )


def _offer(state: WorksheetState) -> list[Part]:
    sheets = keys.read_key(state.key).sheets
    status = Note(f"{counted(len(sheets), 'worksheet')}. You have saved their key.", "label")
    if not state.is_key_saved:
        warning = (
            "Save “Key for marking”: marking needs it, it is not stored, and a reload loses it."
        )
        status = Note(f"{counted(len(sheets), 'worksheet')}. {warning}", "warning")
    rows = [[sheet.name, sheet.id, sheet.code] for sheet in sheets]
    buttons = [Button(title, "save", name) for name, title in _FILES.items()]
    return [status, Row(buttons), Grid(Table(["Student", "Id", "Sheet"], rows), "sheets")]


def _file(key: keys.Key, wanted: str) -> Download:
    files = worksheet_files(key)
    if wanted in files:
        return Download(wanted.removeprefix("key/"), files[wanted])
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in (name for name in files if name.startswith("sheets/")):
            archive.writestr(name, files[name])
    return Download(wanted, content.getvalue())
