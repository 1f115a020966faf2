"""Marks each file, and holds back those that may answer another homework."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import counted, listing
from labeltrace.chains.trees.table_tree import TableTree
from labeltrace.chains.trees.tree import read_prefix
from labeltrace.scenarios.grade_scenario import GradeScenario, table_fields
from labeltrace.scenarios.scenario import Scenario
from labeltrace.scenarios.tree_scenario import table_scenario
from labeltrace.teaching.homework.answers import Answers, legible_text, read_hand_in
from labeltrace.teaching.homework.hand_ins import HandIn
from labeltrace.teaching.homework.key import Key
from labeltrace.teaching.homework.order_question import NodeOrder
from labeltrace.teaching.homework.overrides import SetOwner
from labeltrace.teaching.homework.owners import Claim, Owners
from labeltrace.teaching.homework.question import Mark
from labeltrace.teaching.homework.result import Result
from labeltrace.teaching.homework.sheet_marks import NO_ANSWER, mark_answers
from labeltrace.teaching.mistakes.intervals import mistakes_in_moves
from labeltrace.teaching.mistakes.orders import mistakes_in_order
from labeltrace.teaching.practice.attempt import Attempt
from labeltrace.teaching.practice.exercises import STOP, TreeExercise

_SIGNATURE_ROOM = 300
_FEWEST_TO_JUDGE_A_BATCH = 3


def mark_files(
    hand_ins: Sequence[HandIn], key: Key | None, set_owners: Sequence[SetOwner] = ()
) -> list[Result]:
    """Return one result for each file. Without a key, only practice attempts can be marked."""
    owners = Owners(key.sheets if key and not key.is_common else ())
    set_owners = [owner for owner in set_owners if owner.homework in ("", key and key.homework)]
    results, confirmed = [], set()
    for hand_in in hand_ins:
        senders = [owner.student for owner in set_owners if owner.student and owner.fits(hand_in)]
        results.append(_mark_file(hand_in, key, owners, senders[-1] if senders else ""))
        if senders:
            confirmed.add(hand_in.path)
    return _judged_as_a_batch(results, key, confirmed) if key and not key.is_common else results


def _judged_as_a_batch(results: list[Result], key: Key, confirmed: set[str]) -> list[Result]:
    """Return the results. If most files do not fit the key, the few that do may fit by chance,
    and are held back too unless their code or the lecturer vouches for them."""
    placed = [each for each in results if each.sheet]
    # In a key of format 1, a code does not follow from the questions, and so proves little.
    unproven = [r for r in placed if r.file not in confirmed and not (key.id and r.has_code)]
    misfits = [each for each in unproven if not each.fits_key or _is_mostly_wrong(each.marks)]
    n_students = len({each.sheet for each in misfits})
    if n_students < _FEWEST_TO_JUDGE_A_BATCH or 3 * len(misfits) <= 2 * len(placed):
        return results
    reason = f"Most of these files do not fit the key of {quote(key.title)}."
    held = {each.file: _held_back(each, reason) for each in unproven if each.fits_key}
    return [held.get(each.file, each) for each in results]


def _why_it_may_not_fit(marks: Sequence[Mark], claim: Claim, key: Key) -> str:
    """Return why a file may answer another sheet than the one it was marked against, or ""."""
    if claim.has_unknown_code and _is_mostly_wrong(marks, fewest=1):
        return f"{claim.doubt} It seems to be for another homework than {quote(key.title)}."
    if claim.has_code or claim.doubt:
        return ""
    if claim.weakness and 2 * sum(mark.credit == 1 for mark in marks) < len(marks):
        return f"Only {claim.weakness} says whose file this is, and few answers fit the sheet."
    if _is_mostly_wrong(marks):
        return "It has no sheet code and few right answers, so it may be for another homework."
    return ""


def _is_mostly_wrong(marks: Sequence[Mark], fewest: int = 2) -> bool:
    """Return whether the answers do no better than those to another sheet would by chance."""
    n_right = sum(mark.credit == 1 for mark in marks)
    n_wrong = sum(bool(mark.mistake) and mark.mistake != NO_ANSWER for mark in marks)
    return n_wrong >= fewest and n_wrong > 2 * n_right


def _held_back(result: Result, reason: str) -> Result:
    marks = tuple(mark._replace(doubt=reason, view=None, explanations=()) for mark in result.marks)
    return replace(result, marks=marks, note=f"Not marked. {reason}", fits_key=False)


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
    result = replace(result, has_code=claim.has_code)
    if fault:
        marks = (Mark(doubt=fault, answer=legible_text(hand_in)),) * out_of
        return replace(result, marks=marks, note=f"Not marked. {fault}", is_legible=False)
    marks = mark_answers(sheet, content)
    if not key.is_common and (misfit := _why_it_may_not_fit(marks, claim, key)):
        return _held_back(replace(result, marks=marks), misfit)
    extra = [f"Q{number}" for number in content.by_number if not 1 <= number <= out_of]
    note = f"{claim.note} The sheet has no {listing(extra)}.".strip() if extra else claim.note
    return replace(result, marks=tuple(mark.doubted(claim.doubt) for mark in marks), note=note)


def _mark_attempt(attempt: Attempt, unclaimed: Result) -> Result:
    progress = attempt.progress
    size = "words" if attempt.outline else counted(len(attempt.labels), "label")
    about = f"Practice: {attempt.exercise.title}, {size}"
    notes = [f"{about}, exercise {attempt.seed}."]
    if not attempt.finished:
        notes.append("Not finished.")
    notes += progress.mistakes[:1]
    return replace(
        unclaimed,
        name=attempt.name or unclaimed.name,
        practice_points=sum(progress.credits),
        practice_mistake=_first_mistake(attempt),
        out_of=attempt.n_steps,
        note=" ".join(notes),
    )


def _first_mistake(attempt: Attempt) -> Mark | None:
    """Return an attempt's first wrong move as a mark. It was corrected at once, so the moves
    after it no longer follow the student's own rule."""
    exercise, moves = attempt.exercise, attempt.progress.until_mistake
    if not moves:
        return None
    view: Scenario | None
    if isinstance(exercise, TreeExercise):
        if not isinstance(exercise.tree, TableTree):  # known mistakes are those of yes/no trees
            return Mark(mistake=attempt.progress.mistakes[0])
        order = tuple(map(read_prefix, moves))
        question = NodeOrder(table_scenario(exercise.tree), exercise.method)
        view = question.view_of(order, len(order) - 1)
        found = mistakes_in_order(exercise.tree, exercise.method, order, is_whole=False)
    else:
        table = exercise.table
        view = GradeScenario(**table_fields(table), step=len(moves) + 1)
        labels = [None if move == STOP else table.labels.index(move) for move in moves]
        found = mistakes_in_moves(table, labels)
    return Mark(mistake=attempt.progress.mistakes[0], view=view, explanations=found)


def _name_from(path: str) -> str:
    parts = PurePosixPath(path).with_suffix("").parts if PurePosixPath(path).name else (path,)
    return "/".join(part for part in parts if not part.lower().endswith(".zip")) or path
