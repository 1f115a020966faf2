"""Shows the reader's questions as buttons, and keeps the answers."""

from typing import Any

import streamlit as st

from labeltrace.base.errors import AmbiguousInputError, InputError
from pages.host.text import notice, plain_text


def show_error(error: InputError) -> None:
    if not isinstance(error, AmbiguousInputError):
        notice(str(error))
        return
    notice(error.question)
    for at, answer in enumerate(error.answers):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(
                "Choose", f"answer_{answer.option}_{at}", on_click=_answers().append, args=(answer,)
            )
            plain_text(answer.text, "answer")


def with_answers(options: dict[str, Any]) -> dict[str, Any]:
    """Return `load_dataset`'s keyword arguments, with the answers about this file added."""
    for answer in _answers():
        options = answer.added_to(options)
    return options


def _answers() -> list[Any]:
    answers: list[Any] = st.session_state.setdefault(f"answers_{st.session_state.data_id}", [])
    return answers
