"""The answers of the homework in use, marked."""

from typing import NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.screens.common.memory import UploadedFile
from labeltrace.screens.common.screen import Context
from labeltrace.screens.homework.key_in_use import key_of
from labeltrace.screens.homework.state import HomeworkState
from labeltrace.teaching.homework.class_marks import ClassMarks, class_marks
from labeltrace.teaching.homework.hand_ins import HandIn, unpack
from labeltrace.teaching.homework.key import Key
from labeltrace.teaching.homework.marking import mark_files
from labeltrace.teaching.homework.overrides import Overrides


class Marked(NamedTuple):
    key: Key | None
    hand_ins: list[HandIn]
    overrides: Overrides
    """With the students' names, which the state leaves out."""
    marks: ClassMarks


def marked_answers(state: HomeworkState, context: Context) -> Marked:
    key, owners = key_of(state, context), state.overrides.owners
    hand_ins = hand_ins_of(state.answers, context)
    files = context.memory.cached(
        ("marks", state.key_id, state.answers, owners), lambda: mark_files(hand_ins, key, owners)
    )
    names = {sheet.code: sheet.who for sheet in key.sheets} if key else {}
    named = [mark.but(name=names.get(mark.student, "")) for mark in state.overrides.marks]
    overrides = state.overrides.but(marks=named)
    return Marked(key, hand_ins, overrides, class_marks(files, key, overrides))


def hand_ins_of(answers: tuple[UploadedFile, ...], context: Context) -> list[HandIn]:
    return context.memory.cached(
        ("hand-ins", answers), lambda: unpack((f.name, content_of(f, context)) for f in answers)
    )


def content_of(file: UploadedFile, context: Context) -> bytes:
    content = context.memory.read_file(file.id)
    if content is None:
        raise InputError(
            f"The server no longer has {quote(file.name)}. Add it again; your overrides are kept."
        )
    return content
