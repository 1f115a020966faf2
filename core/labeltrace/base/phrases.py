"""Small pieces of English."""

import re
from collections.abc import Sequence

from labeltrace.base.errors import quote

_MOST_NAMED = 5


def listing(items: Sequence[str]) -> str:
    """Return the items joined as in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def first_few(names: Sequence[str]) -> str:
    """Return a user's names, quoted, with a count in place of the sixth and later ones."""
    listed, more = ", ".join(map(quote, names[:_MOST_NAMED])), len(names) - _MOST_NAMED
    return f"{listed} and {more} more" if more > 0 else listed


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def file_stem(name: str) -> str:
    """Return the name in a form for a file, such as "your-own-tree-2"."""
    return "-".join(re.findall(r"[^\W_]+", name.lower())) or "labeltrace"


def clipped(text: str, max_length: int) -> str:
    max_length = max(max_length, 12)
    return text if len(text) <= max_length else text[: max_length - 1] + "…"


def labels_on(values: Sequence[int], labels: Sequence[str]) -> str:
    on = [label for label, value in zip(labels, values, strict=True) if value]
    return ", ".join(on) or "no label"


def printable(text: str) -> str:
    """Return the text with a space for each control character, which XML cannot hold."""
    return re.sub("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)
