"""A question or a task, as the strip above a player shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Tone = Literal["", "right", "wrong"]


@dataclass(frozen=True)
class Button:
    text: str
    action: str
    value: str | int | None = None
    look: Literal["primary", "pressed"] | Tone = ""
    enabled: bool = True


@dataclass(frozen=True)
class Group:
    label: str
    buttons: Sequence[Button]


@dataclass(frozen=True)
class Prompt:
    title: str
    text: str
    answer: str
    groups: Sequence[Group]
    """The last one stands on the right."""
    tone: Tone = ""
    veiled: bool = False
    """Hide what the searches have not worked out yet."""
    picking: bool = False
    """A click on a node or a label sends "pick", and there is no transport."""
    walk_to: int | str | None = None
    """The keys step from the cue up to here, and beyond either end send "back" or "next"."""
