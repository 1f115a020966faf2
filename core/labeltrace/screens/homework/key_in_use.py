"""The homework in use, and the ways to another one."""

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import counted
from labeltrace.screens.common.controls import Note
from labeltrace.screens.common.screen import Context, Download
from labeltrace.screens.homework.private import read_private
from labeltrace.screens.homework.state import HomeworkState
from labeltrace.teaching.homework.key import Key, read_key
from labeltrace.teaching.homework.plain_words import plain_words


def key_of(state: HomeworkState, context: Context) -> Key | None:
    """Return the key in use, or None if no homework has been made or opened."""
    if not state.key_id:
        return None

    def read() -> Key:
        if text := read_private("key", state.key_id, context):
            return read_key(text)
        raise InputError(
            f"The server no longer has the key of {quote(state.name)}. Open the key again; "
            "your overrides are kept."
        )

    return context.memory.cached(("key", state.key_id), read)


def new_homework(state: HomeworkState, context: Context) -> HomeworkState:
    _check_key_is_safe(state, context)
    _mention_unsaved_overrides(state, context)
    return state.for_next_homework()


def with_opened_key(state: HomeworkState, content: bytes, context: Context) -> HomeworkState:
    """Return the state with this key. Another homework's answers and overrides stay behind."""
    key = read_key(content)
    key_id = context.memory.write_file(key.to_json().encode())
    if key_id != state.key_id:
        _check_key_is_safe(state, context)
    if key.homework != state.homework:
        _mention_unsaved_overrides(state, context)
        # Answers that came before any key were waiting for this one.
        answers = () if state.homework or state.overrides else state.answers
        state = HomeworkState(tab=state.tab, answers=answers)
    return state.but(name=key.title, key_id=key_id, homework=key.homework, is_key_saved=True)


def key_note(key: Key | None) -> Note:
    if key is None:
        return Note("No homework is in use yet.", "caption", name="homework")
    questions = counted(len(key.sheets[0].questions), "question")
    if key.is_common:
        text = f"In use: a scenario, with {questions} for everyone."
    else:
        sheets = counted(len(key.sheets), "sheet")
        text = f"In use: {key.title}, with the key to {sheets} of {questions}."
    return Note(text, "strong", name="homework")


def download(state: HomeworkState, name: str, content: str | bytes) -> Download:
    """Return a download whose name starts with the homework's."""
    words = plain_words(state.name)[:40].split() if state.key_id else []
    return Download("-".join([*words, name]), content)


def _mention_unsaved_overrides(state: HomeworkState, context: Context) -> None:
    if state.has_unsaved_overrides:
        context.warning = "The last homework's overrides are not saved. Undo brings them back."


def _check_key_is_safe(state: HomeworkState, context: Context) -> None:
    """Refuse to leave the only key to sheets that may have been printed."""
    is_at_stake = state.are_sheets_out and state.has_unsaved_key
    if is_at_stake and read_private("key", state.key_id, context):
        raise InputError(
            f"You have downloaded the sheets of {quote(state.name)}, and not their key. "
            "Save “Key for marking” first."
        )
