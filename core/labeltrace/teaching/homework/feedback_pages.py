"""A page of feedback for each student.

A result's note and a mark's doubt are for the lecturer, and may name other students or their
files. So a page holds neither, nor any answer that was not understood.
"""

import zipfile
from collections.abc import Sequence
from dataclasses import replace
from html import escape

from labeltrace.base.writing import zipped
from labeltrace.display.intervals.interval_words import amount, span, width_of
from labeltrace.display.pictures.picture import draw_picture
from labeltrace.grades.judging.referee import mass_of
from labeltrace.grades.searching.matrix import Interval, expected_f
from labeltrace.scenarios.grade_scenario import GradeScenario
from labeltrace.sharing.fixed_scenes import board_of
from labeltrace.sharing.pictures import picture_of
from labeltrace.teaching.homework.grade_book import points_of
from labeltrace.teaching.homework.key import Key
from labeltrace.teaching.homework.plain_words import plain_words
from labeltrace.teaching.homework.question import Mark, Question
from labeltrace.teaching.homework.report_page import PICTURE, html_page
from labeltrace.teaching.homework.result import Result
from labeltrace.teaching.lessons.lesson import built_in_lessons
from labeltrace.teaching.mistakes.catalogue import mistake_in


def feedback_zip(results: Sequence[Result], key: Key | None) -> bytes:
    """Return a zip with a page for each hand-in that was read, named like the student's sheet."""
    sheets = {sheet.code: sheet for sheet in key.sheets} if key else {}
    pages = {}
    for number, result in enumerate((each for each in results if each.is_read), 1):
        name = "-".join([*plain_words(result.name)[:40].split(), result.sheet or str(number)])
        questions = sheets[result.sheet].questions if result.marks else []
        homework = key.title if key and result.sheet else ""
        pages[f"{name}.html"] = _page(result, questions, homework)
    return zipped(pages, zipfile.ZIP_DEFLATED)


def _page(result: Result, questions: Sequence[Question], homework: str) -> str:
    total = "Not fully marked yet" if result.points is None else f"{points_of(result)} points"
    parts = [f"<p>{escape(f'{homework}: {total}' if homework else total)}.</p>"]
    first = next((mark for mark in result.mistakes.values() if mark.view and mark.mistake), None)
    if first and first is result.practice_mistake:
        parts += ["<h2>Your first mistake</h2>", _explanation(first), _drawing(first)]
    for number, (question, mark) in enumerate(zip(questions, result.marks, strict=True), 1):
        credit = "not marked yet" if mark.credit is None else f"{round(mark.credit, 2):g} of 1"
        parts.append(f"<h2>Q{number}. {escape(question.topic)} <small>{credit}</small></h2>")
        if mark.credit != 1 and not mark.doubt:
            parts += [_answers(question, mark), _explanation(mark)]
        if mark is first:
            parts.append(_drawing(mark))
    return html_page(f"Feedback for {result.name}", "".join(parts))


def _answers(question: Question, mark: Mark) -> str:
    return (
        f"<p>{escape(question.text)}</p><dl><dt>You wrote</dt><dd>{escape(mark.answer) or '–'}</dd>"
        f"<dt>A right answer</dt><dd>{escape(question.solution())}</dd></dl>"
    )


def _explanation(mark: Mark) -> str:
    sentences = [mark.mistake]
    if mark.diagnosis:
        mistake = mistake_in(mark.diagnosis, mark.view)
        lesson = f"{mistake.where_taught.lower()}, “{built_in_lessons()[mistake.lesson].title}”"
        sentences.append(f"It looks as if you {mistake.did}. On the page Lessons, see {lesson}.")
    if mark.override is not None:
        sentences.append("Your lecturer set this mark.")
    return "".join(f"<p>{escape(sentence)}</p>" for sentence in sentences if sentence)


def _drawing(mark: Mark) -> str:
    assert mark.view is not None
    picture = picture_of(mark.view, replace(PICTURE, needs_numbers=True), named=True)
    if mark.intervals and isinstance(mark.view, GradeScenario):
        return _own_intervals(mark.view, mark.intervals) + (picture if mark.view.step else "")
    return picture


def _own_intervals(view: GradeScenario, intervals: Sequence[Interval]) -> str:
    """Return a picture of the student's intervals beside those that the search ends with."""
    board, table = board_of(view), view.table
    right = next(
        each for each in board["lanes"] if each["name"] == ("greedy" if view.step else "exact")
    )
    masses = [mass_of(table, label, held) for label, held in enumerate(intervals)]
    size = sum(map(width_of, intervals))
    own = right | {
        "name": "own",
        "title": "You wrote",
        "aside": "up to your mistake" if view.step else "",
        "colour": "#8C8C8C",
        "intervals": intervals,
        "size": size,
        "optimal": False,
        "expected": f"{expected_f(sum(masses), size, len(masses), view.beta):.4f}",
        "captions": {
            f"{label} {width_of(held)}": [span(held, table.grades), amount(masses[label])]
            for label, held in enumerate(intervals)
        },
    }
    shown = board | {"lanes": [own, right], "verdict": "", "valleys": {}}
    return draw_picture(shown, replace(PICTURE, title="Your intervals"))
