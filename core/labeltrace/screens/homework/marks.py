"""The tab that marks answers: `labeltrace check`, on a page."""

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import read_number
from labeltrace.base.phrases import counted
from labeltrace.data import limits
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import (
    Button,
    Files,
    Fold,
    Grid,
    Note,
    Part,
    Row,
    Text,
    Upload,
)
from labeltrace.screens.common.memory import UploadedFile
from labeltrace.screens.common.screen import Context
from labeltrace.screens.homework import review
from labeltrace.screens.homework.key_in_use import download
from labeltrace.screens.homework.marked import Marked, hand_ins_of, marked_answers
from labeltrace.screens.homework.private import read_private, write_private
from labeltrace.screens.homework.roster_choices import roster_in
from labeltrace.screens.homework.state import HomeworkState
from labeltrace.teaching.homework import grade_book
from labeltrace.teaching.homework import roster as rosters
from labeltrace.teaching.homework.course_import import CourseImport, course_import
from labeltrace.teaching.homework.feedback_pages import feedback_zip
from labeltrace.teaching.homework.hand_ins import ZIP_LIMIT_MB
from labeltrace.teaching.homework.overrides import Overrides, read_overrides
from labeltrace.teaching.homework.roster_joining import joined

_MOST_OVERRIDES = 3_000
"""A browser gives a tab little room."""
_OVERRIDES_LIMIT_MB = 5


def act(state: HomeworkState, action: Action, context: Context) -> HomeworkState:
    match action.name:
        case "answers":
            answers = tuple(dict.fromkeys([*state.answers, *action.read(list[UploadedFile])]))
            # This refuses too many files. Those that a restart has lost come back one by one.
            hand_ins_of(tuple(f for f in answers if context.memory.has_file(f.id)), context)
            return state.but(answers=answers)
        case "remove_answers":
            return state.but(answers=())
        case "set_mark" | "set_owner":
            change = review.with_mark if action.name == "set_mark" else review.with_owner
            return _with_overrides(state, change(marked_answers(state, context), action), context)
        case "overrides_file":
            return _with_loaded_overrides(state, action.file(_OVERRIDES_LIMIT_MB), context)
        case "points_column" | "out_of" as field:
            return state.but(**{field: action.read(str)[: rosters.MAX_NAME]})
        case "export":
            text = roster_in(action.file(rosters.LIMIT_MB))
            return state.but(export_id=write_private("export", text, context))
        case "save_marks":
            book = grade_book.grade_book(marked_answers(state, context).marks.results)
            context.downloads.append(download(state, "grades.csv", book))
        case "save_import":
            rows = _import_of(state, marked_answers(state, context), context)
            context.downloads.append(download(state, "grades-import.csv", rows.content))
        case "save_overrides":
            text = marked_answers(state, context).overrides.to_json()
            context.downloads.append(download(state, "grades-overrides.json", text))
            return state.with_overrides_saved()
        case "save_feedback":
            marked = marked_answers(state, context)
            pages = feedback_zip(marked.marks.results, marked.key)
            context.downloads.append(download(state, "feedback.zip", pages))
    return state


def view(state: HomeworkState, context: Context) -> list[Part]:
    label = "The answers: text files, practice attempts, or a zip of them"
    parts: list[Part] = [Files(label, "answers", min(ZIP_LIMIT_MB, limits.FILE_MB), several=True)]
    if not state.answers:
        return [*parts, Note("Files are read as text. No student's code is run.", "caption")]
    names = ", ".join(file.name for file in state.answers[:3]) + ", …" * (len(state.answers) > 3)
    added = Note(f"{counted(len(state.answers), 'file')} so far: {names}", name="answers")
    parts.append(Row([added, Button("Remove them", "remove_answers")]))
    try:
        marked = marked_answers(state, context)
    except InputError as error:
        return [*parts, Note(str(error), "alert")]
    results, unused = marked.marks.results, marked.marks.unused
    tally = Note(grade_book.tally(results), "strong", name="tally")
    feedback = Button("Save feedback for each student", "save_feedback")
    parts.append(Row([tally, *_save_buttons(state, marked, context), feedback]))
    if misfits := grade_book.about_misfits(results, marked.key):
        parts.append(Note(misfits, "alert"))
    if unused:
        parts.append(Note(grade_book.about_unused(unused), "warning"))
    return [
        *parts,
        *_import_settings(state, marked, context),
        *review.waiting(marked, context.ui),
        *review.changing(marked, context.ui),
        Grid(grade_book.marks_table(results), "marks"),
    ]


