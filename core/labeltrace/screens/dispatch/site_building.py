"""The part "A site for my students" of the dialog "Share"."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from labeltrace.base.errors import InputError
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Code, Fold, Form, Note, Part, Text, Toggle
from labeltrace.screens.common.screen import Context, Download
from labeltrace.screens.common.work import Item
from labeltrace.screens.lessons import own_lessons
from labeltrace.teaching.lessons.lesson import Lesson

LONGEST_TITLE = 80
_COMMAND = 'labeltrace site course.zip --title "My course" --lesson my-lesson.json'
_WHAT_IT_IS = (
    "Search trees, Grade intervals, Lessons and Practice as plain files. Put them on any web host "
    "or course page, and students need only the link. No answer key goes in."
)
_FIRST_TIME = "It takes about a minute. The first time, it downloads 17 MB with npm and pip."
_NOT_HERE = "Others can reach this app, so it builds no site. On your own machine, run:"


class Sites(NamedTuple):
    """What a host can do about sites."""

    zipped: Callable[[str, Sequence[Lesson]], bytes] | None
    """Builds one from a title and lessons. None where anyone could ask for that."""


def site_form(sites: Sites, context: Context) -> list[Part]:
    command = Code(_COMMAND, "command")
    if sites.zipped is None:
        return [Note(_WHAT_IT_IS), Note(_NOT_HERE), command]
    lessons = [
        Toggle(f"With my lesson “{item.name}”", id_, False)
        for id_, item in _own_lessons_by_name(context)
    ]
    title = Text("The course's title", "title", most=LONGEST_TITLE, placeholder="labeltrace")
    fields = [title, *lessons, Note(_FIRST_TIME, "caption")]
    form = Form("Build the site (zip)", "save_site", fields)
    return [Note(_WHAT_IT_IS), form, Fold("The same as a command", [command])]


def site_file(action: Action, sites: Sites, context: Context) -> Download:
    if sites.zipped is None:
        raise InputError(f"{_NOT_HERE} {_COMMAND}")
    form = action.read(dict[str, Any])
    lessons = [
        own_lessons.lesson_in(item) for id_, item in _own_lessons_by_name(context) if form.get(id_)
    ]
    return Download("site.zip", sites.zipped(str(form.get("title", "")), lessons))


def _own_lessons_by_name(context: Context) -> list[tuple[str, Item]]:
    return sorted(context.work.items(own_lessons.SCREEN).items(), key=lambda pair: pair[1].name)
