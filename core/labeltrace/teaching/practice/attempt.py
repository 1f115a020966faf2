"""An attempt at an exercise: every click, from which the score is worked out again."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import checked_shape, checked_version, versioned_json
from labeltrace.base.ties import log_above
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.searching.run import search
from labeltrace.chains.trees.outline import read_outline
from labeltrace.chains.trees.table_tree import TableTree
from labeltrace.grades.searching.run import search_intervals
from labeltrace.scenarios.fields import Count, Record, Title
from labeltrace.scenarios.grade_scenario import Posteriors
from labeltrace.teaching.practice.exercises import STOP, Exercise, IntervalExercise, TreeExercise
from labeltrace.teaching.round_numbers import (
    TAGS,
    has_missed,
    round_posteriors,
    tenths_outline,
    tenths_tree,
)

FORMAT = 1
KIND = "attempt"
INTERVALS = "intervals"
HINT = "?"
MAX_EXERCISE_LABELS = 4
MAX_MOVES = 400


@dataclass
class Progress:
    done: list[str] = field(default_factory=list)
    """The right moves."""
    credits: list[float] = field(default_factory=list)
    """For each: 1, a half after a hint, and 0 after a mistake."""
    mistakes: list[str] = field(default_factory=list)
    until_mistake: list[str] = field(default_factory=list)
    """The moves up to and including the first wrong one, if there is one."""
    credit_left: float = 1
    hinted: bool = False
    message: str = ""
    tone: Literal["", "right", "wrong"] = ""


class Attempt(Record):
    name: Title = ""
    method: str
    """A tree search, or "intervals" for greedy interval search."""
    seed: Count
    labels: Annotated[tuple[Title, ...], Field(max_length=MAX_EXERCISE_LABELS)]
    tree: dict[str, float] | None = None
    outline: Annotated[str, Field(max_length=500)] | None = None
    """A tree of words, which has no labels."""
    posteriors: tuple[Annotated[tuple[float, ...], Field(max_length=10)], ...] | None = None
    moves: Annotated[tuple[str, ...], Field(max_length=MAX_MOVES)] = ()

    @cached_property
    def exercise(self) -> Exercise:
        if self.method != INTERVALS:
            method = str(parse_method(self.method))
            if self.outline:
                return TreeExercise(read_outline(self.outline).tree(), method)
            return TreeExercise(TableTree(self.tree or {}, self.labels), method)
        fields = {"labels": self.labels, "posteriors": self.posteriors}
        return IntervalExercise(checked_shape(fields, Posteriors).table)

    @cached_property
    def progress(self) -> Progress:
        progress = Progress()
        for number, move in enumerate(self.moves, start=1):
            options = self.exercise.options(progress.done)
            if not options or move not in [*options, HINT]:
                raise InputError(f"Move {number} of the attempt, {quote(move)}, was not possible.")
            self._play(progress, move)
        return progress

    @property
    def finished(self) -> bool:
        return not self.exercise.options(self.progress.done)

    @property
    def n_steps(self) -> int:
        """Return the number of steps in the whole search, given the student's choices at ties."""
        done = list(self.progress.done)
        while options := self.exercise.options(done):
            done.append(next(move for move in options if not self.exercise.objection(done, move)))
        return len(done)

    def after(self, move: str) -> "Attempt":
        """Return the attempt after a move; unchanged if that is not offered or just refused."""
        options = self.exercise.options(self.progress.done)
        repeated = self.moves[-1:] == (move,) and self.progress.tone != "right"
        if not options or move not in [*options, HINT] or repeated or len(self.moves) == MAX_MOVES:
            return self
        return Attempt.model_validate(self.written() | {"moves": (*self.moves, move)})

    def to_json(self, name: str) -> str:
        return versioned_json(KIND, FORMAT, {"name": name} | self.written() | {"name": name})

    def _play(self, progress: Progress, move: str) -> None:
        exercise, done = self.exercise, progress.done
        if move == HINT:
            progress.credit_left, progress.hinted = min(progress.credit_left, 0.5), True
            progress.message, progress.tone = exercise.hint(done), ""
        elif objection := exercise.objection(done, move):
            progress.until_mistake = progress.until_mistake or [*done, move]
            progress.mistakes.append(f"Move {len(done) + 1}: {objection}")
            progress.credit_left = 0
            progress.message = f"Wrong. {objection}"
            progress.tone = "wrong"
        else:
            progress.message, progress.tone = f"Right. {exercise.praise(done, move)}", "right"
            progress.credits.append(progress.credit_left)
            progress.credit_left, progress.hinted = 1, False
            done.append(move)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if STOP in self.labels or HINT in self.labels:
            raise InputError(f'No label of an exercise can be called "{STOP}" or "{HINT}".')
        _ = self.exercise, self.progress
        return self


def attempt_from(document: object) -> Attempt:
    return checked_shape(checked_version(document, KIND, FORMAT), Attempt)


def new_attempt(method: str, n_labels: int, seed: int) -> Attempt:
    """Return a seeded attempt. Exercise 1 is a student's first, so it does not open on a tie."""
    return next(
        attempt
        for attempt in seeded_attempts(method, n_labels, seed)
        if seed != 1 or not _opens_on_a_tie(attempt.exercise)
    )


def seeded_attempts(method: str, n_labels: int, seed: int) -> Iterator[Attempt]:
    """Yield attempts on examples that make the method do some work. No labels means words."""
    rng = Random(f"exercise {seed}")
    while method == INTERVALS:
        table = round_posteriors(rng, n_labels, 5)
        if 3 <= search_intervals(table.rows, "greedy").size - n_labels <= 6:
            yield Attempt(method=method, seed=seed, labels=table.labels, posteriors=table.rows)
    while not n_labels:
        outline = tenths_outline(rng)
        words = outline.tree()
        if log_above(
            search(words, "exact").log_probability, search(words, "greedy").log_probability
        ):
            yield Attempt(method=method, seed=seed, labels=(), outline=outline.text())
    while True:
        tree = tenths_tree(rng, n_labels)
        if has_missed(tree, search(tree, "greedy")):
            yield Attempt(method=method, seed=seed, labels=TAGS[:n_labels], tree=tree.to_dict())


def _opens_on_a_tie(exercise: Exercise) -> bool:
    if (
        isinstance(exercise, TreeExercise)
        and exercise.tree.is_yes_no
        and exercise.tree.probability(()) == 0.5
    ):
        return True
    return sum(not exercise.objection([], move) for move in exercise.options([])) > 1
