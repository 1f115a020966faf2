"""Marks every file by itself."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import counted, listing
from labeltrace.teaching.homework.answers import Answers, legible_text, read_hand_in
from labeltrace.teaching.homework.hand_ins import HandIn
from labeltrace.teaching.homework.key import Key
from labeltrace.teaching.homework.overrides import SetOwner
from labeltrace.teaching.homework.owners import Claim, Owners
from labeltrace.teaching.homework.question import Mark
from labeltrace.teaching.homework.result import Result
from labeltrace.teaching.homework.sheet_marks import mark_answers
from labeltrace.teaching.practice.attempt import Attempt

_SIGNATURE_ROOM = 300


def mark_files(
    hand_ins: Sequence[HandIn], key: Key | None, set_owners: Sequence[SetOwner] = ()
) -> list[Result]:
    """One result for each file. Without a key, only practice attempts can be marked."""
    owners = Owners(key.sheets if key and not key.is_common else ())
    set_owners = [owner for owner in set_owners if owner.belongs_to(key)]
    results = []
    for hand_in in hand_ins:
        senders = [owner.student for owner in set_owners if owner.student and owner.fits(hand_in)]
        results.append(_mark_file(hand_in, key, owners, senders[-1] if senders else ""))
    return results


def _mark_file(hand_in: HandIn, key: Key | None, owners: Owners, sender: str) -> Result:
    result = Result(_name_from(hand_in.path), file=hand_in.path, digest=hand_in.digest)
    try:
        content, fault = read_hand_in(hand_in, len(key.sheets[0].questions) if key else 1), ""
    except InputError as error:
        content, fault = Answers(signature=legible_text(hand_in)[:_SIGNATURE_ROOM]), str(error)
    if isinstance(content, Attempt):
        return _mark_attempt(content, result)
    if key is None:
        fault = fault or "It is no practice attempt, and there is no key."
        return replace(result, note=f"Not marked. {fault}")
    if key.is_common:
        claim = Claim(key.sheets[0])
    else:
        claim = owners.chosen(sender) or owners.find(hand_in.path, content.signature)
    if (sheet := claim.sheet) is None:
        note = " ".join(filter(None, ["Not marked.", fault, claim.note]))
        return replace(result, note=note, lacks_owner=True)
    name, out_of = sheet.name or result.name, len(sheet.questions)
    result = replace(result, name=name, id=sheet.id, sheet=sheet.code, out_of=out_of)
    if fault:
        marks = (Mark(doubt=fault, answer=legible_text(hand_in)),) * out_of
        return replace(result, marks=marks, note=f"Not marked. {fault}", is_legible=False)
    marks, doubt = mark_answers(sheet, content, name), claim.doubt
    if claim.weakness and not doubt and 2 * sum(mark.credit == 1 for mark in marks) < out_of:
        doubt = f"Only {claim.weakness} says whose file this is, and few answers fit the sheet."
    extra = [f"Q{number}" for number in content.by_number if not 1 <= number <= out_of]
    note = f"{claim.note} The sheet has no {listing(extra)}.".strip() if extra else claim.note
    return replace(result, marks=tuple(mark.doubted(doubt) for mark in marks), note=note)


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
        practice_points=sum(progress.credits),
        out_of=attempt.n_steps,
        note=" ".join(notes),
    )


def _name_from(path: str) -> str:
    parts = PurePosixPath(path).with_suffix("").parts if PurePosixPath(path).name else (path,)
    return "/".join(part for part in parts if not part.lower().endswith(".zip")) or path
