"""Label columns as Y: yes and no, or grades."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from labeltrace.base.errors import AmbiguousInputError, Answer, InputError, quote
from labeltrace.base.numbers import bare_number, value_of
from labeltrace.base.phrases import first_few
from labeltrace.data import limits
from labeltrace.data.columns.encoding import as_numbers, by_word
from labeltrace.data.columns.gaps import missing_answer, question_about
from labeltrace.data.columns.ratings import cut_ratings
from labeltrace.data.columns.scales import MOST_GRADES, code_question, number_scale, word_scale
from labeltrace.data.formats import scale_words
from labeltrace.data.formats.data_table import Column, DataTable
from labeltrace.data.formats.tag_lists import other_separator
from labeltrace.data.formats.words import TICKS, folded, is_unticked


class Labels(NamedTuple):
    names: tuple[str, ...]
    cells: Any  # of shape (rows, labels), NaN for a gap: 0 and 1, or places in `grades`
    grades: tuple[Any, ...] | None = None
    notes: Sequence[str] = ()
    ratings: Any = None  # the cells before they were cut into bins


def column_labels(table: DataTable, places: Sequence[int], grades: Any, bins: Any) -> Labels:
    """Return the columns as yes/no labels or as grades. `grades` and `bins` may be None."""
    columns = [table.columns[place] for place in places]
    names, kinds = tuple(each.name for each in columns), {each.kind for each in columns}
    are_binary = kinds - {"empty"} == {"yes/no"}
    compact = table.is_sparse and are_binary and grades is None and bins is None
    limits.check_labels(table.n_rows, len(places), compact=compact)
    notes = []
    if grades is None and bins is None:
        if are_tick_boxes(table, places):
            notes = ["The labels are read as tick boxes."]
            return Labels(names, _ticks(table, places), notes=notes)
        if any(map(_holds_words, columns)):
            answers = _answers(table, places)
            if grades := word_scale(table, places, answers):
                notes = [f"The grades were put in this order: {', '.join(map(quote, grades))}."]
            elif "mixed" not in kinds:
                raise _order_question(table, places, answers)
    if grades is not None:
        cells = np.column_stack([_places_on_scale(table, place, grades) for place in places])
        return Labels(names, cells, tuple(grades), notes)
    values = np.empty((table.n_rows, len(places)), np.float16 if compact else float, order="F")
    for at, (column, place) in enumerate(zip(columns, places, strict=True)):
        if column.kind == "mixed" or (column.kind == "empty" and not are_binary):
            raise question_about(column, is_feature=False)
        values[:, at] = _numbers(column, table.values(place))
    if bins is not None:
        return _binned(names, values, bins)
    if are_binary:
        are_blanks = "Header" in table.understood and np.isnan(values).any()  # ARFF's ? is unknown
        are_ticks = all(TICKS & {*map(folded, c.words)} for c in columns if c.kind != "empty")
        if are_blanks and (are_ticks or not (values == 0).any()):
            return Labels(names, np.nan_to_num(values), notes=["An empty label counts as no."])
        return Labels(names, values)
    if np.unique(values[~np.isnan(values)]).tolist() == [-1, 1]:
        return Labels(names, (values + 1) / 2)
    scale = number_scale(table, places, values)
    cells = np.where(np.isnan(values), np.nan, np.searchsorted(scale, values))
    return Labels(names, cells, tuple(scale))


def are_tick_boxes(table: DataTable, places: Sequence[int]) -> bool:
    """Return whether each column has one word where it was ticked, and else nothing or a no."""
    has_tick = has_no = False
    for place in (at for at in places if table.columns[at].kind not in ("yes/no", "empty")):
        column = table.columns[place]
        n_ticks = sum(not is_unticked(word) for word in column.words[:3])
        is_box = column.kind in ("category", "mixed") and len(column.words) in (1, 2)
        if not is_box or n_ticks > 1:
            return False
        has_tick |= n_ticks == 1
        has_no |= n_ticks < len(column.words) or bool(np.isnan(table.values(place)).any())
    return has_tick and has_no


def given_answers(table: DataTable, places: Sequence[int], missing: Sequence[str]) -> list[str]:
    """Return the different answers in these columns, without those that count as missing."""
    hidden, words = set(map(_key, missing)), _answers(table, places)
    return [word for word in words if not (_key(word) in hidden or scale_words.is_no_answer(word))]


def _answers(table: DataTable, places: Sequence[int]) -> list[str]:
    words: dict[object, str] = {}
    for place in places:
        for word in table.columns[place].words or dict.fromkeys(table.texts(place)):
            if word and len(words) <= MOST_GRADES:
                words.setdefault(_key(word), word)
    return list(words.values())


def _order_question(table: DataTable, places: Sequence[int], words: list[str]) -> InputError:
    """Return the question about labels that are words in no known order."""
    if odd := scale_words.outsiders(words):
        rest = scale_words.known_order([word for word in words if word not in odd]) or []
        return code_question(table, places, odd, [*rest, *odd])
    answers = [Answer("Each is a tag", "tags", True)]
    if mark := other_separator(words):
        answers = [Answer(f"They are tags, split at {quote(mark)}", "tag_separator", mark)]
        answers += [Answer("Each cell is one tag", "tag_separator", "none")]
    name = next(table.columns[at].name for at in places if _holds_words(table.columns[at]))
    question = "Are they tags? If they are grades, give their order (--grades), lowest first."
    fact = f"Column {quote(name)} holds words ({first_few(words)})."
    return AmbiguousInputError(f"{fact} {question}", answers)


def _holds_words(column: Column) -> bool:
    return column.kind != "yes/no" and not all(map(bare_number, column.words))


def _ticks(table: DataTable, places: Sequence[int]) -> Any:
    """Return tick boxes as 1 and 0. An empty cell is 0, unless the file has a word for that."""
    ticks = [[float(not is_unticked(word)) for word in table.columns[at].words] for at in places]
    columns = zip(map(table.values, places), ticks, strict=True)
    values = np.column_stack([by_word(cells, own) if own else cells for cells, own in columns])
    return values if any(0 in own for own in ticks) else np.nan_to_num(values)


def _numbers(column: Column, cells: Any) -> Any:
    if _holds_words(column):
        raise InputError(f"Column {quote(column.name)} holds words, not ratings.")
    if column.kind == "yes/no" or not column.words:
        return as_numbers(column, cells)
    return by_word(cells, [value_of(bare_number(word) or "", ".") for word in column.words])


def _places_on_scale(table: DataTable, place: int, grades: Sequence[Any]) -> Any:
    """Return the place of each of a column's cells among the grades."""
    known: dict[object, float] = {_key(grade): at for at, grade in enumerate(grades)}
    if isinstance(grades, str) or not 2 <= len(known) == len(grades) <= MOST_GRADES:
        raise InputError(f"The grades must be a list of 2 to {MOST_GRADES} different values.")
    name, known[""] = table.columns[place].name, np.nan
    texts, first, rows = np.unique(table.texts(place), return_index=True, return_inverse=True)
    for text, row in zip(texts.tolist(), first.tolist(), strict=True):
        if _key(text) not in known and (number := scale_words.number_on_scale(text)) in known:
            known[_key(text)] = known[number]
        if _key(text) not in known:
            fact = f"Column {quote(name)} has {quote(text)} in row {row + 1}"
            question = f"{fact}, which is not one of the grades. If it is a grade, add it to them."
            raise AmbiguousInputError(question, [missing_answer([name], [text])])
    return np.array([known[_key(text)] for text in texts.tolist()], dtype=float)[rows]


