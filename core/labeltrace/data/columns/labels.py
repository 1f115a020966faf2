"""Label columns as Y: yes and no, tags, or grades."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.data import limits
from labeltrace.data.columns.encoding import as_numbers, by_word
from labeltrace.data.columns.ratings import cut_ratings
from labeltrace.data.formats.data_table import Column, DataTable
from labeltrace.data.formats.spelled_numbers import bare_number, read_numbers
from labeltrace.data.formats.words import COMMON_SCALES, folded, tags_in

MOST_GRADES = 101
_MOST_FRACTIONS = 21


class Labels(NamedTuple):
    names: tuple[str, ...]
    cells: Any
    """Of shape (rows, labels), NaN for a gap: 0 and 1, or places in `grades`."""
    grades: tuple[Any, ...] | None = None
    note: str = ""
    ratings: Any = None
    """The cells before they were cut into bins."""


class _UnorderedError(InputError):
    """The labels are words, and nobody has said in which order."""

    def __init__(self, column: str, words: Sequence[str]) -> None:
        super().__init__(
            f"Column {quote(column)} holds words ({', '.join(map(quote, words[:6]))}). If they are "
            "grades, give their order, lowest first. If each is a tag, say that these are tags."
        )


def tag_labels(table: DataTable, places: Sequence[int]) -> Labels:
    """The commonest tag comes first. An empty cell has no tags."""
    spellings: dict[str, str] = {}
    counts, found = Counter[str](), []
    for place in places:
        cells, rows = np.unique(table.texts(place), return_inverse=True)
        lists = [{folded(tag): tag for tag in tags_in(cell)} for cell in cells.tolist()]
        for tags, count in zip(lists, np.bincount(rows).tolist(), strict=True):
            counts.update(dict.fromkeys(tags, count))
            spellings |= {
                key: tag for key, tag in tags.items() if key not in spellings or tag.islower()
            }
        found.append((lists, rows))
    if not 1 <= len(counts) <= limits.LABELS:
        raise InputError(
            f"There must be 1 to {limits.LABELS:,} different tags, not {len(counts):,}."
        )
    limits.check_size(table.n_rows, len(counts))
    order = {key: at for at, key in enumerate(sorted(counts, key=lambda key: (-counts[key], key)))}
    values = np.zeros((table.n_rows, len(order)), dtype=bool)
    for lists, rows in found:
        on = np.zeros((len(lists), len(order)), dtype=bool)
        for at, tags in enumerate(lists):
            on[at, [order[key] for key in tags]] = True
        values |= on[rows]
    bare = int((~values.any(axis=1)).sum())
    note = f"Rows whose tags are empty or missing count as having none: {bare:,}." if bare else ""
    return Labels(tuple(spellings[key] for key in order), values.astype(float), note=note)


def column_labels(
    table: DataTable,
    places: Sequence[int],
    grades: Sequence[Any] | None,
    bins: Sequence[float] | None,
) -> Labels:
    limits.check_size(table.n_rows, len(places))
    columns = [table.columns[place] for place in places]
    names = tuple(column.name for column in columns)
    if grades is not None:
        return Labels(
            names, np.column_stack([_placed(table, at, grades) for at in places]), tuple(grades)
        )
    for column in columns:
        if column.kind in ("mixed", "empty"):
            raise InputError(f"Column {quote(column.name)}: {column.fault or 'It has no values.'}")
    values = np.empty((table.n_rows, len(places)), order="F")
    for at, (column, place) in enumerate(zip(columns, places, strict=True)):
        values[:, at] = _numbers(column, table.values(place))
    if bins is not None:
        return _binned(names, values, bins)
    if all(column.kind == "yes/no" for column in columns):
        if np.isnan(values).any() and not (values == 0).any():
            return Labels(
                names,
                np.nan_to_num(values),
                note="No label is ever no, so an empty cell counts as no.",
            )
        return Labels(names, values)
    seen = np.unique(values[~np.isnan(values)])
    if set(seen[:3].tolist()) == {-1, 1}:
        return Labels(names, (values + 1) / 2)
    _check_graded(columns, values, seen)
    scale = _scale(seen)
    return Labels(
        names,
        np.where(np.isnan(values), np.nan, np.searchsorted(scale, values)),
        tuple(scale.tolist()),
    )


def label_words(table: DataTable, places: Sequence[int], missing: Sequence[str]) -> list[str]:
    """The different values in these columns, in the order first met or declared."""
    words: dict[object, str] = {}
    for place in places:
        for word in table.columns[place].words or dict.fromkeys(table.texts(place)):
            if word and len(words) <= MOST_GRADES:
                words.setdefault(_key(word), word)
    return [word for key, word in words.items() if key not in set(map(_key, missing))]


def likely_order(words: list[str]) -> list[str]:
    """Numbers by size, and the words of a common scale in its order. Only ever a proposal."""
    keys = list(map(_key, words))
    if all(isinstance(key, float) for key in keys):
        return sorted(words, key=lambda word: float(str(_key(word))))
    scale = next((scale for scale in COMMON_SCALES if set(keys) <= set(scale)), None)
    return sorted(words, key=lambda word: scale.index(folded(word))) if scale else words


def _numbers(column: Column, cells: Any) -> Any:
    if column.kind == "yes/no" or not column.words:
        return as_numbers(column, cells)
    numbers = [bare_number(folded(word)) for word in column.words]
    if None in numbers:
        raise _UnorderedError(column.name, column.words)
    return by_word(cells, read_numbers(list(filter(None, numbers)), "."))


def _placed(table: DataTable, place: int, grades: Sequence[Any]) -> Any:
    """Each cell's place on a given scale."""
    known = {_key(grade): at for at, grade in enumerate(grades)}
    if isinstance(grades, str) or not 2 <= len(known) == len(grades) <= MOST_GRADES:
        raise InputError(
            f"The grades must be a list of 2 to {MOST_GRADES} different values, lowest first."
        )
    texts, first, rows = np.unique(table.texts(place), return_index=True, return_inverse=True)
    for text, row in zip(texts.tolist(), first.tolist(), strict=True):
        if text and _key(text) not in known:
            raise InputError(
                f"Column {quote(table.columns[place].name)} has "
                f"{quote(text)} in row {row + 1}, which is "
                "not one of the grades. Add it to them, or name it as a code for missing."
            )
    return np.array([known[_key(text)] if text else np.nan for text in texts.tolist()])[rows]


