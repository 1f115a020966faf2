"""The tab that makes worksheets: `labeltrace worksheet`, on a page."""

import zipfile

from labeltrace.base.errors import InputError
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
)
from labeltrace.screens.common.screen import Context
from labeltrace.screens.homework.key_in_use import download, key_of
from labeltrace.screens.homework.method_choices import method_choices, methods_of, with_methods
from labeltrace.screens.homework.private import drop_copy_in_page, read_private, write_private
from labeltrace.screens.homework.roster_choices import (
    roster_choices,
    roster_in,
    roster_of,
    with_roster,
)
from labeltrace.screens.homework.state import HomeworkState
from labeltrace.teaching.homework import roster as rosters
from labeltrace.teaching.homework.key import Key
from labeltrace.teaching.homework.printing import worksheet_files
from labeltrace.teaching.homework.setting import (
    LABELS,
    secret_seed,
    set_worksheets,
    with_latecomers,
)

_KEY_FILE = "key/key.json"
_FILES = {
    _KEY_FILE: "Key for marking",
    "key/key.html": "Key, to print",
    "all-sheets.html": "All sheets, to print",
    "sheets.zip": "One file for each student",
}


def act(state: HomeworkState, action: Action, context: Context) -> HomeworkState:
    match action.name:
        case "roster":
            return with_roster(state, action.read(str), context)
        case "roster_file":
            return with_roster(state, roster_in(action.file(rosters.LIMIT_MB)), context)
        case "name_columns":
            return state.but(name_columns=action.read(str).split())
        case "id_column" | "has_header" | "n_labels" | "intervals" | "counterexample" as field:
            return state.but(**{field: action.value})
        case "methods":
            return with_methods(state, action.read(list[str]))
        case "add_method":
            return with_methods(state, [*methods_of(state), action.read(str)])
        case "name" if not state.key_id:
            return state.but(name=action.read(str)[: rosters.MAX_NAME])
        case "seed":
            return state.but(seed_id=write_private("seed", action.read(str), context))
        case "make":
            return _with_sheets(state, context)
        case "save" | "save_before_key" if action.read(str) in _FILES:
            return _after_saving(state, action.value, context)
    return state


def settings(state: HomeworkState, context: Context) -> list[Part]:
    """Return the controls for the questions of a homework that is not made yet."""
    labels = {str(count): str(count) for count in LABELS}
    seed = read_private("seed", state.seed_id, context)
    about_seed = "Seed. Keep it secret: it gives the answers away"
    return [
        *method_choices(state),
        Select("Labels in the tree", "n_labels", str(state.n_labels), labels),
        Toggle("Ask about intervals of grades too", "intervals", state.intervals),
        Toggle("Ask for a counterexample too", "counterexample", state.counterexample),
        Fold("Advanced", [Text(about_seed, "seed", seed, placeholder="A random one", secret=True)]),
    ]


def view(state: HomeworkState, key: Key | None, context: Context) -> list[Part]:
    if key is None:
        about_name = "The homework's name, as in your course system"
        return [
            Note("Each student gets an exercise of their own, with the same number of steps."),
            Text(about_name, "name", state.name, rosters.MAX_NAME, placeholder="Such as Week 1"),
            *roster_choices(state, context),
            Button("Make the worksheets", "make", look="primary"),
        ]
    if key.is_common:
        return [Note("A scenario has no sheets. To make some, start a new homework.")]
    status = Note("You have saved the key.", "label")
    if not state.is_key_saved:
        warning = "Save “Key for marking”: marking needs it, and it is lost when this tab closes."
        status = Note(warning, "warning")
    buttons = [
        Button(
            title, "save" if state.is_key_saved or name == _KEY_FILE else "save_before_key", name
        )
        for name, title in _FILES.items()
    ]
    latecomers = [
        Note("Every sheet above stays as it is, and whoever has none gets one.", "caption"),
        *roster_choices(state, context),
        Button("Add the latecomers", "make"),
    ]
    rows = [[sheet.name, sheet.id, sheet.code] for sheet in key.sheets]
    return [
        status,
        Row(buttons),
        Grid(Table(["Student", "Id", "Sheet"], rows), "sheets"),
        Fold("Add latecomers", latecomers),
    ]


def _with_sheets(state: HomeworkState, context: Context) -> HomeworkState:
    """Return the state with a new homework's key, or with latecomers added to the one in use."""
    roster = roster_of(state, context)
    roster.check()
    if earlier := key_of(state, context):
        key = with_latecomers(earlier, roster)
        if key.to_json() == earlier.to_json():
            raise InputError("Everyone on this roster already has a sheet.")
    else:
        key = set_worksheets(
            roster.students,
            read_private("seed", state.seed_id, context) or secret_seed(),
            methods_of(state),
            state.n_labels,
            intervals=state.intervals,
            counterexample=state.counterexample,
            name=state.name,
        ).with_roster(roster)
        state = state.for_next_homework()
    key_id = write_private("key", key.to_json(), context)
    return state.but(name=key.title, key_id=key_id, homework=key.homework, is_key_saved=False)


def _after_saving(state: HomeworkState, wanted: str, context: Context) -> HomeworkState:
    key = key_of(state, context)
    if key is None or key.is_common:
        return state
    if wanted == _KEY_FILE:
        context.downloads.append(download(state, "key.json", key.to_json()))
        drop_copy_in_page("key", context)
        return state.but(is_key_saved=True)
    files = worksheet_files(key)
    sheets = {name: page for name, page in files.items() if name.startswith("sheets/")}
    content = files.get(wanted) or zipped(sheets, zipfile.ZIP_DEFLATED)
    context.downloads.append(download(state, wanted.removeprefix("key/"), content))
    return state.but(are_sheets_out=True)
