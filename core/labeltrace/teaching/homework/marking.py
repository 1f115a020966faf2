"""Marks every file by itself, and gives each student of the roster one result."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from labeltrace.base.errors import InputError
from labeltrace.base.files import decode_text
from labeltrace.base.phrases import counted, listing
from labeltrace.teaching.homework.answers import Answers, read_hand_in
from labeltrace.teaching.homework.hand_ins import HandIn
from labeltrace.teaching.homework.key import Key, Sheet
from labeltrace.teaching.homework.owners import Owners
from labeltrace.teaching.homework.question import Mark
from labeltrace.teaching.practice.attempt import Attempt


@dataclass(frozen=True)
class Result:
    name: str
    id: str = ""
    sheet: str = ""
    file: str = ""
    marks: tuple[Mark, ...] = ()
    points: float | None = None
    """None where nothing could be marked, which is not the same as 0."""
    out_of: int = 0
    note: str = ""

    @property
    def who(self) -> str:
        return f"{self.name} ({self.id})" if self.id and self.id != self.name else self.name

    @property
    def percent(self) -> float | None:
        return None if self.points is None else 100 * self.points / self.out_of


def mark_all(hand_ins: Sequence[HandIn], key: Key | None) -> list[Result]:
    """The roster in its order, then practice attempts and files that belong to nobody on it.
    Without a key, only practice attempts can be marked."""
    owners = Owners(key.sheets if key and not key.is_common else ())
    results = [_mark_file(hand_in, key, owners) for hand_in in hand_ins]
    by_sheet: dict[str, list[Result]] = {}
    for result in results:
        by_sheet.setdefault(result.sheet, []).append(result)
    return [_one_of(sheet, by_sheet.get(sheet.code, [])) for sheet in owners.sheets] + by_sheet.get(
        "", []
    )


def mark_answers(sheet: Sheet, answers: Answers, student: str) -> tuple[Mark, ...]:
    return tuple(
        question.mark(text, student)
        if (text := answers.by_number.get(number, "")).strip()
        else Mark(0, 1, "No answer.")
        for number, question in enumerate(sheet.questions, start=1)
    )


def _mark_file(hand_in: HandIn, key: Key | None, owners: Owners) -> Result:
    unclaimed = Result(_name_from(hand_in.path), file=hand_in.path)
    try:
        content = read_hand_in(hand_in, len(key.sheets[0].questions) if key else 1)
    except InputError as error:
        sheet, _ = owners.find(hand_in.path, decode_text(hand_in.content[:300]))
        return replace(_claimed(unclaimed, sheet), note=f"Not marked. {error}")
    if isinstance(content, Attempt):
        return _mark_attempt(content, unclaimed)
    if key is None:
        return replace(
            unclaimed, note="Not marked. It is no practice attempt, and there is no key."
        )
    sheet, doubt = (
        (key.sheets[0], "") if key.is_common else owners.find(hand_in.path, content.signature)
    )
    if sheet is None:
        return replace(unclaimed, note=f"Not marked. {doubt}")
    result = unclaimed if key.is_common else _claimed(unclaimed, sheet)
    marks = mark_answers(sheet, content, result.name)
    extra = [f"Q{number}" for number in content.by_number if not 1 <= number <= len(marks)]
    note = f"{doubt} The sheet has no {listing(extra)}.".strip() if extra else doubt
    points = sum(mark.credit for mark in marks)
    return replace(result, marks=marks, points=points, out_of=len(marks), note=note)


def _mark_attempt(attempt: Attempt, unclaimed: Result) -> Result:
    progress = attempt.progress
    about = f"Practice: {attempt.exercise.title}, {counted(len(attempt.labels), 'label')}"
    notes = [f"{about}, exercise {attempt.seed}."]
    if not attempt.finished:
        notes.append("Not finished.")
    notes += progress.mistakes[:1]
    return replace(
        unclaimed,
        name=attempt.name or unclaimed.name,
        points=sum(progress.credits),
        out_of=attempt.n_steps,
        note=" ".join(notes),
    )


def _name_from(path: str) -> str:
    parts = PurePosixPath(path).with_suffix("").parts if PurePosixPath(path).name else (path,)
    return "/".join(part for part in parts if not part.lower().endswith(".zip")) or path


def _claimed(result: Result, sheet: Sheet | None) -> Result:
    return replace(result, name=sheet.name, id=sheet.id, sheet=sheet.code) if sheet else result


def _one_of(sheet: Sheet, results: list[Result]) -> Result:
    if not results:
        return Result(sheet.name, sheet.id, sheet.code, note="Nothing handed in.")
    best = max(results, key=lambda result: -1 if result.points is None else result.points)
    others = [
        f"{other.file} ({'not marked' if other.points is None else f'{other.points:.2f}'})"
        for other in results
        if other is not best
    ]
    remark = f" This is the best of their files; the rest: {', '.join(others)}." if others else ""
    return replace(best, note=(best.note + remark).strip())
