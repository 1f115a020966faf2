"""Intervals as people type them or programs print them: `A 1, B 2-3`, or `[[1, 1], [2, 3]]`."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from labeltrace.base.errors import quote
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching.matrix import Interval

_MOST_ENTRIES = 1_000
_GAP = r"""[\s,;|:=()\[\]{}"'`“”‘’→>]"""
_NOTHING = re.compile(rf"(?:{_GAP}|\.|->|\bthen\b|\band\b)*+")
_END = re.compile(rf"(?:stops?|none|nothing)?(?:{_GAP}|\.)*+")


class Entry(NamedTuple):
    label: int | None
    interval: Interval


def read_intervals(text: str, table: GradeTable) -> tuple[list[Entry], str]:
    """The entries before the first thing that is none, and what is wrong with that."""
    labels, grades = ([_plain(name) for name in names] for names in (table.labels, table.grades))
    grade, text = _any_of(grades), _plain(text)

    def as_run(listed: re.Match[str]) -> str:
        places = sorted(grades.index(name) for name in re.findall(grade, listed[1]))
        unbroken = places == list(range(places[0], places[-1] + 1))
        return f" {grades[places[0]]}-{grades[places[-1]]}," if unbroken else " ?"

    text = re.sub(rf"\{{\s*({grade}(?:\s*,\s*{grade})*)\s*\}}", as_run, text)
    pair = rf"""["']?({grade})["']?\s*,\s*["']?({grade})["']?"""
    named = rf"""(["']?{_any_of(labels)}["']?\s*,)?"""
    text = re.sub(rf"[(\[]\s*{named}\s*{pair}\s*[)\]]", r" \1 \2-\3,", text)
    entry = re.compile(
        rf"(?:({_any_of(labels)})(?:{_GAP}|->|\bto\b)*+)?"
        rf"({grade})(?:\s*(?:[-–—−]+|to|\.\.+|…)\s*({grade}))?(?![\w]|\.\d)"
    )
    entries: list[Entry] = []
    at = 0
    while True:
        skipped = _NOTHING.match(text, at)
        at = skipped.end() if skipped else at
        found = entry.match(text, at)
        if not found and _END.fullmatch(text, at):
            return entries, ""
        if not found or len(entries) == _MOST_ENTRIES:
            scale = f"{table.grades[0]} to {table.grades[-1]}"
            return entries, f"{quote(text[at:])} does not start with an interval of grades {scale}."
        first, last = sorted(grades.index(name) for name in (found[2], found[3] or found[2]))
        entries.append(Entry(labels.index(found[1]) if found[1] else None, (first, last)))
        at = found.end()


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _any_of(names: Sequence[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})"
