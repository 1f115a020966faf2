"""What a user says about single columns, in place of our guesses."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from labeltrace.base.errors import InputError, quote
from labeltrace.data.formats.words import folded

KINDS = ("number", "yes/no", "category", "tags", "id", "text", "date")


@dataclass(frozen=True)
class ColumnChoices:
    kinds: Mapping[str, str] = field(default_factory=dict)
    decimals: Mapping[str, str] = field(default_factory=dict)
    naming: tuple[str, ...] | None = None
    """The columns that name the rows. None leaves it to a guess."""
    naming_is_optional: bool = False
    """Whether a file may lack them, as the training file of a prediction may."""

    def __post_init__(self) -> None:
        if not isinstance(self.kinds, Mapping):
            raise InputError(f'kinds is as in {{"zip": "category"}}, not {quote(self.kinds)}.')
        for kind in (kind for kind in self.kinds.values() if kind not in KINDS):
            raise InputError(f"A column's kind is one of {', '.join(KINDS)}; not {quote(kind)}.")
        for mark in (mark for mark in self.decimals.values() if mark not in (".", ",")):
            raise InputError(f'The decimal mark is "." or ",", not {quote(mark)}.')

    def places_among(self, header: list[str]) -> set[int]:
        """Return the positions of the columns named here, whose cells must stay as written."""
        names = (*self.kinds, *self.decimals, *(self.naming or ()))
        keys = {folded(str(name)) for name in names}
        return {at for at, name in enumerate(header) if folded(name) in keys}
