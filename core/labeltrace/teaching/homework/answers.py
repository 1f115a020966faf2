"""Splits a student's file into its answers. It is only ever read, never run."""

import json
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from labeltrace.base.errors import InputError
from labeltrace.base.files import decode_text, kind_of, parse_json
from labeltrace.chains.judging.orders import write_order
from labeltrace.chains.searching.trace import Trace
from labeltrace.teaching.homework.hand_ins import HandIn
from labeltrace.teaching.homework.web_text import is_web_page, text_of_page
from labeltrace.teaching.practice import attempt

_PROGRAMS = {".py", ".ipynb", ".js", ".java", ".c", ".cpp", ".r", ".m", ".jl", ".sh", ".pkl"}
_NOT_TEXT = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
_LEAD = r"""^[ \t>*#_"'(\[|-]{0,20}"""
_WORDS = "q|question|answer|exercise|problem|task|frage|aufgabe|pregunta|ejercicio|exercice|vraag"
_QUESTION = re.compile(
    rf"{_LEAD}(?:{_WORDS})[ .#]*(\d{{1,2}})(?![^\W_])[*_\"'\]]*[ \t]*[:.)=,;|–—-]?[*_:]*"
    r"|(?<=[ \t,;|])(?:q|question) ?(\d{1,2})(?: ?\([^()\n]{1,40}\))? ?[:)=]",
    re.I | re.M,
)
_NUMBERED = re.compile(r"^[ \t]*\(?([1-9])([:.)])(?!\d)", re.M)
_SIGNATURE = re.compile(rf"{_LEAD}(?:sheet|name|student|id)\b.*", re.I | re.M)
_INVISIBLE = re.compile("[\x1a\u200b-\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class Answers:
    by_number: dict[int, list[str]] = field(default_factory=dict)
    """All that stands under each number, which may head several passages."""
    signature: str = ""
    """Whatever says whose file this is."""
    preamble: str = ""
    doubt: str = ""
    """About where one answer ends and the next begins."""


def read_hand_in(hand_in: HandIn, n_questions: int) -> Answers | attempt.Attempt:
    if PurePosixPath(hand_in.path).suffix.lower() in _PROGRAMS:
        raise InputError("It is a program, and none is run. Hand in what it prints.")
    text = _plain_text(hand_in)
    if not text.strip():
        raise InputError("It is empty.")
    if "Worksheet for" in text and "How to hand in" in text:
        raise InputError(
            "It is the worksheet itself, and any answers cannot be told from its text."
        )
    if not text.lstrip().startswith("{"):
        return _from_text(text, n_questions)
    document = parse_json(text)
    if kind_of(document) == attempt.KIND:
        return attempt.attempt_from(document)
    if kind_of(document) == "tree-trace" and n_questions == 1:
        return Answers({1: [write_order(Trace.from_json(text).explored)]})
    lines = [_line_of(name, value) for name, value in document.items() if value is not None]
    return _from_text("\n".join(lines), n_questions)


def legible_text(hand_in: HandIn) -> str:
    """For a person to read. Empty if the file is no text."""
    try:
        return re.sub(r"\n\s*\n", "\n", _plain_text(hand_in)).strip()
    except InputError:
        return ""


def _plain_text(hand_in: HandIn) -> str:
    if hand_in.fault:
        raise InputError(hand_in.fault)
    if hand_in.content.startswith(_NOT_TEXT) or "\0" in (text := decode_text(hand_in.content)):
        raise InputError("It is not plain text. Save it as .txt.")
    text = _INVISIBLE.sub("", text)
    return text_of_page(text) if is_web_page(text) else text


def _from_text(text: str, n_questions: int) -> Answers:
    text = "\n".join(unicodedata.normalize("NFKC", text).splitlines())
    headings, doubt = list(_QUESTION.finditer(text)), ""
    if not headings:
        numbered = list(_NUMBERED.finditer(text))
        numbered = [each for each in numbered if each[2] == numbered[0][2]]
        # With a single question, several numbers count its steps.
        headings = [] if n_questions == 1 and len(numbered) > 1 else _rising(numbered)
        if headings and headings != numbered:
            doubt = "Numbers of questions cannot be told from numbers within an answer."
    if not headings:
        if n_questions > 1:
            raise InputError('It has no line that starts with a question\'s number, as in "Q1:".')
        return Answers({1: [_SIGNATURE.sub("", text).strip()]}, " ".join(_SIGNATURE.findall(text)))
    by_number: dict[int, list[str]] = {}
    signature = [before := text[: headings[0].start()]]
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    for heading, end in zip(headings, ends, strict=True):
        first_line, _, rest = text[heading.end() : end].partition("\n")
        signature += _SIGNATURE.findall(rest)
        passage = f"{first_line}\n{_SIGNATURE.sub('', rest)}".strip()
        by_number.setdefault(int(heading[1] or heading[2]), []).append(passage)
    return Answers(by_number, "\n".join(signature), _SIGNATURE.sub("", before).strip(), doubt)


def _rising(headings: list[re.Match[str]]) -> list[re.Match[str]]:
    """A line such as "1: 0.7" within a later answer starts no question."""
    kept: list[re.Match[str]] = []
    for heading in headings:
        if not kept or heading[1] > kept[-1][1]:
            kept.append(heading)
    return kept


def _line_of(name: str, value: object) -> str:
    """An entry of a JSON file as it would be typed."""
    heading = f"Q{name}" if name.isdigit() else name
    return (
        f"{heading}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
    )