def _key(grade: object) -> object:
    key = folded(str(grade))
    return read_numbers([number], ".")[0] if (number := bare_number(key)) else key


def _binned(names: tuple[str, ...], values: Any, bins: Sequence[float]) -> Labels:
    if isinstance(bins, str) or not isinstance(bins, Sequence) or len(bins) != 3:
        raise InputError(f"bins is the lowest rating, the highest, and a count, not {quote(bins)}.")
    low, high, count = bins
    if not (count == int(count) and 2 <= count <= MOST_GRADES) if np.isfinite(count) else True:
        raise InputError(f"The number of bins must be from 2 to {MOST_GRADES}, not {quote(count)}.")
    for row, column in np.argwhere((values < low) | (values > high))[: int(low < high)]:
        raise InputError(
            f"Column {quote(names[column])} has {values[row, column]:g} in row {row + 1}, outside "
            f"{low:g} to {high:g}. Widen the range, or name it as a code for missing."
        )
    cut = cut_ratings(np.nan_to_num(values, nan=low), low, high, int(count))
    scale = tuple(range(1, int(count) + 1))
    return Labels(names, np.where(np.isnan(values), np.nan, cut), scale, ratings=values)


def _check_graded(columns: Sequence[Column], values: Any, seen: Any) -> None:
    whole = (seen == np.round(seen)).all()
    if len(seen) > (MOST_GRADES if whole else _MOST_FRACTIONS):
        raise InputError(
            f"The labels take {len(seen):,} values, from {seen[0]:g} to {seen[-1]:g}. "
            "If they are ratings, cut them into bins."
        )
    odd = ~np.isnan(values) & (values != 0) & (values != 1)
    if 0 < odd.any(axis=1).sum() <= min(2, len(values) // 10):  # as a row of totals would be
        _refuse_odd(columns, values, odd, "0 and 1")
    # One value far from the rest is nearly always a code, such as 9 or 99 among 1 to 5.
    steps = np.diff(seen)
    for end, rest, others in ((0, seen[1:], steps[1:]), (-1, seen[:-1], steps[:-1])):
        if len(rest) > 1 and (
            steps[end] > 2 * (rest[-1] - rest[0])
            or (len(rest) > 2 and steps[end] >= 3 * others.max())
            or seen[end] < 0 < rest[0] == 1
        ):
            _refuse_odd(columns, values, values == seen[end], f"{rest[0]:g} to {rest[-1]:g}")


def _refuse_odd(columns: Sequence[Column], values: Any, odd: Any, usual: str) -> None:
    row, column = np.argwhere(odd)[0]
    raise InputError(
        f"Column {quote(columns[column].name)} has "
        f"{values[row, column]:g} in row {row + 1}, unlike "
        f"the other values ({usual}). Remove the row, name it as a code for missing or, if it is a "
        "grade, list all the grades."
    )


def _scale(seen: Any) -> Any:
    """Whole numbers have a gap or two filled: a grade that nobody gave still counts."""
    if not len(seen) or (seen != np.round(seen)).any() or np.abs(seen).max() > 2**53:
        return seen
    whole = seen.astype(np.int64)
    step = int(np.gcd.reduce(np.diff(whole))) if len(whole) > 2 else 0
    if step and (whole[-1] - whole[0]) // step < min(2 * len(whole), MOST_GRADES):
        return np.arange(whole[0], whole[-1] + 1, step)
    return whole
