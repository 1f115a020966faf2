"""Notes on feature values that lie far from the rest."""

from collections.abc import Sequence
from typing import Any

from labeltrace.base.errors import quote
from labeltrace.base.phrases import first_few
from labeltrace.base.strays import Strays, find_beyond, find_strays
from labeltrace.data.columns.dataset import Dataset

_MOST_NOTES = 3


def notes_on_strays(features: Any, names: Sequence[str], rows: Any) -> list[str]:
    """`rows` has each row's place among the file's."""
    found = find_strays(features)
    notes = [
        f"Column {quote(names[each.column])} {each.described(rows[each.rows[0]] + 1)}. That can "
        f"spoil the model. {_advice(names[each.column], each)}"
        for each in found[:_MOST_NOTES]
    ]
    return notes + _note_on_the_rest(found, names)


def notes_on_new_rows(data: Dataset, features: Any) -> list[str]:
    names = data._encoding.plain_names if data._encoding else data.feature_names
    if not names:
        return []
    found = find_beyond(data.X[:, : len(names)], features[:, : len(names)])
    notes = [
        f"Among the new rows, {quote(names[each.column])} "
        f"{each.described(each.rows[0] + 1, 'the training values')}. Do not trust the predictions "
        f"there, and check the unit. {_advice(names[each.column], each)}"
        for each in found[:_MOST_NOTES]
    ]
    return notes + _note_on_the_rest(found, names)


def _advice(name: str, strays: Strays) -> str:
    code = quote(f"{name}={strays.first_value:.15g}")
    return f"If it is a slip, mend it. If it marks a gap, give {code} as a code for missing."


def _note_on_the_rest(found: list[Strays], names: Sequence[str]) -> list[str]:
    rest = [names[each.column] for each in found[_MOST_NOTES:]]
    return [f"There are such values in {first_few(rest)} too."] if rest else []
