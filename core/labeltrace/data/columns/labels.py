"""Label columns as Y: yes and no, or grades."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import bare_number, value_of
from labeltrace.data import limits
from labeltrace.data.columns.encoding import as_numbers, by_word
from labeltrace.data.columns.ratings import cut_ratings
from labeltrace.data.formats.data_table import Column, DataTable
from labeltrace.data.formats.scale_words import is_no_answer, known_order, number_on_scale
from labeltrace.data.formats.tag_lists import reuse_of_tags
from labeltrace.data.formats.words import folded, is_unticked

MOST_GRADES = 101
AT_SPACES = (
    'If spaces separate the tags, say so: tag_separator=" ", --tag-separator " " or, on the '
    "page, “Tags are separated by”."
)
_MOST_FRACTIONS = 21


class Labels(NamedTuple):
    names: tuple[str, ...]
    cells: Any
    """Of shape (rows, labels), NaN for a gap: 0 and 1, or places in `grades`."""
    grades: tuple[Any, ...] | None = None
    notes: Sequence[str] = ()
    ratings: Any = None
    """The cells before they were cut into bins."""


class _UnorderedError(InputError):
    """The labels are words, and nobody has said in which order."""

    def __init__(self, column: str, words: Sequence[str]) -> None:
        advice = f" {AT_SPACES}" if reuse_of_tags(words[:500], " ") > 1 else ""
        super().__init__(
            f"Column {quote(column)} holds words ({', '.join(map(quote, words[:6]))}). If they are "
            "grades, give their order, lowest first. If each is a tag, say that these are tags."
            f"{advice}"
        )


def column_labels(
    table: DataTable,
    places: Sequence[int],
    grades: Sequence[Any] | None,
    bins: Sequence[float] | None,
) -> Labels:
    columns = [table.columns[place] for place in places]
    are_binary = all(column.kind == "yes/no" for column in columns)
    compact = table.is_sparse and are_binary and grades is None and bins is None
    limits.check_labels(table.n_rows, len(places), compact=compact)
    names = tuple(column.name for column in columns)
    if grades is not None:
        return _on_scale(table, places, grades)
    if bins is None and are_tick_boxes(table, places):
        return _ticked(table, places)
    for column in columns:
        if column.kind in ("mixed", "empty"):
            raise InputError(f"Column {quote(column.name)}: {column.fault or 'It has no values.'}")
    if (
        bins is None
        and any(map(_holds_words, columns))
        and (order := _in_known_order(_answers(table, places)))
    ):
        note = f"The grades were put in this order: {', '.join(map(quote, order))}."
        return _on_scale(table, places, order)._replace(notes=[note])
    values = np.empty((table.n_rows, len(places)), np.float16 if compact else float, order="F")
    for at, (column, place) in enumerate(zip(columns, places, strict=True)):
        values[:, at] = _numbers(column, table.values(place))
    if bins is not None:
        return _binned(names, values, bins)
    if are_binary:
        # In ARFF, a "?" says that the label is unknown.
        are_blanks = "Header" in table.understood and np.isnan(values).any()
        if are_blanks and not (values == 0).any():
            note = "No label is ever no, so an empty cell counts as no."
            return Labels(names, np.nan_to_num(values), notes=[note])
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


def are_tick_boxes(table: DataTable, places: Sequence[int]) -> bool:
    """Survey tools write an option's own name where it was ticked, and else nothing or a no."""
    boxes = [at for at in places if table.columns[at].kind not in ("yes/no", "empty")]
    ticks = [[w for w in table.columns[at].words[:3] if not is_unticked(w)] for at in boxes]
    if not all(_has_few_words(table.columns[at]) for at in boxes) or not any(ticks):
        return False
    has_no = any(
        len(own) < len(table.columns[at].words) or np.isnan(table.values(at)).any()
        for at, own in zip(boxes, ticks, strict=True)
    )
    return has_no and all(len(own) <= 1 for own in ticks)


