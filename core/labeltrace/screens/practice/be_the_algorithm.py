"""Be the algorithm: the student makes each move."""

import re

from pydantic import BaseModel

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import checked_shape
from labeltrace.base.phrases import file_stem
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import (
    Button,
    Fold,
    Note,
    Number,
    Part,
    Row,
    Select,
    Text,
    Upload,
)
from labeltrace.screens.common.screen import NEW, Context, Download, Query, Screen, State
from labeltrace.screens.common.view import Cue, Group, Prompt, Stage, View
from labeltrace.screens.common.work import Content, Item, ItemDraft
from labeltrace.screens.practice.links import link_for_a_class
from labeltrace.teaching.practice.attempt import (
    HINT,
    INTERVALS,
    KIND,
    Attempt,
    attempt_from,
    new_attempt,
    seeded_attempts,
)

_SEARCHES = {
    "greedy": "Greedy",
    "beam:2": "Beam, width 2",
    "beam:3": "Beam, width 3",
    "epsilon:0.25": "Cut-off 0.25 (ε-A)",
    "epsilon:0": "Uniform cost (ε-A)",
    "astar:1": "A*, depth 1",
    "astar:inf": "A*, every level",
    "exact": "Branch and bound",
    INTERVALS: "Greedy intervals",
}
_WORDS = "words"
_LABELS = {"3": "3 labels", "4": "4 labels", _WORDS: "Words"}
_LAST_EXERCISE = 999_999
_LONGEST_NAME = 100
_UNTIED = {"untied": "1"}
"""Without this, an address's moves belong to the seed's first example, tie or no tie."""


class BeState(State):
    attempt: Attempt


class _Pick(BaseModel):
    move: int | str
    """A number stands for the label of that card."""
    turn: int
    """How many moves had been made when the student saw what they clicked."""


class BeTheAlgorithmScreen(Screen[BeState]):
    name, page, title, noun = "be", "practice", "Be the algorithm", "Attempt"
    state_type, file_kind = BeState, KIND
    navigation_actions = frozenset({"search", "labels", "another"})
    skipped_by_undo = frozenset({"student"})
    clearing_undo = frozenset({"pick"})  # or a score would mean nothing

    def start(self, context: Context) -> BeState:
        return self._exercise({"search": "greedy", "labels": "3", "exercise": "1"}, "", context)

    def act(self, state: BeState, action: Action, context: Context) -> BeState:
        attempt, choice = state.attempt, _choice_of(state.attempt)
        match action.name:
            case "search" | "labels" as name:
                return self._exercise(choice | {name: action.read(str)}, attempt.name, context)
            case "exercise":
                number = action.whole_number("The exercise", 1, _LAST_EXERCISE)
                return self._exercise(choice | {"exercise": str(number)}, attempt.name, context)
            case "another":
                number = attempt.seed % _LAST_EXERCISE + 1
                return self._exercise(choice | {"exercise": str(number)}, attempt.name, context)
            case "restart":
                return BeState(attempt=attempt.but(moves=()))
            case "student":
                return state.but(attempt=attempt.but(name=action.read(str)[:_LONGEST_NAME]))
            case "pick" if (moved := _after(attempt, action.read(_Pick))) is not attempt:
                return BeState(attempt=moved, work=state.work or NEW)
            case "save_attempt":
                context.downloads.append(_file_of(attempt))
        return state

    def view(self, state: BeState, context: Context) -> View:
        attempt, progress = state.attempt, state.attempt.progress
        kind, step = ("intervals", 0) if attempt.method == INTERVALS else ("tree", "end")
        cue = Cue(f"{_choice_of(attempt)} {attempt.moves}", {"step": step})
        scene = attempt.exercise.scene(progress.done, hinted=progress.hinted)
        link = link_for_a_class(self.name, _choice_of(attempt), context)
        return View([*_controls(attempt), link], Stage(kind, scene, cue, _prompt(attempt)))

    def address(self, state: BeState, context: Context) -> Query:
        attempt, query = state.attempt, _choice_of(state.attempt)
        if not attempt.moves:
            return query
        is_first = _example(attempt) == _example(_first_seeded(query))
        return query | {"moves": " ".join(attempt.moves)} | ({} if is_first else _UNTIED)

    def from_address(self, query: Query, present: BeState, context: Context) -> BeState:
        """Resume the saved attempt at this exercise, unless the address holds other moves."""
        if query.keys().isdisjoint({"search", "labels", "exercise"}):
            return present
        choice = {"search": "greedy", "labels": "3", "exercise": "1", **query}
        return self._exercise(
            choice, present.attempt.name, context, tuple(query.get("moves", "").split())
        )

    def from_file(self, document: object, present: BeState, context: Context) -> BeState:
        state = BeState(attempt=_on_this_page(attempt_from(document)))
        return state.but(work=context.work.find(self.name, self.to_item(state).content) or NEW)

    def to_item(self, state: BeState) -> ItemDraft:
        attempt = state.attempt
        size = _LABELS[_choice_of(attempt)["labels"]].lower()
        name = f"{_SEARCHES[attempt.method]}, {size}, exercise {attempt.seed}"
        return ItemDraft(name, attempt.written())

    def from_item(self, id_: str, item: Item, present: BeState, context: Context) -> BeState:
        return BeState(attempt=checked_shape(item.content, Attempt), work=id_)

    def check(self, content: Content) -> None:
        _on_this_page(checked_shape(content, Attempt))

    def _exercise(
        self, choice: Query, student: str, context: Context, moves: tuple[str, ...] = ()
    ) -> BeState:
        """Return the last attempt at this exercise that began with these moves, or a new one."""
        _check(choice)
        fresh = new_attempt(choice["search"], _n_labels(choice), int(choice["exercise"]))
        if moves and not _UNTIED.items() <= choice.items():
            fresh = _first_seeded(choice)
        for id_, item in context.work.items(self.name).items():
            saved = item.content
            exercise = (saved["method"], saved["seed"], len(saved["labels"]))
            is_same = exercise == (fresh.method, fresh.seed, len(fresh.labels))
            if is_same and tuple(saved.get("moves", ())[: len(moves)]) == moves:
                attempt = checked_shape(saved, Attempt)
                if not moves or _example(attempt) == _example(fresh):
                    return BeState(attempt=attempt, work=id_)
        return BeState(attempt=fresh.but(name=student, moves=moves))


