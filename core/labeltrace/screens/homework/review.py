"""Where a lecturer reads what could not be read, sets a mark, or says whose a file is."""

from collections.abc import Sequence

from labeltrace.base.caching import fingerprint
from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import read_number
from labeltrace.base.phrases import clipped
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button, Fold, Note, Part, Quotes, Row, Select, Text
from labeltrace.screens.common.screen import UiState
from labeltrace.screens.homework.marked import Marked
from labeltrace.teaching.homework.answers import legible_text
from labeltrace.teaching.homework.grade_book import points_of
from labeltrace.teaching.homework.overrides import (
    LONGEST_SHOWN,
    Overrides,
    SetMark,
    blank_mark,
    blank_owner,
    named_by,
)
from labeltrace.teaching.homework.result import Result

_MOST_SHOWN = 5
_TOTAL = "total"


def with_mark(marked: Marked, action: Action) -> Overrides:
    """Return the overrides with one mark set, or taken back if the action has no value."""
    id_, _, part = str(action.item).partition(" ")
    result = _find(marked.marks.results, id_)
    question = _questions_of(result).get(part)
    earlier = _overrides_on(result, question, marked)
    marks = [mark for mark in marked.overrides.marks if mark not in earlier]
    if typed := action.read(str).strip():
        points, most = read_number(typed), 1 if question else result.out_of
        if points is None or not 0 <= points <= most:
            raise InputError(f"The points must be a number from 0 to {most}, not {quote(typed)}.")
        marks.append(blank_mark(result, question, marked.key).but(points=points))
    return marked.overrides.but(marks=marks)


def with_owner(marked: Marked, action: Action) -> Overrides:
    """Return the overrides with a file given to the student whose code the action has."""
    result, code = _find(marked.marks.files, str(action.item)), action.read(str)
    if marked.key is None or not code:
        return marked.overrides
    others = [owner for owner in marked.overrides.owners if owner.file != result.file]
    return marked.overrides.but(owners=[*others, blank_owner(result, marked.key).but(student=code)])


def waiting(marked: Marked, ui: UiState) -> list[Part]:
    """Return a few of the files and answers that wait for the lecturer."""
    results = marked.marks.results
    cases: list[tuple[Result, int | None]] = [(r, None) for r in results if r.waits_for_owner]
    cases += [(each, number) for each in results if each.fits_key for number in each.unread]
    if not cases:
        return []
    pages = {
        str(at): f"{at + 1} to {min(at + _MOST_SHOWN, len(cases))}"
        for at in range(0, len(cases), _MOST_SHOWN)
    }
    start = ui.choice("waiting", pages, "0")
    top: list[Part] = [Note(f"Waiting for you: {len(cases):,}", "strong", name="waiting")]
    if len(pages) > 1:
        top.append(Select("Those shown", "waiting", start, pages, local=True, look="unlabelled"))
    parts: list[Part] = [Row(top)]
    for result, number in cases[int(start) :][:_MOST_SHOWN]:
        parts += _mark_card(result, number, marked) if number else _owner_card(result, marked)
    return parts


def changing(marked: Marked, ui: UiState) -> list[Part]:
    """Return the folds in which any mark, and any file's owner, can be changed."""
    folds: list[Part] = []
    if students := {_id_of(each): each.who for each in marked.marks.results if each.out_of}:
        chosen = ui.choice("student", students, next(iter(students)))
        result = _find(marked.marks.results, chosen)
        questions = _questions_of(result)
        titles = {part: f"Q{part}" for part in questions} | {_TOTAL: "The total"}
        part = ui.choice("question", titles, next(iter(titles)))
        choices = [
            Select("Student", "student", chosen, students, local=True),
            Select("What to change", "question", part, titles, local=True),
        ]
        card = _mark_card(result, questions.get(part), marked)
        folds.append(Fold("Change a mark", [Row(choices), *card]))
    if files := {_id_of(each, by_file=True): each for each in marked.marks.files if each.sheet}:
        chosen = ui.choice("file", files, next(iter(files)))
        names = {id_: each.file for id_, each in files.items()}
        choice = Select("File", "file", chosen, names, local=True)
        folds.append(Fold("Change whose a file is", [choice, *_owner_card(files[chosen], marked)]))
    return folds


def _mark_card(result: Result, question: int | None, marked: Marked) -> list[Part]:
    blank, item = blank_mark(result, question, marked.key), f"{_id_of(result)} {question or _TOTAL}"
    controls: list[Part] = []
    if question:
        credit = result.marks[question - 1].credit
        now = "" if credit is None else f"Now {round(credit, 2):g} of 1. "
        answer = blank.answer or f"(No text. See {result.file}.)"
        texts = {"Handed in": answer, "Right answer": blank.right_answer}
        quotes = Quotes(blank.about, now + blank.why, texts, "review")
        controls.append(Button("Right: 1", "set_mark", "1", item=item))
        controls.append(Button("Wrong: 0", "set_mark", "0", item=item))
    else:
        quotes = Quotes(blank.about, f"Now {points_of(result)}", {}, "review")
    earlier = _overrides_on(result, question, marked)
    points = f"{earlier[-1].points:g}" if earlier else ""
    hint = f"Points, 0 to {1 if question else result.out_of}"
    controls.append(
        Text("Points", "set_mark", points, placeholder=hint, item=item, look="unlabelled")
    )
    if earlier:
        controls.append(Button("Remove my override", "set_mark", "", item=item))
    return [quotes, Row(controls)]


def _owner_card(result: Result, marked: Marked) -> list[Part]:
    text = next(legible_text(each) for each in marked.hand_ins if each.path == result.file)
    texts = {"Handed in": clipped(text, LONGEST_SHOWN)} if text else {}
    counts = result.sheet and result.fits_key
    about = f"It counts for {result.who}. {result.note}" if counts else result.note
    sheets = marked.key.sheets if marked.key else ()
    students = {"": "Choose…"} | {sheet.code: sheet.who for sheet in sheets}
    item = _id_of(result, by_file=True)
    controls: list[Part] = [Select("Whose file is it?", "set_owner", "", students, item=item)]
    if not result.fits_key:
        label = f"Mark it for {result.name} all the same"
        controls.append(Button(label, "set_owner", result.sheet, item=item))
    return [Quotes(result.file, about, texts, "review"), Row(controls)]


def _overrides_on(result: Result, question: int | None, marked: Marked) -> list[SetMark]:
    return [
        mark
        for mark in marked.overrides.marks
        if mark.question == question and named_by(mark.student, [result]) and mark.fits(result)
    ]


def _questions_of(result: Result) -> dict[str, int]:
    return {str(number): number for number in range(1, len(result.marks) + 1)}


def _id_of(result: Result, *, by_file: bool = False) -> str:
    """Return an id that changes with the file, so that a late click cannot reach another."""
    return fingerprint(repr(("" if by_file else result.sheet, result.file, result.digest)))


def _find(results: Sequence[Result], id_: str) -> Result:
    for result in results:
        if id_ in (_id_of(result), _id_of(result, by_file=True)):
            return result
    raise InputError("That answer is no longer among these.")