def proposed_grades(table: DataTable, places: Sequence[int], missing: Sequence[str]) -> list[str]:
    """The different answers in these columns, in their known order, else as first met."""
    hidden = set(map(_key, missing))
    words = [word for word in _answers(table, places) if _key(word) not in hidden]
    words = [word for word in words if not is_no_answer(word)]
    return list(map(str, _in_known_order(words) or words))


def _answers(table: DataTable, places: Sequence[int]) -> list[str]:
    words: dict[object, str] = {}
    for place in places:
        for word in table.columns[place].words or dict.fromkeys(table.texts(place)):
            if word and len(words) <= MOST_GRADES:
                words.setdefault(_key(word), word)
    return list(words.values())


def _in_known_order(words: list[str]) -> list[Any] | None:
    """Where questions word a number differently, as "1 - Never" and "1 - Poor", it is the grade."""
    order = known_order(words) if 1 < len(words) <= MOST_GRADES else None
    numbers = list(dict.fromkeys(map(number_on_scale, order or ())))
    if order and None not in numbers and len(numbers) < len(order):
        return [
            int(number) if number % 1 == 0 else number for number in numbers if number is not None
        ]
    return order


def _has_few_words(column: Column) -> bool:
    return column.kind in ("category", "mixed") and 0 < len(column.words) <= 2


def _holds_words(column: Column) -> bool:
    return column.kind != "yes/no" and not all(map(bare_number, column.words))


def _ticked(table: DataTable, places: Sequence[int]) -> Labels:
    columns = [table.columns[place] for place in places]
    values = np.column_stack(
        [
            by_word(table.values(place), [float(not is_unticked(word)) for word in column.words])
            if column.words
            else table.values(place)
            for column, place in zip(columns, places, strict=True)
        ]
    )
    tick = next(word for column in columns for word in column.words if not is_unticked(word))
    no = next((word for column in columns for word in column.words if is_unticked(word)), None)
    note = (
        f"The labels were read as tick boxes: a word such as {quote(tick)} is yes, and "
        f"{quote(no) if no else 'an empty cell'} is no."
    )
    names = tuple(column.name for column in columns)
    return Labels(names, values if no else np.nan_to_num(values), notes=[note])


def _numbers(column: Column, cells: Any) -> Any:
    if column.kind == "yes/no" or not column.words:
        return as_numbers(column, cells)
    numbers = [value_of(number, ".") for number in map(bare_number, column.words) if number]
    if len(numbers) < len(column.words):
        raise _UnorderedError(column.name, column.words)
    return by_word(cells, numbers)


def _on_scale(table: DataTable, places: Sequence[int], grades: Sequence[Any]) -> Labels:
    names = tuple(table.columns[place].name for place in places)
    return Labels(
        names, np.column_stack([_placed(table, at, grades) for at in places]), tuple(grades)
    )


def _placed(table: DataTable, place: int, grades: Sequence[Any]) -> Any:
    """Each cell's place on a given scale."""
    known = {_key(grade): at for at, grade in enumerate(grades)}
    if isinstance(grades, str) or not 2 <= len(known) == len(grades) <= MOST_GRADES:
        raise InputError(
            f"The grades must be a list of 2 to {MOST_GRADES} different values, lowest first."
        )
    texts, first, rows = np.unique(table.texts(place), return_index=True, return_inverse=True)
    for text, row in zip(texts.tolist(), first.tolist(), strict=True):
        if _key(text) not in known and number_on_scale(text) in known:
            known[_key(text)] = known[number_on_scale(text)]
        if text and _key(text) not in known:
            raise InputError(
                f"Column {quote(table.columns[place].name)} has "
                f"{quote(text)} in row {row + 1}, which is "
                "not one of the grades. Add it to them, or name it as a code for missing."
            )
    return np.array([known[_key(text)] if text else np.nan for text in texts.tolist()])[rows]


def _key(grade: object) -> object:
    key = folded(str(grade))
    return value_of(number, ".") if (number := bare_number(key)) else key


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
