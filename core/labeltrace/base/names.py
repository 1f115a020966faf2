"""The names of labels and grades."""

from collections import Counter
from collections.abc import Iterable
from string import ascii_uppercase

from labeltrace.base.errors import InputError, quote


def default_names(count: int) -> tuple[str, ...]:
    """Return A, B, C … while the alphabet lasts, else y1, y2, y3 …"""
    if count <= len(ascii_uppercase):
        return tuple(ascii_uppercase[:count])
    return tuple(f"y{number}" for number in range(1, count + 1))


def checked_names(names: Iterable[str], noun: str = "label") -> tuple[str, ...]:
    """Return the names, having checked that each is text, not blank, and used once."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise InputError(f"The {noun}s must be a list of names, not {quote(names)}.")
    listed = tuple(names)
    if not listed:
        raise InputError(f"There must be at least one {noun}.")
    for position, name in enumerate(listed, start=1):
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"{noun.capitalize()} {position} needs a name, not {quote(name)}.")
    name, uses = Counter(listed).most_common(1)[0]
    if uses > 1:
        raise InputError(f"{uses} {noun}s are called {quote(name)}. Give each its own name.")
    return listed
