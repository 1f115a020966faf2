"""Lines of a roster that are no students. One is left out only if that is sure, since a sheet too
many harms nobody. The others are pointed out."""

import re
from collections.abc import Sequence
from itertools import groupby

from labeltrace.teaching.homework.plain_words import plain_words
from labeltrace.teaching.homework.roster_columns import Row

POINTS_POSSIBLE = "Points Possible"
_SUMMARY = re.compile(
    r"points possible|(?:grand )?total(?: students)?(?: \d+)?(?: students)?|\d+ students?|"
    r"(?:count|students|number of students) \d+|page \d+(?: of \d+)?"
)
_MOST_TITLES = 3
_COUNT = re.compile(r"[^\d:=]+[:=] ?(\d+)")
_COURSE_OR_YEAR = re.compile(r"\b[A-Z]{2,5}[ -]?\d{3,4}[A-Z]?\b|\b20\d\d\b")
_NOT_IN_NAMES = re.compile(
    r"[\d:=<>]|\b(?:group|section|class|course|roster|list|students|semester|term|tutorial|lab|"
    r"lecturer|instructor|teacher|average)\b",
    re.I,
)


def is_summary(row: Row, n_rows: int) -> bool:
    """Return whether the row is a total or a rule. "…: 2" may count two other rows."""
    first, *rest = filter(None, row)
    count = _COUNT.fullmatch(first)
    return (
        bool(_SUMMARY.fullmatch(plain_words(first)))
        or POINTS_POSSIBLE in row
        or not any(character.isalnum() for cell in row for character in cell)
        or (count is not None and not rest and count[1] == str(n_rows - 1))
    )


def count_titles(rows: Sequence[Row], text: str) -> int:
    """Return how many of the first rows are titles. `text` is what the rows were read from."""
    alone = [" ".join(row).strip() if sum(map(bool, row)) == 1 else "" for row in rows]
    return max(_count_dated_titles(alone), _count_titles_set_apart(alone, text))


def _count_dated_titles(lines: Sequence[str]) -> int:
    """Count the lines with a course's code or a year, above names that have no digits."""
    count = next((at for at, line in enumerate(lines) if not _COURSE_OR_YEAR.search(line)), 0)
    numbered = [line for line in lines[count:] if re.search(r"\d", line) and ":" not in line]
    return 0 if numbered or 2 * count > len(lines) else count


def _count_titles_set_apart(lines: Sequence[str], text: str) -> int:
    """Count the lines that a blank line sets apart from a list. Several lines could also be a
    small group of students, so one of them must then look like no name."""
    is_filled = (bool(line.strip(" \t,;\ufeff")) for line in text.splitlines())
    count, *rest = [len(list(block)) for filled, block in groupby(is_filled) if filled] or [0]
    top = lines[:count]
    if not rest or min(rest) < 2 or sum(rest) <= count or not all(top) or "@" in "".join(top):
        return 0
    are_names_plain = not any(map(_NOT_IN_NAMES.search, lines[count:]))
    has_a_heading = are_names_plain and any(map(_NOT_IN_NAMES.search, top))
    return count if count == 1 or (count <= _MOST_TITLES and has_a_heading) else 0


def odd_names(names: Sequence[str], rows: Sequence[Row]) -> list[str]:
    """Return the names with a digit or a heading's word, or alone in a row, unlike the rest."""
    worded = ["@" not in name and bool(_NOT_IN_NAMES.search(name)) for name in names]
    alone = [sum(map(bool, row)) == 1 and "@" not in "".join(row) for row in rows]
    signs = [worded] if 2 * sum(worded) <= len(names) else []
    n_with_ids = sum(bool(re.search(r"[\d@]", "".join(row))) for row in rows)
    if 2 * n_with_ids > len(rows) > 2 * sum(alone):
        signs.append(alone)
    return [name for at, name in enumerate(names) if any(sign[at] for sign in signs)]


def crowded_names(names: Sequence[str]) -> list[str]:
    """Return the names that may be several. "García López, Ana María" is one name."""

    def is_crowded(name: str) -> bool:
        parts = re.split(r"[,;] ?| and | & ", name)
        n_full = sum(" " in part for part in parts)
        return n_full > 2 or len(parts) > 3 or (len(names) == 1 and (n_full > 1 or len(parts) > 2))

    return list(filter(is_crowded, names))
