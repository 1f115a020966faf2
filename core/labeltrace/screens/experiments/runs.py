"""What the screen needs from its host: someone to run an experiment while the user goes on."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, Protocol

from labeltrace.screens.experiments.state import RunConfig

if TYPE_CHECKING:
    from labeltrace.experiments.studies.chain_outcome import ChainOutcome
    from labeltrace.experiments.studies.chain_study import ChainStudy
    from labeltrace.experiments.studies.grade_outcome import GradeOutcome
    from labeltrace.experiments.studies.grade_study import GradeStudy


class RunStatus(NamedTuple):
    steps_done: int | None
    """None while it waits for its turn."""
    steps: int
    is_over: bool
    fault: str


class Runs(Protocol):
    """One user's background runs."""

    def start(self, config: RunConfig, study: ChainStudy | GradeStudy) -> None: ...

    def cancel(self) -> None: ...

    def status(self, config: RunConfig) -> RunStatus | None:
        """Return how far a run has got, or None unless it is the last that was started."""

    def outcome_of(self, config: RunConfig) -> ChainOutcome | GradeOutcome | None:
        """Return a finished run with its models, or None if the host no longer has them."""
