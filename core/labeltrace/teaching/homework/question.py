"""What every kind of question offers."""

from typing import NamedTuple, Protocol

from labeltrace.scenarios.tree_scenario import TreeScenario


class Mark(NamedTuple):
    n_right: int
    n_steps: int
    mistake: str = ""
    """The first one."""
    view: TreeScenario | None = None
    """The student's order beside the reference."""

    @property
    def credit(self) -> float:
        return self.n_right / self.n_steps


class Question(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def form(self) -> str:
        """An answer's shape, with made-up values."""

    def solution(self) -> str: ...

    def mark(self, answer: str, student: str) -> Mark:
        """Never raises: what cannot be read is a mistake like any other."""


def stepwise(n_right: int, n_steps: int, mistake: str) -> Mark:
    """Credit for the steps before the first mistake. Going on after the end is one wrong step."""
    step = f"Entry {n_right + 1}: " if mistake else ""
    if n_steps == 0 and not mistake:
        return Mark(1, 1)
    went_on = mistake and n_right == n_steps
    return Mark(n_right, n_steps + 1 if went_on else n_steps, step + mistake)
