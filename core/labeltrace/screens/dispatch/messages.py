"""What a browser asks, and what it is told. `web/shell/shell_types.js` mirrors these."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import BaseModel

from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Part
from labeltrace.screens.common.screen import Download, Query, UiState
from labeltrace.screens.common.view import View
from labeltrace.screens.live.phones import Broadcast


class Request(BaseModel):
    id: str = ""
    screen: str = ""
    """The one that is shown; none before the first "arrive"."""
    actions: list[Action] = []
    ui: UiState = UiState()
    now: int = 0


class Refusal(NamedTuple):
    message: str
    rescalable: bool = False


@dataclass(frozen=True)
class Address:
    page: str
    query: Query
    is_new: bool
    """Whether it is a new entry in the browser's history."""
    step_name: str
    """What the player's step is called in it."""
    is_remembered: bool
    """Whether the page's link leads back here. A live activity only borrows its page."""


@dataclass(frozen=True)
class Dialog:
    title: str
    parts: Sequence[Part]


@dataclass(frozen=True)
class Reply:
    id: str
    screen: str
    address: Address
    view: View
    scene: str
    """The scene's fingerprint."""
    can_share: bool
    is_stored: bool
    history: Sequence[Part]
    """Undo and Redo."""
    dialog: Dialog | None
    place: Mapping[str, Any] | None
    """Where to put the player, on arrival."""
    writes: Mapping[str, str | None]
    """Changes to the browser's storage. None deletes."""
    choices: Mapping[str, Any]
    """Those of the request's ui, of which an action may have changed some."""
    warning: str
    refusals: Mapping[int, Refusal] = field(default_factory=dict)
    """By the action's place in the request."""
    downloads: Sequence[Download] = ()
    job: str = ""
    live: Broadcast | None = None

    def to_json(self) -> str:
        fields = vars(self) | {
            "refusals": {at: refusal._asdict() for at, refusal in self.refusals.items()},
            "downloads": [[name, _base64(content)] for name, content in self.downloads],
        }
        return json.dumps(fields, default=_to_dict, allow_nan=False, separators=(",", ":"))


def _to_dict(value: Any) -> dict[str, Any]:
    return value.to_dict() if isinstance(value, Part) else dict(vars(value))


def _base64(content: str | bytes) -> str:
    return b64encode(content.encode() if isinstance(content, str) else content).decode()
