"""All that a screen shows. `web/shell/shell_types.js` describes the same for the browser."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from labeltrace.display.look import Figure
from labeltrace.screens.common.controls import Button, Part, Tone


@dataclass(frozen=True)
class Group:
    label: str
    buttons: Sequence[Button]


@dataclass(frozen=True)
class Tally:
    choice: str
    counts: Sequence[int]
    totals: Sequence[int]
    """Both have a number for each time that the class voted."""
    is_right: bool


@dataclass(frozen=True)
class Poll:
    """A live class's vote on a prompt. Phones get all of it but the tallies."""

    key: str
    is_open: bool
    choices: Sequence[str]
    things: Sequence[str]
    right: Sequence[int]
    """Empty until the reveal."""
    tallies: Sequence[Tally]
    taps: Mapping[str, int] = field(default_factory=dict)
    """The choice that a tap on each node makes."""
    intervals: Sequence[tuple[int, int]] = ()
    """For each thing that is rated."""


@dataclass(frozen=True)
class Prompt:
    """A question or a task, in a strip above the player."""

    title: str
    text: str
    answer: str
    groups: Sequence[Group]
    """The last one stands on the right."""
    tone: Tone = ""
    veiled: bool = False
    """Hide what the searches have not worked out yet."""
    picking: int | None = None
    """The turn for which a click on a node or a label sends "pick". There is no transport then."""
    walk_to: int | str | None = None
    """The keys step from the cue up to here, and beyond either end send "back" or "next"."""
    retraced: bool = False
    """The player starts at the far end of that walk."""
    hands: Sequence[tuple[str, int]] = ()
    """Each choice with its count. A change sends "hands"."""
    poll: Poll | None = None
    clicker: Mapping[str, Button] = field(default_factory=dict)
    """What the keys for "step" and "back" send, in place of moving the player."""


@dataclass(frozen=True)
class Cue:
    """Sends the player to a place, once for each id."""

    id: str
    place: Mapping[str, Any]


@dataclass(frozen=True)
class Stage:
    """A player, and what it plays."""

    kind: str
    scene: str
    """As JSON."""
    cue: Cue | None = None
    prompt: Prompt | None = None


@dataclass(frozen=True)
class View:
    sidebar: Sequence[Part] = ()
    stage: Stage | None = None
    main: Sequence[Part] = ()
    """Under a stage, this is headed "Comparison"."""
    charts: Mapping[str, Figure] = field(default_factory=dict)
    """By title. They come last."""
    waiting: bool = False
    """Whether to send "poll" in a moment."""
    long_wait: str = ""
    """What to say if the next reply takes long."""
    unsaved: bool = False
    """Whether to warn before the tab is closed."""
    beside: Sequence[Part] = ()
    """To the left of the stage, or above it on a narrow screen."""