def _key(grade: object) -> object:
    """Return the same value for spellings of one grade, such as "5", "5.0" and "5+"."""
    key = folded(str(grade)).rstrip(".")
    return value_of(number, ".") if (number := bare_number(key.removesuffix("+"))) else key


def _binned(names: tuple[str, ...], values: Any, bins: Sequence[float]) -> Labels:
    if isinstance(bins, str) or not isinstance(bins, Sequence) or len(bins) != 3:
        raise InputError(f"bins is the lowest rating, the highest, and a count, not {quote(bins)}.")
    low, high, count = bins
    if count not in range(2, MOST_GRADES + 1):
        raise InputError(f"The number of bins must be from 2 to {MOST_GRADES}, not {quote(count)}.")
    for row, at in np.argwhere((values < low) | (values > high))[: int(low < high)]:
        fact = f"Column {quote(names[at])} has {values[row, at]:g} in row {row + 1}"
        question = f"{fact}, outside {low:g} to {high:g}. If it is a rating, widen the range."
        raise AmbiguousInputError(question, [missing_answer([names[at]], [f"{values[row, at]}"])])
    cut = cut_ratings(np.nan_to_num(values, nan=low), low, high, int(count))
    scale = tuple(range(1, int(count) + 1))
    return Labels(names, np.where(np.isnan(values), np.nan, cut), scale, ratings=values)
