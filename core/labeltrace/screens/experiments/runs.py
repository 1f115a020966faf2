"""What the screen needs from its host: someone to run an experiment while the user goes on."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, Protocol

from labeltrace.screens.experiments.state import Order

if TYPE_CHECKING:
    from labeltrace.experiments.studies.chain_outcome import ChainOutcome
    from labeltrace.experiments.studies.chain_study import ChainStudy
    from labeltrace.experiments.studies.grade_outcome import GradeOutcome
    from labeltrace.experiments.studies.grade_study import GradeStudy


class Standing(NamedTuple):
    steps_done: int | None
    """None while it waits for its turn."""
    steps: int
    is_over: bool
    fault: str


class Runs(Protocol):
    """One user's background runs."""

    def start(self, order: Order, study: ChainStudy | GradeStudy) -> None: ...

    def cancel(self) -> None: ...

    def standing(self, order: Order) -> Standing | None:
        """Return how far a run has got, or None unless it is the last that was started."""

    def outcome_of(self, order: Order) -> ChainOutcome | GradeOutcome | None:
        """Return a finished run with its models, or None if the host no longer has them."""
