"""The scale of graded labels. A value that stands apart from it is a question, never a grade."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from labeltrace.base.errors import AmbiguousInputError, Answer, InputError, quote
from labeltrace.base.numbers import bare_number
from labeltrace.data.columns.gaps import missing_answer
from labeltrace.data.formats import scale_words
from labeltrace.data.formats.data_table import DataTable

MOST_GRADES, _MOST_FRACTIONS = 101, 21


def number_scale(table: DataTable, places: Sequence[int], values: Any) -> list[Any]:
    """Return the grades of labels that are numbers, with those that nobody gave."""
    seen, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    is_whole = seen == np.round(seen)
    if len(seen) > (MOST_GRADES if is_whole.all() else _MOST_FRACTIONS):
        fact = f"The labels take {len(seen):,} values, from {seen[0]:g} to {seen[-1]:g}."
        bins = Answer("Five bins", "bins", [np.floor(seen[0]).item(), np.ceil(seen[-1]).item(), 5])
        raise AmbiguousInputError(f"{fact} If they are ratings, cut them into bins.", [bins])
    odd = _apart(seen)
    if 0 < 10 * counts[~is_whole].sum() < counts.sum():  # as an average among the answers
        odd = ~is_whole
    elif 0 < ((values < 0) | (values > 1)).any(axis=1).sum() <= min(2, len(values) // 10):
        odd = (seen < 0) | (seen > 1)
    if odd.any():
        raise code_question(table, places, [f"{each:.15g}" for each in seen[odd]], _filled(seen))
    return _filled(seen)


def word_scale(table: DataTable, places: Sequence[int], words: list[str]) -> list[Any] | None:
    """Return the grades of labels that are words, if their numbers or their meaning order them."""
    if not 1 < len(words) <= MOST_GRADES or not (order := scale_words.known_order(words)):
        return None
    by_number: dict[Any, str] = {scale_words.number_on_scale(word): word for word in order}
    if None in by_number:
        if (usual := scale_words.with_usual_step(order)) != order:
            unused = next(step for step in usual if step not in order)
            answers = [Answer("Yes", "grades", usual), Answer("No", "grades", order)]
            raise AmbiguousInputError(f"Nobody answered {quote(unused)}. Was it a grade?", answers)
        return scale_words.with_opposites(order)
    seen = np.array([*by_number], dtype=float)
    grades = _filled(seen)
    if len(by_number) == len(order):  # else questions word a number differently
        grades = [by_number.get(number, str(number)) for number in grades]
    odd = [word for word in order if scale_words.number_on_scale(word) in seen[_apart(seen)]]
    texts = {scale_words.without_number(word): word for word in order}
    if len(texts) - len(unknown := scale_words.outsiders([*texts])) == 5:  # and then "6 - Other"
        odd += [texts[text] for text in unknown if texts[text] in (order[0], order[-1])]
    if odd:
        raise code_question(table, places, [*dict.fromkeys(odd)], grades)
    return grades


def code_question(
    table: DataTable, places: Sequence[int], odd: list[str], grades: Any
) -> InputError:
    """Return the question whether these label values are grades, or codes for missing."""
    cells = ((at, row, text) for at in places for row, text in enumerate(table.texts(at)))
    place, row, text = next((cell for cell in cells if cell[2] in odd), (places[0], 0, odd[0]))
    names = [table.columns[at].name for at in places]
    missing = missing_answer(["labels"] if table.find("labels") is None else names, odd)
    shown = text if bare_number(text) else quote(text)
    fact = f"Column {quote(table.columns[place].name)} has {shown} in row {row + 1}"
    question = f"{fact}, apart from the other answers. Is it a grade, or a code for missing?"
    reply = "It is the highest grade" if grades[-1] in odd else "It is a grade"
    return AmbiguousInputError(question, [missing, Answer(reply, "grades", grades)])


def _apart(seen: Any) -> Any:
    """Return which of these rising values lie beyond a gap, or below 0 with no opposite."""
    if len(steps := np.diff(seen)) < 2:
        return np.zeros(len(seen), dtype=bool)
    low, high = seen[0], seen[-1]
    is_two_sided = low < -1 and abs(low + high) <= 1 and steps.max() < 3 * steps.min()
    if low < 0 < high and not is_two_sided:
        return seen < (-high if high > 1 and -high in seen else 0)
    for at in range(1, len(steps)):
        is_digit_code = seen[at + 1] >= 7 and high <= 9  # 1 to 7, and then 9
        if steps[at] >= (2 if is_digit_code else 3) * steps[:at].max():
            return seen > seen[at]
    return (seen == low) & (steps[0] > high - seen[1])


def _filled(seen: Any) -> list[Any]:
    """Return the values with a gap or two filled: a grade that nobody gave still counts."""
    if not len(seen) or (seen != np.round(seen)).any() or np.abs(seen).max() > 2**53:
        return list(seen.tolist())
    whole = seen.astype(np.int64)
    step = int(np.gcd.reduce(np.diff(whole))) if len(whole) > 2 else 0
    if step and (whole[-1] - whole[0]) // step < min(2 * len(whole), MOST_GRADES):
        return list(range(whole[0], whole[-1] + 1, step))
    return list(whole.tolist())
