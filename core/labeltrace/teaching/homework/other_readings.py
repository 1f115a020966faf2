"""What else a student may have meant by an answer. A reading never earns points: one that would
earn more only sends the answer to a person. So listing candidates gains nothing."""

import re
from collections.abc import Iterator

from labeltrace.teaching.homework.question import Question
from labeltrace.teaching.homework.remarks import bare_answer

_LONGEST = 2_000
_MOST_PARTS = 12
_BRACKETED = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_BREAKS = (r"\n\s*\n", r"\n", ";", r"\|", r"\.\s", r"[-=]+>|[→⇒]", r"\s[-–—]\s", r" {2,}|\t")
_SEVERAL_ENTRIES = re.compile(r"\d[ ,;→]+\w|\d\s*(?:->|\n)\s*\w")
_BETWEEN_ENTRIES = re.compile(r"[,;\n→]|->")
_RIVAL = re.compile(r"\s*(?:/|(?<![-=])>|\|)\s*[01]+")
_STRESS = re.compile(r"[✓✔*_]")
_STOPPED_AT = re.compile(r"[^,;\n]*\d[\s:=(→>-]*stops?\W*$", re.I)


def has_a_better_reading(written: str, question: Question, credit: float) -> bool:
    readings = set(_readings(written)) - {written} if len(written) <= _LONGEST else set()
    return any(is_mostly_right(credit_of(each, question), credit) for each in readings)


def credit_of(written: str, question: Question) -> float:
    """Whatever the doubts about it, and 0 if it cannot be read."""
    text = bare_answer(written, question).text if len(written) <= _LONGEST else ""
    if not text:
        return 0
    mark = question.mark(text)
    return mark.n_right / mark.n_steps


def is_mostly_right(credit: float, rival: float) -> bool:
    """A few right steps come about by chance."""
    return credit > max(rival, 0.5)


def _readings(written: str) -> Iterator[str]:
    """The reader takes every bracket and break for a comma, but a student may set things apart."""
    yield _BRACKETED.sub(" ", written)
    yield from _BRACKETED.findall(written)[:_MOST_PARTS]
    for pattern in _BREAKS:
        parts = re.split(pattern, written)
        if 1 < len(parts) <= _MOST_PARTS and any(map(_SEVERAL_ENTRIES.search, parts)):
            yield from parts
            yield from ("\n".join(parts[:at] + parts[at + 1 :]) for at in range(len(parts)))
    entries = _BETWEEN_ENTRIES.split(written)
    yield ", ".join(filter(_STRESS.search, entries))
    if len(entries) > 1:
        yield _RIVAL.sub("", written)
    yield _STOPPED_AT.sub("", written)
