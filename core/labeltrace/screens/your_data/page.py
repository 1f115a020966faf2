"""The page as a whole: getting a file, and what its data set turned out to be."""

from contextlib import suppress

from labeltrace.base.errors import Answer, InputError, quote
from labeltrace.data import limits
from labeltrace.data.formats.openml import PAPER_SETS, fetch_table
from labeltrace.data.loading import layout_of
from labeltrace.display.datasets import label_figures, preview_table, size_line, understood_line
from labeltrace.display.table import Table
from labeltrace.scenarios.scenario import MAX_GRADES
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import (
    Button,
    Files,
    Fold,
    Form,
    Grid,
    Note,
    Part,
    Row,
    Text,
)
from labeltrace.screens.common.memory import TabMemory, UploadedFile
from labeltrace.screens.common.own_data import FEWEST_ROWS, SOURCE, OwnData
from labeltrace.screens.common.screen import Context, Download
from labeltrace.screens.common.view import View
from labeltrace.screens.your_data import predictions, reading, roles
from labeltrace.screens.your_data.loading import (
    FileGoneError,
    data_of,
    is_gone,
    plan_of,
    sheets_in,
    table_of,
)
from labeltrace.screens.your_data.state import DataState
from labeltrace.sharing.classroom import is_classroom

_NAMING_COLUMNS = ("labels", "text", "ignore", "keep", "id")
_LABEL_KINDS = Table(
    ["The labels can be", "Example", "Shown on"],
    [
        ["Columns of yes and no", "1, 0, yes, FALSE", "Search trees"],
        ["One column of tags", "rock; happy", "Search trees"],
        ["Grades", "1 to 5, or low, medium, high", "Grade intervals"],
        ["Ratings, cut into bins", "-7.5, 3.2", "Grade intervals"],
    ],
)
_INVITATION = (
    "Load a file in the sidebar, with one row for each example. Some columns are the labels, and "
    "the rest are what they are predicted from: numbers, categories or free text."
)


def act(state: DataState, action: Action, context: Context) -> DataState:
    memory = context.memory
    match action.name:
        case "files":
            return _with_files(state, action.read(list[UploadedFile]), memory)
        case "download":
            return _with_download(state, action.read(dict[str, str]).get("openml", ""), context)
        case "column":
            return state.but(column=action.read(str))
        case name if name in reading.ACTIONS:
            return _with_reading(reading.act(state, action), state, memory)
        case "answer":
            answer = action.read(Answer)
            if answer.option in ("text", "grades", "bins", "tags", "tag_separator"):
                return roles.answered(state, answer, plan_of(state, memory))
            return _with_reading(state.but(options=answer.added_to(state.options)), state, memory)
        case "new_rows":
            return predictions.with_new_rows(state, action.read(list[UploadedFile]), memory)
        case "promises_coverage":
            return state.but(promises_coverage=action.read(bool))
        case "predict" | "save":
            content, _ = predictions.predicted(state, memory)
            if action.name == "save":
                context.downloads.append(Download("predictions.csv", content))
            return state
    return roles.act(state, action, plan_of(state, memory), table_of(state, memory))


def _with_files(state: DataState, files: list[UploadedFile], memory: TabMemory) -> DataState:
    uploads = [*state.uploads, *(file.id for file in files)]
    if {file.id for file in files} <= {file.id for file in state.files}:  # as after a restart
        return state
    earlier = [file for file in state.files if memory.has_file(file.id)]
    if all(map(_is_xml, files)):  # an ARFF file and its XML may come one at a time
        files += [file for file in earlier if not _is_xml(file)]
    elif all(map(_is_xml, earlier)):
        files += earlier
    if not all(map(_is_xml, files)):
        sheets_in(files, memory)  # refuses what no choice can mend, so nothing is lost
    return DataState(files=tuple(files), uploads=tuple(uploads))


def _is_xml(file: UploadedFile) -> bool:
    return file.name.lower().endswith(".xml")


