"""Where a lecturer reads what could not be read, and sets or changes a mark."""

from collections.abc import Sequence
from functools import partial
from html import escape

import streamlit as st

from labeltrace.base.phrases import clipped
from labeltrace.teaching.homework.answers import legible_text
from labeltrace.teaching.homework.grade_book import points_of
from labeltrace.teaching.homework.hand_ins import HandIn
from labeltrace.teaching.homework.key import Key
from labeltrace.teaching.homework.overrides import (
    LONGEST_SHOWN,
    Overrides,
    SetMark,
    blank_mark,
    blank_owner,
)
from labeltrace.teaching.homework.result import Result
from pages.marking.override_file import decide, held_overrides

_MOST_SHOWN = 5


def show_waiting(results: Sequence[Result], key: Key | None, hand_ins: Sequence[HandIn]) -> None:
    cards = [partial(_owner_card, each, key, hand_ins) for each in results if each.waits_for_owner]
    cards += [partial(_mark_card, each, number, key) for each in results for number in each.unread]
    if not cards:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Waiting for you: {len(cards):,}**", width="content")
        starts = range(0, len(cards), _MOST_SHOWN)
        pages = {f"{at + 1} to {min(at + _MOST_SHOWN, len(cards))}": at for at in starts}
        start = 0
        if len(pages) > 1:
            start = pages[
                st.selectbox("Those shown", pages, label_visibility="collapsed", width=140)
            ]
    for card in cards[start : start + _MOST_SHOWN]:
        with st.container(border=True):
            card(place="waiting")


def show_changing(results: Sequence[Result], key: Key | None) -> None:
    """Any mark, whether it was read or set."""
    students = {f"{at}. {each.who}": each for at, each in enumerate(results, 1) if each.out_of}
    if students:
        with st.expander("Change a mark"):
            with st.container(horizontal=True):
                result = students[st.selectbox("Student", students, width=360)]
                questions = {f"Q{n}": n for n in range(1, len(result.marks) + 1)}
                part = st.selectbox("What to change", [*questions, "The total"], width=200)
            _mark_card(result, questions.get(part), key, place="changing")


def show_giving(files: Sequence[Result], key: Key | None, hand_ins: Sequence[HandIn]) -> None:
    if placed := {each.file: each for each in files if each.sheet}:
        with st.expander("Change whose a file is"):
            result = placed[st.selectbox("File", placed, width=576)]
            _owner_card(result, key, hand_ins, place="changing")


def _mark_card(result: Result, question: int | None, key: Key | None, *, place: str) -> None:
    blank = blank_mark(result, question, key)
    name = f"{place} {result.file} {blank.place}"
    if question:
        credit = result.marks[question - 1].credit
        now = "" if credit is None else f"Now {round(credit, 2):g} of 1. "
        answer = blank.answer or f"(No text. See {result.file}.)"
        _show_texts(
            blank.about, now + blank.why, {"Handed in": answer, "Right answer": blank.right_answer}
        )
    else:
        _show_texts(blank.about, f"Now {points_of(result)}", {})
    most = 1.0 if question else float(result.out_of)
    with st.container(horizontal=True, vertical_alignment="center"):
        if question:
            st.button("Right: 1", f"right {name}", on_click=_set, args=(blank, 1))
            st.button("Wrong: 0", f"wrong {name}", on_click=_set, args=(blank, 0))
        with st.form(f"form {name}", border=False, width="content"), st.container(horizontal=True):
            st.number_input(
                "Points",
                0.0,
                most,
                value=None,
                step=0.25,
                key=f"points {name}",
                placeholder=f"0 to {most:g}",
                label_visibility="collapsed",
                width=150,
            )
            st.form_submit_button("Set", on_click=_set_typed, args=(blank, f"points {name}"))
        names = {result.sheet, result.id, result.name, result.file}
        earlier = tuple(
            mark.but(points=None)
            for mark in held_overrides().belonging_to(key, ()).marks
            if mark.student in names and mark.question == question and mark.fits(result)
        )
        if earlier:
            undoing = Overrides(marks=earlier)
            st.button("Remove my override", f"undo {name}", on_click=decide, args=(undoing,))


def _owner_card(result: Result, key: Key | None, hand_ins: Sequence[HandIn], *, place: str) -> None:
    assert key is not None
    text = next(legible_text(each) for each in hand_ins if each.path == result.file)
    about = f"It counts for {result.who}. {result.note}" if result.sheet else result.note
    _show_texts(result.file, about, {"Handed in": clipped(text, LONGEST_SHOWN)} if text else {})
    codes = {
        f"{sheet.who}, sheet {sheet.code}": sheet.code for sheet in (key.sheets if key else ())
    }
    name = f"{place} {result.file} {result.digest}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox("Whose file is it?", codes, None, key=f"owner {name}", width=360)
        owner = blank_owner(result, key).but(student=codes.get(chosen or ""), why="")
        st.button(
            "Give it to them",
            f"give {name}",
            on_click=decide,
            args=(Overrides(owners=(owner,)),),
            disabled=not chosen,
        )


def _show_texts(title: str, reason: str, texts: dict[str, str]) -> None:
    figures = "".join(
        f"<figure><figcaption>{caption}</figcaption><pre>{escape(text)}</pre></figure>"
        for caption, text in texts.items()
    )
    st.html(
        f'<div class="review" data-testid="review"><p><b>{escape(title)}.</b> {escape(reason)}</p>'
        f"{figures}</div>"
    )


def _set(blank: SetMark, points: float) -> None:
    decide(Overrides(marks=(blank.but(points=points),)))


def _set_typed(blank: SetMark, field: str) -> None:
    if (points := st.session_state[field]) is not None:
        _set(blank, points)
