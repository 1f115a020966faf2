"""What every kind of question offers."""

from typing import NamedTuple, Protocol

from labeltrace.scenarios.scenario import Scenario


class Mark(NamedTuple):
    n_right: int = 0
    n_steps: int = 1
    mistake: str = ""
    """The first one."""
    view: Scenario | None = None
    """The student's order beside the reference, or the searches of their posteriors."""
    explanations: tuple[str, ...] = ()
    """The ids of the known mistakes that give this very answer."""
    doubt: str = ""
    """Why a person must look at the answer. It then earns nothing by itself, not even 0."""
    answer: str = ""
    """As the student wrote it."""
    override: float | None = None
    intervals: tuple[tuple[int, int], ...] = ()
    """The student's, for each label, as of their first mistake."""

    @property
    def credit(self) -> float | None:
        if self.override is not None:
            return self.override
        return None if self.doubt else self.n_right / self.n_steps

    @property
    def diagnosis(self) -> str | None:
        """The id of the known mistake behind the answer. If several fit, none is named."""
        return self.explanations[0] if len(self.explanations) == 1 and self.credit != 1 else None

    def doubted(self, reason: str) -> "Mark":
        """Full credit stands, since a misreading does not produce a right answer."""
        if not reason or self.doubt or self.credit == 1:
            return self
        return self._replace(doubt=reason, explanations=())


class Question(Protocol):
    @property
    def topic(self) -> str:
        """A few words that fit this question on every sheet."""

    @property
    def text(self) -> str: ...

    @property
    def form(self) -> str:
        """An answer's shape, with made-up values."""

    @property
    def words(self) -> tuple[str, ...]:
        """Those that can be part of an answer, and so are no remark."""

    def solution(self) -> str: ...

    def mark(self, answer: str) -> Mark:
        """Never raises: unless all of the answer is understood, the mark has a `doubt`."""


def stepwise(n_right: int, n_steps: int, mistake: str) -> Mark:
    """Credit for the steps before the first mistake. Going on after the end is one wrong step."""
    step = f"Entry {n_right + 1}: " if mistake else ""
    if n_steps == 0 and not mistake:
        return Mark(1, 1)
    went_on = mistake and n_right == n_steps
    return Mark(n_right, n_steps + 1 if went_on else n_steps, step + mistake)
