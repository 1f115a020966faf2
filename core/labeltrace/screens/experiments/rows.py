"""Single rows of a finished experiment. A click opens one on its own page."""

from typing import NamedTuple

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import counted
from labeltrace.display.intervals.interval_words import amounts
from labeltrace.display.studies.study_words import look_in, written
from labeltrace.display.trees.numbers import show_pair
from labeltrace.experiments.studies.chain_outcome import ChainOutcome
from labeltrace.experiments.studies.finding import FoundRow, Reason, find_rows
from labeltrace.experiments.studies.grade_outcome import GradeOutcome
from labeltrace.experiments.studies.outcome import RowLocation
from labeltrace.grades.searching.methods import coverage_in
from labeltrace.scenarios.scenario import Scenario
from labeltrace.scenarios.study_rows import replay_of, why_no_replay
from labeltrace.screens.common.controls import Button, Note, Part, Row, Select
from labeltrace.screens.experiments.state import StudyState, one_of

Outcome = ChainOutcome | GradeOutcome

_PAGE_SIZE = 8
_BASELINES = ("independent", "iblr")
_REASONS = {"missed": "where it missed the optimum", "costly": "that cost it most nodes"}


class _Listing(NamedTuple):
    boxes: list[Part]
    method: str
    reason: Reason
    finds: list[FoundRow]
    n_in_all: int


def parts_of(outcome: Outcome | None, state: StudyState) -> list[Part]:
    if outcome is None:
        return without_models("A replay needs")
    if not any(map(_is_search, outcome.study.methods)):
        return [Note("None of these methods searches, so there is nothing to replay.")]
    if why := why_no_replay(outcome):
        return [Note(why)]
    boxes, method, reason, finds, count = _listing(outcome, state)
    parts = [Row(boxes), Note(_heading(look_in(outcome.study.kind, method).title, reason, count))]
    parts += [
        Button(_caption(outcome, find, reason), "replay", at, look="quiet")
        for at, find in enumerate(finds)
    ]
    if count > state.listed:
        parts.append(Button("Show more", "listed", min(state.listed + _PAGE_SIZE, 1_000)))
    return parts


def without_models(what_needs: str) -> list[Part]:
    why = f"{what_needs} the trained models. They are not kept with the results."
    return [Note(why), Button("Train them again", "run", "shown", look="primary")]


def replay(outcome: Outcome, state: StudyState, at: int) -> tuple[Scenario, RowLocation]:
    _, method, reason, finds, _ = _listing(outcome, state)
    if at not in range(len(finds)):
        raise InputError("That row is no longer listed.")
    location = finds[at].location
    return replay_of(outcome, location, method, missed=reason == "missed"), location


def _is_search(method: str) -> bool:
    return method not in _BASELINES and coverage_in(method) is None


def _listing(outcome: Outcome, state: StudyState) -> _Listing:
    kind, level = outcome.study.kind, None
    titles = {m: look_in(kind, m).title for m in outcome.study.methods if _is_search(m)}
    method = one_of(state.replayed or ("greedy" if kind == "grades" else ""), titles)
    boxes: list[Part] = [Select("Method", "replayed", method, titles)]
    reason: Reason = "missed"
    if kind in ("chains", "searches"):
        reason = "costly" if state.rows == "costly" else "missed"
        boxes.append(Select("Rows", "rows", reason, _REASONS))
    elif isinstance(outcome, ChainOutcome):
        levels = {str(each): f"{100 * each:g}%" for each in reversed(outcome.study.levels)}
        reason, level = "costly", float(one_of(state.noise, levels))
        boxes.append(Select("Noise", "noise", one_of(state.noise, levels), levels))
    return _Listing(boxes, method, reason, *find_rows(outcome, method, reason, level, state.listed))


def _heading(title: str, reason: Reason, count: int) -> str:
    if reason == "costly":
        return f"The rows that cost {title} most. Click one to watch its search."
    if not count:
        return f"{title} found the optimum on every row."
    return f"{title} missed on {counted(count, 'row')}; the worst come first. Click one to see why."


def _caption(outcome: Outcome, find: FoundRow, reason: Reason) -> str:
    start = f"▶ Row {find.location.row}"
    if reason == "costly":
        spent = ", and it was cut short" if find.budget_reached else ""
        mean = written("explored", find.against)
        return f"{start}: {find.value:,.0f} nodes, against a mean of {mean}{spent}"
    if isinstance(outcome, ChainOutcome):
        own, best = show_pair(find.value, find.against)
        return f"{start}: its answer has probability {own}, and the best has {best}"
    own, best = amounts(find.value, find.against)
    draw = f" in draw {find.location.fold.variant + 1:g}" if outcome.study.draws > 1 else ""
    return f"{start}{draw}: expected F₁ {own}, where {best} was possible"
