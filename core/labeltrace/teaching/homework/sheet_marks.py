"""Marks one file's answers against one sheet. What is not understood is not called wrong."""

import re

from labeltrace.base.errors import quote
from labeltrace.teaching.homework.answers import Answers
from labeltrace.teaching.homework.key import Sheet
from labeltrace.teaching.homework.numbering import numbering_doubts
from labeltrace.teaching.homework.other_readings import has_a_better_reading
from labeltrace.teaching.homework.question import Mark, Question
from labeltrace.teaching.homework.remarks import bare_answer, holds_a_list

NO_ANSWER = "No answer."
_LONGEST_ANSWER = 30_000
_CORRECTION = re.compile(
    r"^.*?\b(?:correct(?:ion|ed)|korrektur|edit|update|wrong|mistake|typo|should|instead|actually|"
    r"meant|oops|sorry)\b.*",
    re.I | re.M,
)
_BLANK = re.compile(r"[\s?–—-]*")


def mark_answers(sheet: Sheet, answers: Answers) -> tuple[Mark, ...]:
    numbers = range(1, len(sheet.questions) + 1)
    marks = {
        number: _mark_passages(question, answers.by_number[number])
        for number, question in zip(numbers, sheet.questions, strict=True)
        if number in answers.by_number
    }
    found = {number: marks.get(number) or _missing(number, answers, marks) for number in numbers}
    doubts = numbering_doubts(sheet.questions, answers, marks)
    correction = _correction_in(answers)
    return tuple(
        mark.doubted(answers.doubt or doubts.get(number, correction))
        for number, mark in found.items()
    )


def _correction_in(answers: Answers) -> str:
    """On a line of its own, it may be about any question."""
    passages = [passage for passages in answers.by_number.values() for passage in passages]
    texts = [answers.preamble, *(passage.partition("\n")[2] for passage in passages)]
    for text in texts:
        if (found := _CORRECTION.search(text)) and holds_a_list(text):
            return f"The file says {quote(found[0].strip())}, which may be about this answer."
    return ""


def _missing(number: int, answers: Answers, marks: dict[int, Mark]) -> Mark:
    """The answer may stand under a heading that was not recognised."""
    strays = [answers.preamble] if holds_a_list(answers.preamble) else []
    for other, passages in answers.by_number.items():
        if other not in marks:
            strays += [f"Q{other}: {passage}" for passage in passages if passage]
    before = max((other for other in marks if other < number), default=None)
    if (
        before
        and marks[before].credit != 1
        and (marks[before].doubt or "\n" in marks[before].answer)
    ):
        strays.append(f"Q{before}: {marks[before].answer}")
    if not strays:
        return Mark(mistake=NO_ANSWER)
    doubt = "No answer has this number, but it may stand elsewhere in the file."
    return Mark(doubt=doubt, answer="\n".join(strays))


def _mark_passages(question: Question, passages: list[str]) -> Mark:
    written = "\n\n".join(filter(None, passages))
    return _mark(question, passages)._replace(answer=written)


def _mark(question: Question, passages: list[str]) -> Mark:
    if all(map(_BLANK.fullmatch, passages)):
        return Mark(mistake=NO_ANSWER)
    if sum(map(len, passages)) > _LONGEST_ANSWER:
        return Mark(doubt=f"It is longer than {_LONGEST_ANSWER:,} characters.")
    bare = [bare_answer(passage, question) for passage in dict.fromkeys(passages)]
    answers = {each.text: each for each in bare if each.text}
    if not answers:
        return Mark(doubt=f"It holds nothing of the form {question.form}")
    if len(answers) > 1:
        return Mark(doubt="The file has several different answers with this number.")
    (answer,) = answers.values()
    mark = question.mark(answer.text).doubted(answer.doubt)
    if mark.credit is None or mark.credit == 1:
        return mark
    if any(has_a_better_reading(passage, question, mark.credit) for passage in set(passages)):
        return mark.doubted("A part of it would earn more, and may be all that is meant.")
    return mark
