"""One homework at a time, from its roster to its marks."""

from labeltrace.base.errors import InputError
from labeltrace.data import limits
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button, Files, Note, Part, Tabs
from labeltrace.screens.common.memory import UploadedFile
from labeltrace.screens.common.screen import Context, Query, Screen
from labeltrace.screens.common.view import View
from labeltrace.screens.homework import marks, report, sheets
from labeltrace.screens.homework.key_in_use import key_note, key_of, new_homework, with_opened_key
from labeltrace.screens.homework.marked import content_of
from labeltrace.screens.homework.state import HomeworkState, Tab
from labeltrace.teaching.homework import key as keys

_TABS: dict[Tab, str] = {
    "sheets": "Make worksheets",
    "marks": "Mark answers",
    "report": "Class report",
}


class HomeworkScreen(Screen[HomeworkState]):
    name, page, title = "homework", "homework", "Homework"
    other_names = ("worksheets", "marking")
    state_type = HomeworkState
    skipped_by_undo = frozenset({"tab", "save", "save_overrides"})
    # Undo must not lose the only key to sheets that may have been printed.
    clearing_undo = frozenset({"save_before_key"})

    def start(self, context: Context) -> HomeworkState:
        return HomeworkState()

    def address(self, state: HomeworkState, context: Context) -> Query:
        return {"tab": state.tab}

    def from_address(self, query: Query, present: HomeworkState, context: Context) -> HomeworkState:
        wanted = "marks" if query.get("activity") == "marking" else query.get("tab")
        return present.but(tab=wanted if wanted in _TABS else "sheets")

    def act(self, state: HomeworkState, action: Action, context: Context) -> HomeworkState:
        match action.name:
            case "tab":
                chosen = (tab for tab, title in _TABS.items() if title == action.value)
                return state.but(tab=next(chosen, "sheets"))
            case "new_homework":
                return new_homework(state, context)
            case "key_file":
                for file in action.read(list[UploadedFile])[:1]:
                    state = with_opened_key(state, content_of(file, context), context)
                return state
        report.act(state, action, context)
        return marks.act(sheets.act(state, action, context), action, context)

    def view(self, state: HomeworkState, context: Context) -> View:
        parts: list[Part]
        try:
            key = key_of(state, context)
        except InputError as error:
            top, parts = [], [Note(str(error), "alert")]
        else:
            top = [key_note(key)]
            if state.tab == "sheets":
                parts = sheets.view(state, key, context)
            else:
                parts = (marks.view if state.tab == "marks" else report.view)(state, context)
        limit = min(keys.LIMIT_MB, limits.FILE_MB)
        sidebar: list[Part] = [
            Button("New homework", "new_homework", enabled=bool(state.key_id or state.answers)),
        ]
        opening = Files("Open a homework's key, or a scenario that everyone had", "key_file", limit)
        if state.tab == "marks" and not state.key_id:
            parts = [opening, Note("Practice attempts need no key.", "caption"), *parts]
        else:
            sidebar.append(opening)
        if state.tab == "marks":
            sidebar += marks.override_controls(state)
        elif state.tab == "sheets" and not state.key_id:
            sidebar += sheets.settings(state, context)
        tabs = Tabs("Homework", "tab", _TABS[state.tab], [*_TABS.values()], parts, local=False)
        unsaved = state.has_unsaved_key or state.has_unsaved_overrides
        return View(sidebar, main=[*top, tabs], unsaved=unsaved)
