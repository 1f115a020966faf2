"""Cells that list several tags."""

import re
from collections.abc import Sequence

from labeltrace.data.formats.words import folded

TAG_SEPARATORS = {";": "semicolons", ",": "commas", "|": "bars", " ": "spaces"}
WHOLE_CELL = "none"
"""As a separator: each cell is one tag."""

_PRINTED_LIST = re.compile(
    r"""\[(.*)\]|\{(.*)\}|(?:c|list|set|frozenset)\([\[{]?(.*?)[\]}]?\)|character\(0\)"""
    r"""|\((|['"].*|\d+\.?\d*,[\d., ]*)\)"""
)
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")
# Not within brackets, nor between thousands.
_COMMA = re.compile(r"(?!(?<=\d),\d{3}(?!\d)),(?![^()]{0,200}\))")
_CODES = re.compile(r"[1-9][0-9]?(,[1-9][0-9]?)*")
_INDICATORS = {"0": 0, "0.": 0, "0.0": 0, "false": 0, "1": 1, "1.": 1, "1.0": 1, "true": 1}


def likely_separator(cells: Sequence[str]) -> str:
    """One for a whole column. Commas separate only if nothing else does."""
    plain = [cell for cell in cells if not is_printed_list(cell)]
    uses = {mark: sum(mark in cell for cell in plain) for mark in ";|"}
    return max(uses, key=uses.__getitem__) if any(uses.values()) else ","


def is_printed_list(cell: str) -> bool:
    """As Python, NumPy, R or a database prints one."""
    return _PRINTED_LIST.fullmatch(cell) is not None


def tags_in(cell: str, separator: str) -> list[str]:
    if separator == WHOLE_CELL:
        parts = [cell]
    elif printed := _PRINTED_LIST.fullmatch(cell):
        parts = _items(next(filter(None, printed.groups()), ""), separator)
    elif separator == "," and not re.fullmatch(r"[\d, ]+", cell):
        parts = _COMMA.split(cell)
    else:
        parts = cell.split(separator)
    return [part.strip() for part in parts if part.strip()]


def reuse_of_tags(cells: Sequence[str], separator: str) -> float:
    """In how many of these different cells a tag stands, on average."""
    tags = [folded(tag) for cell in cells for tag in tags_in(cell, separator)]
    return len(tags) / len(set(tags)) if tags else 0


def could_be_codes(cells: Sequence[str]) -> bool:
    """As survey tools write ticked boxes: 1,3 and 2,4. Decimals would not always rise."""
    if not all(map(_CODES.fullmatch, cells)):
        return False
    lists = [list(map(int, cell.split(","))) for cell in cells]
    return all(codes == sorted(set(codes)) for codes in lists)


def indicators_in(cell: str) -> list[int] | None:
    """The values of a list such as `[1, 0, 0]`, which has a place for every label."""
    parts = re.findall(r"[^\s,;|]+", " ".join(tags_in(cell, ";")).lower())
    if parts and all(part in _INDICATORS for part in parts):
        return [_INDICATORS[part] for part in parts]
    return None


def _items(inside: str, separator: str) -> list[str]:
    if inside.lstrip().startswith(("'", '"')) and not re.search(r"\w", _QUOTED.sub("", inside)):
        return [first or second for first, second in _QUOTED.findall(inside)]
    if re.fullmatch(r"[\d. ]+", inside):
        return inside.split()
    parts = re.split(f"[,;|]|{re.escape(separator)}", inside)
    return [part.strip().strip("'\"") for part in parts]
