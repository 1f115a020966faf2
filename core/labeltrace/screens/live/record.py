"""A class's questions and tallies, as a table and as CSV. They name nobody."""

from collections.abc import Iterator

from labeltrace.base.errors import InputError
from labeltrace.base.files import checked_shape
from labeltrace.base.phrases import counted
from labeltrace.base.spreadsheet import csv_bytes
from labeltrace.display.table import Table
from labeltrace.screens.common.live_class import ClassRecord, Question
from labeltrace.screens.common.work import Content

_HEADER = ("Number", "Question", "Vote", "Choice", "Right", "Votes")


def record_in(content: Content) -> ClassRecord:
    record = checked_shape(content, ClassRecord)
    for question in record.questions:
        if any(len(counts) != len(_choices(question)) for counts in question.rounds):
            raise InputError("A question's tally does not fit its choices.")
    return record


def record_table(record: ClassRecord) -> Table:
    """Return a row for each vote, with the choices that got any."""
    rows = []
    for number, question in enumerate(record.questions, start=1):
        for vote, counts in enumerate(question.rounds):
            tally = [
                f"{'✓ ' * (at in question.right)}{choice} ({counted(count, 'vote')})"
                for at, (choice, count) in enumerate(zip(_choices(question), counts, strict=True))
                if count or at in question.right
            ]
            asked = "Again, after discussion" if vote else _text(question)
            rows.append([str(number), asked, " · ".join(tally)])
    return Table(["", "Question", "Votes"], rows)


def record_csv(record: ClassRecord) -> bytes:
    return csv_bytes([_HEADER, *_lines(record)])


def _lines(record: ClassRecord) -> Iterator[tuple[object, ...]]:
    for number, question in enumerate(record.questions, start=1):
        for vote, counts in enumerate(question.rounds, start=1):
            for at, (choice, count) in enumerate(zip(_choices(question), counts, strict=True)):
                right = ("yes" if at in question.right else "no") if question.right else ""
                yield number, _text(question), vote, choice, right, count


def _text(question: Question) -> str:
    return f"{question.about} – {question.text}" if question.about else question.text


def _choices(question: Question) -> list[str]:
    rated = [f"{thing}, grade {grade}" for thing in question.things for grade in question.choices]
    return rated or list(question.choices)
