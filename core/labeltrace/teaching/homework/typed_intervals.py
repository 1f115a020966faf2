"""Intervals as people type them or programs print them: `A 1, B 2-3`, or `[[1, 1], [2, 3]]`."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching.matrix import Interval

_MOST_ENTRIES = 1_000
_GAP = r"""[\s,;|:=()\[\]{}"'`“”‘’→>]"""
_DASH = r"[-\u2010-\u2014−]"
_FILLER = r"\b(?:then|and|next|finally|widen(?:s|ed)?|label)\b"
_LINK = rf"(?:{_GAP}|->|{_DASH}|\b(?:to|grades?|gets|becomes|is|in|from|widened|interval)\b)*+"
_WORKING = re.compile(r"\((?:[^()\d]{0,30}+(?:\d?\.\d++|0,\d++|\d++ ?%))++\)")
"""A gain or an expected F beside an interval."""
_NOTHING = re.compile(rf"(?:{_GAP}|\.(?!\.)|->|{_FILLER})*+")
_END = re.compile(rf"(?:stops?|none|nothing)?(?:{_GAP}|\.(?!\.))*+")


class Entry(NamedTuple):
    label: int | None
    interval: Interval


def read_intervals(text: str, table: GradeTable) -> list[Entry]:
    labels, grades = ([_plain(name) for name in names] for names in (table.labels, table.grades))
    grade, text = _any_of(grades), _as_ranges(_plain(text), labels, grades)
    entry = re.compile(
        rf"(?:({_any_of(labels)}){_LINK})?"
        rf"({grade})(?:\s*(?:{_DASH}+|to|through|\.\.+|…)\s*({grade}))?(?![\w]|\.\d)"
    )
    entries: list[Entry] = []
    at = 0
    while True:
        skipped = _NOTHING.match(text, at)
        at = skipped.end() if skipped else at
        found = entry.match(text, at)
        if not found and _END.fullmatch(text, at):
            return entries
        if not found or len(entries) == _MOST_ENTRIES:
            scale = f"{table.grades[0]} to {table.grades[-1]}"
            raise InputError(
                f"{quote(text[at:])} does not start with an interval of grades {scale}."
            )
        first, last = sorted(grades.index(name) for name in (found[2], found[3] or found[2]))
        entries.append(Entry(labels.index(found[1]) if found[1] else None, (first, last)))
        at = found.end()


def _as_ranges(text: str, labels: list[str], grades: list[str]) -> str:
    """Rewrites sets, pairs and lists of grades in the form `1-3`, and drops the working."""
    grade, label = _any_of(grades), _any_of(labels)

    def as_run(found: re.Match[str]) -> str:
        places = sorted(grades.index(name) for name in re.findall(grade, found["grades"]))
        if places != list(range(places[0], places[-1] + 1)):
            return found[0]
        return f"{found['label']} {grades[places[0]]}-{grades[places[-1]]},"

    if half_open := re.search(r"\[[^][()]*\)|\([^][()]*\]", text):
        raise InputError(f"It is not clear whether {quote(half_open[0])} includes both its ends.")
    if not any(re.search(r"^0|\d[.,]\d|%", name) for name in grades):
        text = _WORKING.sub(" ", text)
    text = re.sub(rf"(?P<label>)\{{\s*(?P<grades>{grade}(?:\s*,\s*{grade})*)\s*\}}", as_run, text)
    pair = rf"""["']?({grade})["']?\s*,\s*["']?({grade})["']?"""
    text = re.sub(rf"""[(\[]\s*(["']?{label}["']?\s*,)?\s*{pair}\s*[)\]]""", r" \1 \2-\3,", text)
    listed = rf"{grade}(?:(?:, and |, ?| and | ){grade})++(?!\w|\.\d| ?{_DASH})"
    return re.sub(rf"(?P<label>(?<!\w){label}){_LINK}(?P<grades>{listed})", as_run, text)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _any_of(names: Sequence[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})"
