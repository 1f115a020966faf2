"""The controls that overrule the reader's guesses, and those that answer its questions."""

from collections.abc import Mapping

from labeltrace.base.errors import AmbiguousInputError, InputError
from labeltrace.data.formats.choices import KINDS
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.delimited import SEPARATORS
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button, Fold, Note, Part, Picks, Row, Select
from labeltrace.screens.your_data.roles import UndecidedError
from labeltrace.screens.your_data.state import DataState

_MOST_LISTED_COLUMNS = 2_000
_MARKS = {".": "point", ",": "comma"}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16",
    "cp1252": "Western (Windows)",
    "mac_roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_ONCE_ANSWERED = {
    "footer": ("Rows to leave out at the end", {}),
    "multiline": ("A cell may span lines", {"True": "yes", "False": "no"}),
}
"""These get a control only after the reader has asked, so that the answer can be taken back."""
ACTIONS = ("option", "skip", "kind", "mark", "id", "reset_columns")


def refusal_parts(error: InputError) -> list[Part]:
    """Return why there is no result: a question with a button for each answer, or a message."""
    if not isinstance(error, AmbiguousInputError):
        return [Note(str(error), "" if isinstance(error, UndecidedError) else "alert")]
    buttons = [Button(answer.text, "answer", answer) for answer in error.answers]
    return [Note(error.question.replace(" (--grades)", ""), "strong", "question"), Row(buttons)]


def file_controls(state: DataState, sheets: list[str], prefix: str = "") -> list[Part]:
    """Return the controls that the new rows have too, with the prefix "new_" on their options."""
    if sheets:
        parts = [_box(state, "Sheet", f"{prefix}sheet", {name: name for name in sheets})]
    else:
        parts = [
            _box(state, "Separator", f"{prefix}separator", SEPARATORS),
            _box(state, "Letters", f"{prefix}encoding", _ENCODINGS),
        ]
    for option, (label, titles) in _ONCE_ANSWERED.items():
        if prefix + option in state.options:
            parts.append(_box(state, label, prefix + option, titles))
    return parts


def layout_fold(state: DataState, sheets: list[str]) -> Fold:
    rows = {str(number): str(number) for number in range(1, 21)}
    skipped, mark = state.options.get("skip", []), state.options.get("decimal", {}).get("", "")
    parts = [
        Select("Decimal mark", "mark", mark, {"": "Work it out", **_MARKS}, item=""),
        _box(state, "First row", "header", {"True": "names", "False": "data"}),
        Picks("Rows to skip", "skip", list(map(str, skipped)), rows, "None"),
    ]
    return Fold("Read it differently", [*file_controls(state, sheets), *parts])


def _box(state: DataState, label: str, option: str, titles: Mapping[str, str]) -> Part:
    value, titles = str(state.options.get(option, "")), {"": "Work it out", **titles}
    return Select(label, "option", value, titles | {value: titles.get(value, value)}, item=option)


def column_fold(state: DataState, table: DataTable | None) -> list[Part]:
    """Return "Change a column". Without a table, it can only take the changes back."""
    parts: list[Part] = []
    if table:
        names = {column.name: column.name for column in table.columns[:_MOST_LISTED_COLUMNS]}
        column = table.columns[table.find(state.column) or 0]
        kinds: dict[str, str] = {kind: kind for kind in (*KINDS, column.kind)}
        parts.append(Select("Column", "column", column.name, names))
        parts.append(Select("It holds", "kind", column.kind, kinds, item=column.name))
        if column.kind in ("number", "mixed") and "Header" in table.understood:
            mark = "" if column.kind == "mixed" else column.mark or "."
            marks = _MARKS if mark else {"": "Not known", **_MARKS}
            parts.append(Select("Its decimal mark", "mark", mark, marks, item=column.name))
        naming = [table.columns[place].name for place in table.naming]
        why = "Predictions carry these columns, exactly as written."
        parts.append(Picks("Rows are named by", "id", naming, names, "Their numbers", help=why))
    if without_column_changes(state) != state:
        parts.append(Button("Undo these changes", "reset_columns"))
    return [Fold("Change a column", parts)] if parts else []


def without_column_changes(state: DataState) -> DataState:
    mark = state.options.get("decimal", {}).get("")
    return state.with_options(kinds=None, id=None, decimal={"": mark} if mark else None)


def act(state: DataState, action: Action) -> DataState:
    name, marks = str(action.item), state.options.get("decimal", {})
    other_marks = {column: mark for column, mark in marks.items() if column != name}
    match action.name:
        case "option":
            value = {"": None, "True": True, "False": False}.get(action.read(str), action.value)
            return state.with_options(
                **{name: (action.value or None) if "sheet" in name else value}
            )
        case "skip":
            return state.with_options(skip=action.read(list[int]))
        case "kind":
            kinds = state.options.get("kinds", {}) | {name: action.read(str)}
            return state.with_options(kinds=kinds, decimal=other_marks or None)
        case "mark":
            own = {name: action.value} if action.read(str) else {}
            return state.with_options(decimal=other_marks | own or None)
        case "id":
            return state.with_options(id=action.read(list[str]))
    return without_column_changes(state)
