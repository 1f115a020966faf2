"""The dialog "My work", and the file in which work travels."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import checked_shape, checked_version, versioned_json
from labeltrace.base.phrases import counted, file_stem
from labeltrace.scenarios.fields import Record
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button, Note, Part, Row, Text, Upload
from labeltrace.screens.common.screen import Context, Download, Screen
from labeltrace.screens.common.work import LONGEST_NAME, Item
from labeltrace.screens.dispatch.messages import Dialog

FORMAT = 1
KIND = "work"
LIMIT_MB = 20
ACTIONS = ("rename_item", "delete_item", "export_item", "export_work")

_EVERYTHING = "everything"
_WHAT_IS_KEPT = (
    "This browser keeps the trees, tables, lessons, attempts and results that you make, as you "
    "make them. It does not keep uploaded data, answer keys or marks. "
    "The server writes nothing to disk."
)
_MAY_BE_DELETED = "This browser may delete your work once you leave. Export all to keep a copy."


class _WorkFile(Record):
    items: Annotated[tuple[Item, ...], Field(max_length=2_000)]


def act(action: Action, context: Context) -> None:
    work, id_ = context.work, str(action.item)
    match action.name:
        case "rename_item":
            work.rename(id_, action.read(str))
        case "delete_item":
            work.delete(id_)
        case "export_item":
            context.downloads.append(_exported([work.item(id_)], work.item(id_).name))
        case "export_work":
            context.downloads.append(_exported(list(work.items().values()), "labeltrace work"))


def import_work(document: object, screens: Mapping[str, Screen[Any]], context: Context) -> None:
    """Add a file's items to My work: all of them, or none if one cannot be opened."""
    items = checked_shape(checked_version(document, KIND, FORMAT), _WorkFile).items
    for item in (item for item in items if item.screen in screens):
        try:
            if not screens[item.screen].noun:
                raise InputError("That page keeps no work.")
            screens[item.screen].check(item.content)
        except InputError as error:
            raise InputError(
                f"Nothing was imported, because of {quote(item.name)}. {error}"
            ) from error
    if not (added := context.work.merge(items)):
        raise InputError("Everything in that file is in My work already.")
    context.ui.choices["imported"] = added


def dialog(screens: Mapping[str, Screen[Any]], context: Context) -> Dialog:
    items, deleting = context.work.items(), context.ui.choices.get("deleting")
    parts: list[Part] = [Note(_WHAT_IS_KEPT)]
    if isinstance(added := context.ui.choices.get("imported"), int):
        parts.append(Note(f"Imported {counted(added, 'item')}.", "label"))
    if context.ui.storage_fault:
        parts.append(Note(context.ui.storage_fault, "warning"))
    elif context.ui.may_lose_work:
        parts.append(Note(_MAY_BE_DELETED, "warning"))
    for id_, item in items.items():
        screen = screens.get(item.screen)
        age = _age(context.work.minutes_since_changed(item))
        parts.append(_confirmation(id_, item) if deleting == id_ else _row(id_, item, screen, age))
    if not items:
        hint = "Nothing yet. Edit a tree or drag a bar, and it is listed here."
        parts.append(Note(hint, "caption"))
    if unreadable := context.work.n_unreadable:
        count = counted(unreadable, "more item")
        parts.append(Note(f"This labeltrace cannot read {count}, and leaves them be.", "warning"))
    label = "Open a file: exported work, a scenario, a lesson, an attempt, or a trace of this tree"
    parts.append(Upload(label, "open_file", LIMIT_MB))
    if deleting == _EVERYTHING:
        question = "Forget all your work, and what Undo remembers, in every tab of this browser?"
        answers = [Button("Yes, forget it all", "forget", look="wrong"), _keep_button()]
        parts += [Note(question, "warning"), Row(answers)]
    else:
        export = Button("Export all", "export_work", enabled=bool(items))
        why = "For a shared computer"
        forget = Button("Forget my work", "deleting", _EVERYTHING, local=True, help=why)
        parts.append(Row([export, forget]))
    return Dialog("My work", parts)


def _row(id_: str, item: Item, screen: Screen[Any] | None, age: str) -> Row:
    noun = screen.noun if screen else "Other"
    label = f"Name of {item.name}"
    return Row(
        [
            Note(noun, "label"),
            Text(label, "rename_item", item.name, LONGEST_NAME, item=id_, look="unlabelled"),
            Note(age, "caption"),
            Button(f"Open {item.name}", "open_item", item=id_, face="Open", enabled=bool(screen)),
            Button(f"Export {item.name}", "export_item", item=id_, face="Export"),
            Button(f"Delete {item.name}", "deleting", id_, face="Delete", local=True),
        ]
    )


def _age(minutes: int) -> str:
    for unit, length in (("day", 24 * 60), ("hour", 60), ("minute", 1)):
        if minutes >= length:
            return f"{counted(minutes // length, unit)} ago"
    return "just now"


def _confirmation(id_: str, item: Item) -> Row:
    delete = Button("Yes, delete it", "delete_item", item=id_, look="wrong")
    return Row([Note(f"Delete “{item.name}” for good?", "warning"), delete, _keep_button()])


def _keep_button() -> Button:
    return Button("No, keep it", "deleting", "", local=True)


def _exported(items: list[Item], name: str) -> Download:
    fields = {"items": [item.model_dump() for item in items]}
    return Download(f"{file_stem(name)}.json", versioned_json(KIND, FORMAT, fields))
