"""Label columns as Y: yes and no, or grades."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from labeltrace.base.errors import AmbiguousInputError, Answer, InputError, quote
from labeltrace.base.numbers import bare_number, value_of
from labeltrace.base.phrases import first_few
from labeltrace.data import limits
from labeltrace.data.columns.encoding import as_numbers, by_word
from labeltrace.data.columns.gaps import question_about
from labeltrace.data.columns.ratings import cut_ratings
from labeltrace.data.columns.scales import MOST_GRADES, code_question, number_scale, word_scale
from labeltrace.data.formats.data_table import Column, DataTable
from labeltrace.data.formats.scale_words import (
    is_no_answer,
    known_order,
    number_on_scale,
    outsiders,
)
from labeltrace.data.formats.tag_lists import other_separator
from labeltrace.data.formats.words import TICKS, folded, is_unticked

_MOST_LISTED = 12


class Labels(NamedTuple):
    names: tuple[str, ...]
    cells: Any
    """Of shape (rows, labels), NaN for a gap: 0 and 1, or places in `grades`."""
    grades: tuple[Any, ...] | None = None
    notes: Sequence[str] = ()
    ratings: Any = None
    """The cells before they were cut into bins."""


def column_labels(
    table: DataTable,
    places: Sequence[int],
    grades: Sequence[Any] | None,
    bins: Sequence[float] | None,
) -> Labels:
    columns = [table.columns[place] for place in places]
    kinds = {column.kind for column in columns}
    are_binary = kinds - {"empty"} == {"yes/no"}
    compact = table.is_sparse and are_binary and grades is None and bins is None
    limits.check_labels(table.n_rows, len(places), compact=compact)
    names = tuple(column.name for column in columns)
    if grades is not None:
        return _on_scale(table, places, grades)
    if bins is None and are_tick_boxes(table, places):
        return _ticked(table, places)
    if bins is None and any(map(_holds_words, columns)):
        answers = _answers(table, places)
        if order := word_scale(table, places, answers):
            note = f"The grades were put in this order: {', '.join(map(quote, order))}."
            return _on_scale(table, places, order)._replace(notes=[note])
        if "mixed" not in kinds and not all(map(bare_number, answers)):
            raise _order_question(table, places, answers)
    for column in columns:
        if column.kind == "mixed" or (column.kind == "empty" and not are_binary):
            raise question_about(column, is_feature=False)
    values = np.empty((table.n_rows, len(places)), np.float16 if compact else float, order="F")
    for at, (column, place) in enumerate(zip(columns, places, strict=True)):
        values[:, at] = _numbers(column, table.values(place))
    if bins is not None:
        return _binned(names, values, bins)
    if are_binary:
        # In ARFF, a "?" says that the label is unknown.
        are_blanks = "Header" in table.understood and np.isnan(values).any()
        are_ticks = all(
            c.words[:1] == ("no",) and c.words[-1].lower() in TICKS
            for c in columns
            if c.kind != "empty"
        )
        if are_blanks and (are_ticks or not (values == 0).any()):
            note = "No label is ever no, so an empty cell counts as no."
            return Labels(names, np.nan_to_num(values), notes=[note])
        return Labels(names, values)
    seen = np.unique(values[~np.isnan(values)])
    if set(seen[:3].tolist()) == {-1, 1}:
        return Labels(names, (values + 1) / 2)
    scale = number_scale(table, places, values)
    cells = np.where(np.isnan(values), np.nan, np.searchsorted(scale, values))
    return Labels(names, cells, tuple(scale))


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
    return list(map(str, known_order(words) or words))


def _answers(table: DataTable, places: Sequence[int]) -> list[str]:
    words: dict[object, str] = {}
    for place in places:
        for word in table.columns[place].words or dict.fromkeys(table.texts(place)):
            if word and len(words) <= MOST_GRADES:
                words.setdefault(_key(word), word)
    return list(words.values())


def _order_question(table: DataTable, places: Sequence[int], words: list[str]) -> InputError:
    """Return the question about labels that are words in no known order."""
    if odd := outsiders(words):
        rest = known_order([word for word in words if word not in odd]) or []
        return code_question(table, places, odd, [*rest, *odd])
    answers = [Answer("Each is a tag", "tags", True)]
    if mark := other_separator(words):
        answers = [Answer(f"They are tags, split at {quote(mark)}", "tag_separator", mark)]
        answers += [Answer("Each cell is one tag", "tag_separator", "none")]
    if len(words) <= _MOST_LISTED:
        answers += [Answer("They are grades, in this order or another", "grades", words)]
    name = next(table.columns[at].name for at in places if _holds_words(table.columns[at]))
    return AmbiguousInputError(
        f"Column {quote(name)} holds words ({first_few(words)}). Are they tags? If they are "
        "grades, give their order, lowest first.",
        answers,
    )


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
        raise InputError(f"Column {quote(column.name)} holds words, not ratings.")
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
            name = table.columns[place].name
            raise AmbiguousInputError(
                f"Column {quote(name)} has {quote(text)} in row {row + 1}, which is not one of the "
                "grades. If it is a grade, add it to them.",
                [Answer("It means missing", "missing", [f"{name}={text}"])],
            )
    return np.array([known[_key(text)] if text else np.nan for text in texts.tolist()])[rows]


def _key(grade: object) -> object:
    key = (
        folded(str(grade)).removesuffix("+") if str(grade)[:-1].isdecimal() else folded(str(grade))
    )
    return value_of(number, ".") if (number := bare_number(key)) else key


def _binned(names: tuple[str, ...], values: Any, bins: Sequence[float]) -> Labels:
    if isinstance(bins, str) or not isinstance(bins, Sequence) or len(bins) != 3:
        raise InputError(f"bins is the lowest rating, the highest, and a count, not {quote(bins)}.")
    low, high, count = bins
    if count not in range(2, MOST_GRADES + 1):
        raise InputError(f"The number of bins must be from 2 to {MOST_GRADES}, not {quote(count)}.")
    for row, column in np.argwhere((values < low) | (values > high))[: int(low < high)]:
        raise AmbiguousInputError(
            f"Column {quote(names[column])} has {values[row, column]:g} in row {row + 1}, outside "
            f"{low:g} to {high:g}. If it is a rating, widen the range.",
            [
                Answer(
                    "It means missing", "missing", [f"{names[column]}={values[row, column]:.15g}"]
                )
            ],
        )
    cut = cut_ratings(np.nan_to_num(values, nan=low), low, high, int(count))
    scale = tuple(range(1, int(count) + 1))
    return Labels(names, np.where(np.isnan(values), np.nan, cut), scale, ratings=values)