def _choice_of(attempt: Attempt) -> dict[str, str]:
    return {
        "search": attempt.method,
        "labels": _WORDS if attempt.outline else str(len(attempt.labels)),
        "exercise": str(attempt.seed),
    }


def _n_labels(choice: Query) -> int:
    """Return 0 for a tree of words. Intervals have none, and get the fewest labels."""
    if choice["labels"] == _WORDS:
        return 3 if choice["search"] == INTERVALS else 0
    return int(choice["labels"])


def _first_seeded(choice: Query) -> Attempt:
    return next(seeded_attempts(choice["search"], _n_labels(choice), int(choice["exercise"])))


def _example(attempt: Attempt) -> object:
    return attempt.tree or attempt.outline or attempt.posteriors


def _check(choice: Query) -> None:
    for name, is_allowed in [
        ("search", choice["search"] in _SEARCHES),
        ("labels", choice["labels"] in _LABELS),
        ("exercise", re.fullmatch("0{0,3}[1-9][0-9]{0,5}", choice["exercise"])),
    ]:
        if not is_allowed:
            raise InputError(f"The link's {name} cannot be {quote(choice[name])}.")


def _on_this_page(attempt: Attempt) -> Attempt:
    try:
        _check(_choice_of(attempt))
    except InputError as error:
        raise InputError("This attempt is not at one of this page's exercises.") from error
    return attempt


def _after(attempt: Attempt, pick: _Pick) -> Attempt:
    """Apply a move, unless it repeats one whose answer is still unseen, as in a double click."""
    is_card = isinstance(pick.move, int) and pick.move in range(len(attempt.labels))
    move = attempt.labels[int(pick.move)] if is_card else str(pick.move)
    is_repeat = pick.turn < len(attempt.moves) and attempt.moves[-1:] == (move,)
    return attempt if is_repeat else attempt.after(move)


def _file_of(attempt: Attempt) -> Download:
    name = attempt.name.strip()
    if not name:
        raise InputError("Saving needs your name.")
    stem = file_stem(f"{name[:40]} {attempt.method} {attempt.seed}")
    return Download(f"{stem}.json", attempt.to_json(name))


def _controls(attempt: Attempt) -> list[Part]:
    choice, is_named = _choice_of(attempt), bool(attempt.name.strip())
    sizes = {
        key: name for key, name in _LABELS.items() if key != _WORDS or attempt.method != INTERVALS
    }
    labels = Select("Example", "labels", choice["labels"], sizes)
    return [
        Select("Search", "search", attempt.method, _SEARCHES),
        Row([labels, Number("Exercise", "exercise", attempt.seed, 1, _LAST_EXERCISE)], wraps=False),
        Text("Your name", "student", attempt.name, _LONGEST_NAME, live=True),
        Button("Save my attempt", "save_attempt", enabled=is_named and bool(attempt.moves)),
        Note(
            "A move cannot be undone."
            if is_named and attempt.moves
            else "Saving needs your name and a move. A move cannot be undone.",
            "caption",
        ),
        Fold("Go on with a saved attempt", [Upload("An attempt file", "open_file", 1)]),
    ]


def _prompt(attempt: Attempt) -> Prompt:
    exercise, progress = attempt.exercise, attempt.progress
    score = f"Score: {sum(progress.credits):g} of {len(progress.done)}"
    title = f"Be {exercise.title}."
    if attempt.finished:
        text = (
            f"The search is over. {score}. Step through it again, or type your name on the left "
            "and save your attempt."
        )
        again = [Button("Try again", "restart"), Button("Next exercise", "another", look="primary")]
        return Prompt(title, text, progress.message, [Group("", again)], progress.tone)

    on_tree = attempt.method != INTERVALS
    turn = len(attempt.moves)
    moves = [
        Button(exercise.label(move), "pick", {"move": move, "turn": turn})
        for move in exercise.options(progress.done)
    ]
    hint = Button("Hint (costs half the step)", "pick", {"move": HINT, "turn": turn})
    groups = [
        Group("Take:" if on_tree else "Widen:", moves),
        Group(score if progress.done else "", [hint]),
    ]
    return Prompt(
        title, exercise.task, progress.message, groups, progress.tone, veiled=on_tree, picking=turn
    )
