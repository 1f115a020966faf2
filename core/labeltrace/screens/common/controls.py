"""The parts of a view. `web/controls/` draws them, and knows nothing of what they mean.

A control sends its `action`, its `item` and its new value. A `local` one changes no state: its
value comes back in `UiState.choices`. All text is shown as text.
"""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from labeltrace.display.table import Table

Tone = Literal["", "right", "wrong"]


@dataclass(frozen=True)
class Part:
    def to_dict(self) -> dict[str, Any]:
        return {"kind": type(self).__name__.lower(), **vars(self)}


@dataclass(frozen=True)
class Control(Part):
    label: str
    action: str
    _: KW_ONLY
    item: str | int = 0
    """Which one of several, such as the number of a search."""
    help: str = ""
    local: bool = False
    look: (
        Literal["", "lead", "unlabelled", "short", "list", "primary", "pressed", "quiet", "program"]
        | Tone
    ) = ""


@dataclass(frozen=True)
class Button(Control):
    value: Any = None
    enabled: bool = True
    repeats: bool = False
    """Whether a double click counts twice."""
    face: str = ""
    """Shown in place of the label, which is then only spoken."""
    name: str = ""


@dataclass(frozen=True)
class Select(Control):
    value: str
    options: Mapping[Any, str]
    """Titles by value."""

    def to_dict(self) -> dict[str, Any]:
        # As pairs, because JavaScript would sort keys that look like numbers.
        return super().to_dict() | {"options": [*map(list, self.options.items())]}


@dataclass(frozen=True)
class Picks(Control):
    """A choice of several options, in the order picked."""

    value: Sequence[str]
    options: Mapping[str, str]
    placeholder: str = "Add…"
    most: int = 1_000

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"options": [*map(list, self.options.items())]}


@dataclass(frozen=True)
class Text(Control):
    value: str = ""
    most: int = 200
    lines: int = 1
    placeholder: str = ""
    live: bool = False
    """Sent while it is typed, and not only on Enter."""
    secret: bool = False
    private: bool = False
    """Never in the browser's storage, even while it is on its way. A secret is private too."""


@dataclass(frozen=True)
class Number(Control):
    value: int
    low: int
    high: int


@dataclass(frozen=True)
class Slider(Control):
    value: float
    low: float
    high: float
    step: float = 1
    unit: str = ""


@dataclass(frozen=True)
class Toggle(Control):
    value: bool


@dataclass(frozen=True)
class Upload(Control):
    """A file picker. Its value is the file's content, in base 64."""

    limit_mb: int


@dataclass(frozen=True)
class Files(Control):
    """A picker that uploads into the server's memory for this tab. It sends `UploadedFile`s."""

    limit_mb: int
    several: bool = False


@dataclass(frozen=True)
class Form(Control):
    """Fields with one button, which sends all their values, keyed by their actions."""

    fields: Sequence[Part]


@dataclass(frozen=True)
class Tabs(Control):
    """A row of tabs. `parts` holds only those of the open one."""

    value: str
    titles: Sequence[str]
    parts: Sequence[Part]
    local: bool = field(default=True, kw_only=True)


@dataclass(frozen=True)
class Row(Part):
    parts: Sequence[Part]
    wraps: bool = True


@dataclass(frozen=True)
class Fold(Part):
    title: str
    parts: Sequence[Part]


@dataclass(frozen=True)
class Note(Part):
    text: str
    look: Literal["", "caption", "heading", "label", "strong", "warning", "alert"] = ""
    name: str = ""
    """For tests to find it by."""


@dataclass(frozen=True)
class Prose(Part):
    """Our own words, in which **bold** and `code` are marked."""

    text: str


@dataclass(frozen=True)
class Code(Part):
    """Preformatted text, with a button that copies it."""

    text: str
    name: str
    wraps: bool = False


@dataclass(frozen=True)
class Quotes(Part):
    """Texts side by side, just as they were typed, under a title and a sentence."""

    title: str
    sentence: str
    texts: Mapping[str, str]
    """By caption."""
    name: str


@dataclass(frozen=True)
class Image(Part):
    svg: str
    description: str
    name: str = ""


@dataclass(frozen=True)
class Progress(Part):
    share: float
    text: str


@dataclass(frozen=True)
class Grid(Part):
    table: Table
    name: str

    def to_dict(self) -> dict[str, Any]:
        asides = list(self.table.asides)
        return {"kind": "grid", "name": self.name, **self.table._asdict(), "asides": asides}