def _with_download(state: DataState, typed: str, context: Context) -> DataState:
    if is_classroom():
        raise InputError("A classroom's server downloads nothing. Load a file instead.")
    name, key = typed.strip().lower(), context.rng.bytes(8).hex()
    context.memory.cached(key, lambda: fetch_table(name))
    state = state if name == state.openml else DataState(openml=name, uploads=state.uploads)
    return state.but(download=key)


def _with_reading(state: DataState, before: DataState, memory: TabMemory) -> DataState:
    """Drop the choices about columns if the table, as it is now read, lacks one that they name."""
    bare = reading.without_column_changes(state).with_options(**dict.fromkeys(_NAMING_COLUMNS))
    if layout_of(bare.options) == layout_of(reading.without_column_changes(before).options):
        return state
    named = [state.options.get(option, ()) for option in (*_NAMING_COLUMNS, "kinds", "decimal")]
    with suppress(InputError):  # the view shows it
        table = table_of(bare, memory)
        if any(name and table.find(name) is None for names in named for name in names):
            return bare
    return state


def view(state: DataState, context: Context) -> View:
    memory, sidebar = context.memory, _source_controls(state)
    if not state.name:
        welcome = [Note("Your data", "heading"), Note(_INVITATION)]
        return View(sidebar, main=[*welcome, Grid(_LABEL_KINDS, "label-kinds")])
    if is_gone(state, memory):
        return View(sidebar, main=[Note(str(FileGoneError(state.name)), "alert")])
    main: list[Part] = [Note(state.name, "strong", "data-name")]
    table, plan, charts = None, None, {}
    try:
        if state.files:
            sidebar.append(reading.layout_fold(state, sheets_in(state.files, memory)))
        table, plan = table_of(state, memory), plan_of(state, memory)
        main = [
            Note(table.name, "strong", "data-name"),
            Note(understood_line(table), name="understood"),
            Grid(preview_table(table), "preview"),
            *roles.controls(plan, table),
        ]
        if not plan.options["labels"]:  # a spoilt column may be why none were proposed
            faulty = [column for column in table.columns if column.fault][:1]
            main += [Note(f"Column {quote(each.name)}: {each.fault}", "alert") for each in faulty]
        data = data_of(state, memory)
        main += _summary(state, data)
        charts = data.cached("charts", lambda: label_figures(data.dataset))
    except InputError as error:
        main += reading.refusal_parts(error)
        if plan and plan.needs_order:
            main += roles.order_controls(plan.order, is_asked=True)
    return View([*sidebar, *reading.column_fold(state, table)], main=main, charts=charts)


def _source_controls(state: DataState) -> list[Part]:
    label = "A table (CSV, TSV, xlsx), ARFF with its XML, or LIBSVM. Packed files are fine."
    parts: list[Part] = [Files(label, "files", limits.FILE_MB, several=True)]
    if not is_classroom():
        label = f"Its id, or one of the paper's sets: {', '.join(PAPER_SETS)}"
        box = Text(label, "openml", state.openml or next(iter(PAPER_SETS)))
        form = Form("Download from openml.org", "download", [box])
        parts.append(Fold("Or fetch one from OpenML", [form]))
    if state.name:
        parts.append(Button("Forget my data", "forget_data"))
    privacy = "Your data stays in the server's memory, for this tab. It is never written to disk."
    return [*parts, Note(privacy, "caption")]


def _summary(state: DataState, data: OwnData) -> list[Part]:
    grades = data.dataset.grades
    parts: list[Part] = [Note(size_line(data.dataset), "strong", "size")]
    parts += [Note(note, name="data-note") for note in data.dataset.notes]
    if not data.can_be_split:
        too_few = f"Training and holding out a third needs at least {FEWEST_ROWS} rows."
        return [*parts, Note(too_few, "alert")]
    screen = "trees" if grades is None else "intervals"
    search: Part = Button(
        f"Search its {screen}", "open_source", SOURCE, item=screen, look="primary"
    )
    if grades and len(grades) > MAX_GRADES:
        too_many = f"The interval page holds up to {MAX_GRADES} grades. Cut these into fewer bins."
        search = Note(too_many, "alert")
    experiment = Button("Experiment on it", "open_source", SOURCE, item="experiments")
    return [*parts, Row([search, experiment]), predictions.fold(state, data)]
