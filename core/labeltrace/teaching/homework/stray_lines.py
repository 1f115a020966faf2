"""Lines of a roster that are no students. One is left out only if that is sure, since a sheet too
many harms nobody. The others are pointed out."""

import re
from collections.abc import Sequence

from labeltrace.teaching.homework.plain_words import plain_words
from labeltrace.teaching.homework.roster_columns import Row

_SUMMARY = re.compile(
    r"points possible|(?:grand )?total(?: students)?(?: \d+)?(?: students)?|\d+ students?|"
    r"(?:count|students|number of students) \d+|page \d+(?: of \d+)?"
)
_COUNT = re.compile(r"[^\d:=]+[:=] ?(\d+)")
_COURSE_OR_YEAR = re.compile(r"\b[A-Z]{2,5}[ -]?\d{3,4}[A-Z]?\b|\b20\d\d\b")
_NOT_IN_NAMES = re.compile(
    r"[\d:=<>]|\b(?:group|section|class|course|roster|list|students|semester|term|tutorial|lab|"
    r"lecturer|instructor|teacher|average)\b",
    re.I,
)


def is_summary(row: Row, n_rows: int) -> bool:
    """A total, or a rule. In any language, "…: 2" counts the two other rows."""
    first, *rest = filter(None, row)
    count = _COUNT.fullmatch(first)
    return (
        bool(_SUMMARY.fullmatch(plain_words(first)))
        or not any(character.isalnum() for cell in row for character in cell)
        or (count is not None and not rest and count[1] == str(n_rows - 1))
    )


def count_titles(rows: Sequence[Row]) -> int:
    """The lines with a course's code or a year, above names that have no digits."""
    alone = [" ".join(row).strip() if sum(map(bool, row)) == 1 else "" for row in rows]
    count = next((at for at, text in enumerate(alone) if not _COURSE_OR_YEAR.search(text)), 0)
    numbered = [text for text in alone[count:] if re.search(r"\d", text) and ":" not in text]
    return 0 if numbered or 2 * count > len(rows) else count


def odd_names(names: Sequence[str], rows: Sequence[Row]) -> list[str]:
    """Those unlike the rest: with a digit or a heading's word, or alone in a table's row."""
    worded = ["@" not in name and bool(_NOT_IN_NAMES.search(name)) for name in names]
    alone = [sum(map(bool, row)) == 1 and "@" not in "".join(row) for row in rows]
    signs = [worded] if 2 * sum(worded) <= len(names) else []
    n_with_ids = sum(bool(re.search(r"[\d@]", "".join(row))) for row in rows)
    if 2 * n_with_ids > len(rows) > 2 * sum(alone):
        signs.append(alone)
    return [name for at, name in enumerate(names) if any(sign[at] for sign in signs)]


def crowded_names(names: Sequence[str]) -> list[str]:
    """Those that may be a list of names. "García López, Ana María" is one, among others."""

    def is_crowded(name: str) -> bool:
        parts = re.split(r"[,;] ?| and | & ", name)
        n_full = sum(" " in part for part in parts)
        return n_full > 2 or len(parts) > 3 or (len(names) == 1 and (n_full > 1 or len(parts) > 2))

    return list(filter(is_crowded, names))
