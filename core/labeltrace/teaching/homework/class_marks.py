"""From the marks of files to one result for each student, with the lecturer's overrides."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from labeltrace.base.errors import InputError
from labeltrace.teaching.homework.hand_ins import HandIn
from labeltrace.teaching.homework.key import Key
from labeltrace.teaching.homework.marking import mark_files
from labeltrace.teaching.homework.overrides import Overrides, SetMark, named_by
from labeltrace.teaching.homework.question import Mark
from labeltrace.teaching.homework.result import Result
from labeltrace.teaching.homework.sheet_marks import NO_ANSWER

_NOTHING = "Nothing handed in."


class ClassMarks(NamedTuple):
    results: list[Result]
    """The roster in its order, then practice attempts and files that belong to nobody on it."""
    unused: list[str]
    """The overrides that fit nothing, each in a few words."""
    n_foreign: int
    """How many more were set for another homework."""
    files: Sequence[Result]
    """The result of each file, before any mark was set."""


def mark_all(
    hand_ins: Sequence[HandIn], key: Key | None, overrides: Overrides | None = None
) -> ClassMarks:
    overrides = overrides or Overrides()
    return class_marks(mark_files(hand_ins, key, overrides.owners), key, overrides)


def class_marks(files: Sequence[Result], key: Key | None, overrides: Overrides) -> ClassMarks:
    by_sheet: dict[str, list[Result]] = defaultdict(list)
    for result in files:
        by_sheet[result.sheet].append(result)
    groups = [
        _with_gaps_doubted(by_sheet[sheet.code])
        or [Result(sheet.name, sheet.id, sheet.code, out_of=len(sheet.questions), note=_NOTHING)]
        for sheet in (key.sheets if key and not key.is_common else ())
    ] + [[result] for result in by_sheet[""]]
    everyone = [result for group in groups for result in group]
    decided = overrides.decided.belonging_to(key, files)
    set_marks: dict[tuple[str, str], list[SetMark]] = defaultdict(list)
    unused = []
    for set_mark in decided.marks:
        fitting = list(filter(set_mark.fits, named_by(set_mark.student, everyone)))
        for result in fitting:
            set_marks[result.sheet, result.file].append(set_mark)
        if not fitting:
            unused.append(set_mark.about)
    for owner in decided.owners:
        given = named_by(owner.student or "", everyone)
        if not any(each.file == owner.file and owner.digest in ("", each.digest) for each in given):
            unused.append(owner.about)
    results = [
        _best_of([_overridden(each, set_marks[each.sheet, each.file]) for each in group])
        for group in groups
    ]
    return ClassMarks(results, unused, len(overrides.decided) - len(decided), files)


def _with_gaps_doubted(files: list[Result]) -> list[Result]:
    """Return a student's files, with a missing answer unread if another file may have it."""

    def doubted(mark: Mark, at: int, others: list[Result]) -> Mark:
        for other in others if mark.mistake == NO_ANSWER else ():
            if other.fits_key and other.marks[at].mistake != NO_ANSWER:
                doubt = f"This file has no answer, but {other.file} may."
                # An override holds while this text is the same, so it must change with the file.
                text = other.marks[at].answer or f"(A file with the fingerprint {other.digest})"
                return Mark(doubt=doubt, answer=text)
        return mark

    return [
        replace(each, marks=tuple(doubted(mark, at, files) for at, mark in enumerate(each.marks)))
        for each in files
    ]


def _overridden(result: Result, set_marks: list[SetMark]) -> Result:
    marks, total = list(result.marks), None
    for set_mark in set_marks:
        points, most = set_mark.points or 0.0, 1 if set_mark.question else result.out_of
        if not 0 <= points <= most:
            raise InputError(f"{set_mark.about}: the points must be 0 to {most}, not {points:g}.")
        if set_mark.question:
            at = set_mark.question - 1
            marks[at] = marks[at]._replace(override=points)
        else:
            total = points
    note = " ".join([result.note, *_conflicts(set_marks)]).strip()
    return replace(result, marks=tuple(marks), override=total, note=note)


def _conflicts(set_marks: list[SetMark]) -> list[str]:
    points: dict[int | None, set[float | None]] = defaultdict(set)
    for set_mark in set_marks:
        points[set_mark.question].add(set_mark.points)
    names = [
        f"Q{number}" if number else "the total" for number in points if len(points[number]) > 1
    ]
    return [f"The overrides disagree on {name}, and the last counts." for name in names]


def _best_of(files: list[Result]) -> Result:
    best = max(files, key=_promise)
    others = [
        f"{other.file} ({'not marked' if other.points is None else f'{other.points:.2f}'})"
        for other in files
        if other is not best
    ]
    remark = f" This is the best of their files; the rest: {', '.join(others)}." if others else ""
    return replace(best, note=(best.note + remark).strip())


def _promise(result: Result) -> tuple[bool, bool, bool, float, int]:
    """Rank a file by what it could still earn. A mark that the lecturer lowers must not put
    another file ahead, so only the marks of unread answers count as set."""
    credits = [mark.credit if mark.doubt else mark.n_right / mark.n_steps for mark in result.marks]
    most = sum(1 if credit is None else credit for credit in credits)
    return (
        result.override is not None,
        result.fits_key,
        result.is_legible,
        most,
        -len(result.unread),
    )
