"""Answers that may stand under another question's number."""

from collections.abc import Iterator, Mapping, Sequence

from labeltrace.teaching.homework.answers import Answers
from labeltrace.teaching.homework.other_readings import credit_of, is_mostly_right
from labeltrace.teaching.homework.question import Mark, Question
from labeltrace.teaching.homework.remarks import holds_a_list


def numbering_doubts(
    questions: Sequence[Question], answers: Answers, marks: Mapping[int, Mark]
) -> dict[int, str]:
    """By the number of the question. `marks` has those that the file has a heading for."""
    numbers = range(1, len(questions) + 1)
    written = {number: "\n".join(passages) for number, passages in answers.by_number.items()}
    strays = [n for n, text in written.items() if n not in numbers and holds_a_list(text)]
    if strays and len(marks) < len(questions):
        doubt = f"The sheet has no Q{strays[0]}, so the answers may be numbered differently."
        return dict.fromkeys(numbers, doubt)
    doubts: dict[int, str] = {}
    for under, meant in _misplaced(questions, written, marks):
        doubt = f"What stands under Q{under} fits Q{meant}, so the numbers may be mixed up."
        # A skipped question also moves the answers in between.
        between = range(min(under, meant), max(under, meant) + 1) if under in numbers else ()
        doubts = dict.fromkeys(between, doubt) | doubts | {under: doubt, meant: doubt}
    return doubts


def _misplaced(
    questions: Sequence[Question], written: Mapping[int, str], marks: Mapping[int, Mark]
) -> Iterator[tuple[int, int]]:
    """A right answer that is only repeated under another number is wrong there."""
    own = {number: mark.credit or 0 for number, mark in marks.items()}
    credits = {
        (under, meant): credit_of(text, question)
        for under, text in written.items()
        for meant, question in enumerate(questions, 1)
        if under != meant and own.get(under) != 1 and own.get(meant) != 1
    }
    better = {
        pair for pair, credit in credits.items() if is_mostly_right(credit, own.get(pair[1], 0))
    }
    # A known mistake often gives another question's answer: A* without ĥ may well be ε-A.
    explained = {number for number, mark in marks.items() if mark.explanations}
    answered = {number for number, mark in marks.items() if holds_a_list(mark.answer)}
    for (under, meant), credit in credits.items():
        is_swapped = {(under, meant), (meant, under)} <= better and not {under, meant} <= explained
        is_moved = credit == 1 and not (under in explained and meant in answered)
        if is_swapped or is_moved:
            yield under, meant
