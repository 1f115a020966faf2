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
from labeltrace.teaching.practice import attempt

_PROGRAMS = {".py", ".ipynb", ".js", ".java", ".c", ".cpp", ".r", ".m", ".jl", ".sh", ".pkl"}
_NOT_TEXT = (b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
_LEAD = r"""^[ \t>*#_"'-]*"""
_QUESTION = re.compile(
    rf"{_LEAD}(?:q|question|answer)[ .]*(\d{{1,2}})\b[*_\"']*[ \t]*[:.)=,;-]?[*_]*", re.I | re.M
)
_NUMBERED = re.compile(r"^[ \t]*\(?([1-9])[:.)](?!\d)", re.M)
_SIGNATURE = re.compile(rf"{_LEAD}(?:sheet|name|student|id)\b.*", re.I | re.M)
_REMARK = re.compile(
    r"(?:(?<=\S)[ \t]+#|^[ \t]*#(?![ #]*q(?:uestion)? ?\d)|//).*|^```.*|\x1a|\u200b", re.I | re.M
)


@dataclass(frozen=True)
class Answers:
    by_number: dict[int, str] = field(default_factory=dict)
    signature: str = ""
    """Whatever says whose file this is."""


def read_hand_in(hand_in: HandIn, n_questions: int) -> Answers | attempt.Attempt:
    if hand_in.fault:
        raise InputError(hand_in.fault)
    if PurePosixPath(hand_in.path).suffix.lower() in _PROGRAMS:
        raise InputError("It is a program, and none is run. Hand in what it prints.")
    text = decode_text(hand_in.content).lstrip("\ufeff")
    if hand_in.content.startswith(_NOT_TEXT) or "\0" in text:
        raise InputError("It is not plain text. Save it as .txt.")
    if not text.strip():
        raise InputError("It is empty.")
    if not text.lstrip().startswith("{"):
        return _from_text(text, n_questions)
    document = parse_json(text)
    if kind_of(document) == attempt.KIND:
        return attempt.attempt_from(document)
    if kind_of(document) == "tree-trace" and n_questions == 1:
        return Answers({1: write_order(Trace.from_json(text).explored)})
    lines = [_line_of(name, value) for name, value in document.items() if value is not None]
    return _from_text("\n".join(lines), n_questions)


def _from_text(text: str, n_questions: int) -> Answers:
    text = "\n".join(unicodedata.normalize("NFKC", text).splitlines())
    signature = " ".join(_SIGNATURE.findall(text))
    text = _REMARK.sub("", _SIGNATURE.sub("", text))
    marks = list(_QUESTION.finditer(text)) or _rising(list(_NUMBERED.finditer(text)))
    if not marks:
        if n_questions > 1:
            raise InputError('It has no line that starts with a question\'s number, as in "Q1:".')
        return Answers({1: text}, signature)
    by_number: dict[int, str] = {}
    for mark, end in zip(marks, [*(mark.start() for mark in marks[1:]), len(text)], strict=True):
        # A later answer replaces an earlier one, as a correction would.
        by_number[int(mark[1])] = text[mark.end() : end].strip()
    return Answers(by_number, f"{signature} {text[: marks[0].start()]}")


def _rising(marks: list[re.Match[str]]) -> list[re.Match[str]]:
    """A line such as "1: 0.7" within a later answer starts no question."""
    kept: list[re.Match[str]] = []
    for mark in marks:
        if not kept or mark[1] > kept[-1][1]:
            kept.append(mark)
    return kept


def _line_of(name: str, value: object) -> str:
    """An entry of a JSON file as it would be typed."""
    heading = f"Q{name}" if name.isdigit() else name
    return f"{heading}: {json.dumps(value, ensure_ascii=False)}".replace("\\n", " ")
