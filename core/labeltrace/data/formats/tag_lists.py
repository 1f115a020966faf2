"""Cells that list several tags."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from labeltrace.data.formats.words import folded

TAG_SEPARATORS = {";": "semicolons", ",": "commas", "|": "bars", " ": "spaces", "\n": "line breaks"}
WHOLE_CELL = "none"  # as a separator: each cell is one tag

_PRINTED_LIST = re.compile(
    r"""\[(.*)\]|\{(.*)\}|(?:c|list|set|frozenset)\([\[{]?(.*?)[\]}]?\)|character\(0\)"""
    r"""|\((|['"].*|\d+\.?\d*,[\d., ]*)\)"""
)
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")
# Not within brackets, nor between thousands.
_COMMA = re.compile(r"(?!(?<=\d),\d{3}(?!\d)),(?![^()]{0,200}\))")
_BETWEEN_WORDS = re.compile(r"(?<=\w)(?: and | ?[^\w\s]+ ?| )(?=\w)")
_CODES = re.compile(r"[1-9][0-9]?(,[1-9][0-9]?)*")
_INDICATORS = {"0": 0, "0.": 0, "0.0": 0, "false": 0, "1": 1, "1.": 1, "1.0": 1, "true": 1}


def likely_separator(cells: Sequence[str]) -> str:
    """Return one separator for a whole column. Commas separate only if nothing else does."""
    plain = [cell for cell in cells if not is_printed_list(cell)]
    uses = {mark: sum(mark in cell for cell in plain) for mark in ";|\uff1b\uff0c\u3001"}  # and CJK
    if any(uses.values()):
        return max(uses, key=uses.__getitem__)
    return "\n" if any("\n" in cell for cell in plain) else ","


def is_printed_list(cell: str) -> bool:
    """Return whether a cell is a list as Python, NumPy, R, JSON or a database prints one."""
    is_flat = '":' not in cell or _json_tags(cell) is not None
    return is_flat and bool(_PRINTED_LIST.fullmatch(cell))


def tags_in(cell: str, separator: str) -> list[str]:
    if separator == WHOLE_CELL:
        parts = [cell]
    elif (listed := _json_tags(cell)) is not None:
        parts = listed
    elif printed := _PRINTED_LIST.fullmatch(cell):
        parts = _items(next(filter(None, printed.groups()), ""), separator)
    elif separator == "," and not re.fullmatch(r"[\d, ]+", cell):
        parts = _COMMA.split(cell)
    else:
        parts = cell.split(None if separator == " " else separator)
    return [part.strip() for part in parts if part.strip()]


def reuse_of_tags(cells: Sequence[str], separator: str) -> float:
    """Return in how many of these different cells a tag stands, on average."""
    tags = [folded(tag) for cell in cells for tag in tags_in(cell, separator)]
    return len(tags) / len(set(tags)) if tags else 0


def tags_come_back(cells: Sequence[str], separator: str) -> bool:
    """Return whether the parts of these cells recur in other company, as tags do. Those of a
    sentence seldom do, and those of "Lyon, France" keep their places and never stand alone."""
    if separator == "\n" and not any("\n" in cell for cell in cells):
        return False
    lists = [list(map(folded, tags_in(cell, separator))) for cell in cells]
    if all(len(tags) < 2 for tags in lists) or reuse_of_tags(cells, separator) <= 1.3:
        return False
    roles = {(tag, at, len(tags) == 1) for tags in lists for at, tag in enumerate(tags)}
    return separator != "," or len(roles) > len({tag for tag, _, _ in roles})


def options_with_commas(lists: Sequence[Sequence[str]]) -> set[tuple[str, str]]:
    """Return the pairs of parts that are one option, as in Google Forms' "Noise, dust": they never
    come apart, and the second is in lower case where options start in upper."""
    if not all(tags[0][0].isupper() for tags in lists if tags):
        return set()
    uses = Counter(tag for tags in lists for tag in tags)
    pairs = Counter(pair for tags in lists for pair in pairwise(tags))
    return {(a, b) for (a, b), n in pairs.items() if n == uses[a] == uses[b] and b[0].islower()}


def could_be_codes(cells: Sequence[str]) -> bool:
    """Return whether the cells could list ticked boxes, as 1,3 does. Those always rise."""
    if not all(map(_CODES.fullmatch, cells)):
        return False
    lists = [list(map(int, cell.split(","))) for cell in cells]
    return all(codes == sorted(set(codes)) for codes in lists)


def indicators_in(cell: str) -> list[int] | None:
    """Return the values of a list such as `[1, 0, 0]`, or None."""
    parts = re.findall(r"[^\s,;|]+", " ".join(tags_in(cell, ";")).lower())
    if parts and all(part in _INDICATORS for part in parts):
        return [_INDICATORS[part] for part in parts]
    return None


def _json_tags(cell: str) -> list[str] | None:
    """Return the tags in JSON such as {"choices": ["a"]}, [{"name": "a"}] or {"a": true}."""

    def tags_of(value: object) -> list[str]:
        if isinstance(value, list):
            return [tag for item in value for tag in tags_of(item)]
        if not isinstance(value, dict):
            return [str(value)]
        if all(item in (0, 1) for item in value.values()):
            return [key for key, item in value.items() if item]
        lists: list[object] = [item for item in value.values() if isinstance(item, list)]
        (only,) = lists or [item for item in value.values() if isinstance(item, str | dict)]
        return tags_of(only)

    if not cell.startswith(("{", "[")) or not re.search("[\"'] ?:", cell):
        return None
    try:
        return tags_of(json.loads(cell if '"' in cell else cell.replace("'", '"')))
    except (ValueError, RecursionError):  # no JSON, or several fields that could be the tags
        return None


def other_separator(cells: Sequence[str]) -> str | None:
    """Return a space or an unusual mark that seems to join several tags in these cells."""
    whole = set(map(folded, cells))
    marks = Counter[str](_BETWEEN_WORDS.findall("\n".join(cells[:500])))
    for mark in sorted(marks, key=lambda mark: (mark == " ", -marks[mark]))[:20]:
        mark = mark.strip() if mark.strip() not in ("", "and") else mark
        lists = [set(map(folded, tags_in(cell, mark))) for cell in cells]
        joins_tags = any(len(tags) > 1 and tags <= whole for tags in lists)
        if joins_tags or reuse_of_tags(cells, mark) >= 2:
            return mark
    return None


def _items(inside: str, separator: str) -> list[str]:
    if inside.lstrip().startswith(("'", '"')) and not re.search(r"\w", _QUOTED.sub("", inside)):
        return [first or second for first, second in _QUOTED.findall(inside)]
    if re.fullmatch(r"[\d. ]+", inside):
        return inside.split()
    parts = re.split(f"[,;|]|{re.escape(separator)}", inside)
    return [part.strip().strip("'\"") for part in parts]
