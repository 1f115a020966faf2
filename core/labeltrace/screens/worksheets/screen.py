"""Make worksheets: `labeltrace worksheet`, on a page."""

import csv
import io
import zipfile
from collections.abc import Callable
from contextlib import AbstractContextManager

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import counted
from labeltrace.base.writing import zipped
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
from labeltrace.screens.common.screen import Context, Download, Screen
from labeltrace.screens.common.view import View
from labeltrace.screens.worksheets.method_choices import (
    method_choices,
    methods_of,
    with_methods,
)
from labeltrace.screens.worksheets.roster_choices import (
    column_choices,
    roster_in,
    roster_of,
    with_roster,
)
from labeltrace.screens.worksheets.state import WorksheetState
from labeltrace.teaching.homework import key as keys
from labeltrace.teaching.homework import roster as rosters
from labeltrace.teaching.homework.printing import worksheet_files
from labeltrace.teaching.homework.setting import (
    LABELS,
    secret_seed,
    set_worksheets,
)

ProgressBar = Callable[[str], AbstractContextManager[Callable[[float], object]]]
"""Given its words, shows a bar that takes the share that is done."""

_LONGEST_ROSTER = 200_000
_FILES = {
    "all-sheets.html": "All sheets, to print",
    "sheets.zip": "One file for each student",
    "key/key.json": "Key for marking",
    "key/key.html": "Key, to print",
}


class WorksheetScreen(Screen[WorksheetState]):
    name, page, title = "worksheets", "practice", "Homework: make worksheets"
    state_type, is_stored = WorksheetState, False
    skipped_by_undo = frozenset({"save"})

    def __init__(self, progress_bar: ProgressBar) -> None:
        self._progress_bar = progress_bar

    def start(self, context: Context) -> WorksheetState:
        return WorksheetState(seed=secret_seed())

    def act(self, state: WorksheetState, action: Action, context: Context) -> WorksheetState:
        match action.name:
            case "roster":
                return with_roster(state, action.read(str))
            case "name_columns":
                return state.but(name_columns=action.read(str).split())
            case "methods":
                return with_methods(state, action.read(list[str]))
            case "add_method":
                return with_methods(state, [*methods_of(state), action.read(str)])
            case "id_column" | "has_header" | "seed" | "n_labels" | "intervals" as field:
                return state.but(**{field: action.value})
            case "roster_file":
                return with_roster(state, roster_in(action.file(rosters.LIMIT_MB)))
            case "make":
                with self._progress_bar("Making the sheets…") as tell:
                    made = _holding(state, _made(state, tell))
                return made.but(made_from=made.settings)
            case "key_file":
                restored = _restored(state, keys.read_key(action.file(keys.LIMIT_MB)))
                return restored.but(made_from=restored.settings)
            case "save" if state.key and action.value in _FILES:
                context.downloads.append(_file(keys.read_key(state.key), action.value))
                if action.value == "key/key.json":
                    return state.but(is_key_saved=True)
                return state.but(are_sheets_out=True)
        return state

    def view(self, state: WorksheetState, context: Context) -> View:
        labels = {str(count): str(count) for count in LABELS}
        sidebar = [
            *method_choices(state),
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
            *column_choices(state),
            Button("Make the worksheets", "make", look="primary"),
            *(_offer(state) if state.key else []),
        ]
        return View(sidebar, main=main, unsaved=bool(state.key) and not state.is_key_saved)


def _made(state: WorksheetState, tell: Callable[[float], object]) -> keys.Key:
    if len(state.roster) > _LONGEST_ROSTER:
        raise InputError(f"A roster has up to {_LONGEST_ROSTER:,} characters.")
    roster = roster_of(state)
    roster.check()
    students = roster.students
    shares = (done / len(students) for done in range(1, len(students) + 1))
    key = set_worksheets(
        students,
        state.seed,
        methods_of(state),
        state.n_labels,
        intervals=state.intervals,
        on_sheet=lambda: tell(next(shares)),
    )
    return key.with_roster(roster)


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
    notes = [status]
    if state.made_from != state.settings:
        notes.append(Note("The settings have changed since these sheets were made.", "warning"))
    rows = [[sheet.name, sheet.id, sheet.code] for sheet in sheets]
    buttons = [Button(title, "save", name) for name, title in _FILES.items()]
    return [*notes, Row(buttons), Grid(Table(["Student", "Id", "Sheet"], rows), "sheets")]


def _file(key: keys.Key, wanted: str) -> Download:
    files = worksheet_files(key)
    if wanted in files:
        return Download(wanted.removeprefix("key/"), files[wanted])
    sheets = {name: page for name, page in files.items() if name.startswith("sheets/")}
    return Download(wanted, zipped(sheets, zipfile.ZIP_DEFLATED))