def override_controls(state: HomeworkState) -> list[Part]:
    """Return the sidebar's controls that save and load overrides."""
    if not state.answers:
        return []
    parts: list[Part] = []
    if state.overrides:
        kept = (
            "That lasts until this tab closes." if state.has_unsaved_overrides else "That is saved."
        )
        parts.append(Note(f"You have set {state.overrides.summary}. {kept}", name="overrides"))
        parts.append(Button("Save my overrides", "save_overrides"))
    label = "Load saved overrides, from here or from the command"
    return [*parts, Upload(label, "overrides_file", _OVERRIDES_LIMIT_MB)]


def _with_overrides(state: HomeworkState, overrides: Overrides, context: Context) -> HomeworkState:
    """Return the state with these overrides, less the words that are only for a reader."""
    if len(overrides) > _MOST_OVERRIDES:
        raise InputError(f"The app keeps up to {_MOST_OVERRIDES:,} overrides. Use the command.")
    marks = [mark.but(name="", answer="", right_answer="", why="") for mark in overrides.marks]
    owners = [owner.but(why="") for owner in overrides.owners]
    state = state.but(overrides=overrides.but(marks=marks, owners=owners))
    marked_answers(state, context)  # it refuses, say, a total above the maximum
    return state


def _with_loaded_overrides(state: HomeworkState, content: bytes, context: Context) -> HomeworkState:
    """Return the state with a file's overrides. What was set here is newer, and stays."""
    marked, loaded = marked_answers(state, context), read_overrides(content).decided
    if not loaded:
        raise InputError("The file sets no mark and no owner.")
    own = loaded.belonging_to(marked.key, marked.marks.files)
    if not own:
        raise InputError("These overrides were set for another homework.")
    if len(own) < len(loaded):
        context.warning = grade_book.about_foreign(len(loaded) - len(own))
    merged = own.tied_to(marked.key, marked.marks.files).updated(state.overrides)
    after = _with_overrides(state, merged, context)
    return after if state.overrides else after.with_overrides_saved()


def _roster_of(state: HomeworkState, marked: Marked, context: Context) -> rosters.Roster | None:
    """Return the rows to put the points in: a newer export's, joined to the key's."""
    roster = marked.key.roster if marked.key else None
    if not state.export_id:
        return roster
    text = read_private("export", state.export_id, context)
    return joined(rosters.read_roster(text), roster) if text else None


def _course_system(state: HomeworkState, marked: Marked, context: Context) -> str:
    try:
        roster = _roster_of(state, marked, context)
    except InputError:  # the import's settings say why
        return ""
    return roster.course_system if roster else ""


def _save_buttons(state: HomeworkState, marked: Marked, context: Context) -> list[Part]:
    table = Button("Save a table of marks and mistakes", "save_marks")
    if system := _course_system(state, marked, context):
        return [Button(f"Save the import file for {system}", "save_import", look="primary"), table]
    return [table]


def _import_of(state: HomeworkState, marked: Marked, context: Context) -> CourseImport:
    roster = _roster_of(state, marked, context)
    if roster is None:
        raise InputError("Load an export of your course system's grades, to put the points in.")
    out_of = read_number(state.out_of) if state.out_of.strip() else None
    if out_of is None and state.out_of.strip():
        raise InputError(f"The maximum must be a number, not {quote(state.out_of)}.")
    column = state.points_column.strip() or state.name
    return course_import(roster, marked.marks.results, column, out_of)


def _import_settings(state: HomeworkState, marked: Marked, context: Context) -> list[Part]:
    if marked.key is None or marked.key.is_common:
        return []
    try:
        sentences = _import_of(state, marked, context).advice
        advice = Note(" ".join(sentences), "caption", name="import")
    except InputError as error:
        advice = Note(str(error), "warning", name="import")
    fields = [
        Text("The assignment's name there", "points_column", state.points_column or state.name),
        Text("Its maximum, if another", "out_of", state.out_of),
    ]
    export = Upload("A newer export of the grades", "export", rosters.LIMIT_MB)
    if _course_system(state, marked, context):
        return [
            advice,
            Fold("Change the assignment, or load a newer export", [Row(fields), export]),
        ]
    save = Button("Save the import file", "save_import", look="primary")
    return [Fold("For Canvas or Moodle", [Row([*fields, save]), advice, export])]
