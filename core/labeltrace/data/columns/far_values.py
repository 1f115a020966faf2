"""Feature values that lie far from the rest, since one is enough to spoil a model."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from labeltrace.base.errors import AmbiguousInputError, Answer, quote
from labeltrace.base.phrases import first_few
from labeltrace.base.strays import find_beyond, find_strays, is_nines

_FAR_BEYOND = 3  # In widths of the training range. A new value further out than this is a question.


def without_far_values(
    features: Any, names: Sequence[str], kept: Collection[str], rows: Any, training: Any = None
) -> tuple[Any, list[str]]:
    """Return the features with a rare code such as 999 as a gap, and notes. Ask about other far
    values. `rows` has each row's place in its file, and `training` the features before new rows."""
    usual = "its other values" if training is None else "the training values"
    found = find_strays(features) if training is None else find_beyond(training, features)
    very_far = found if training is None else find_beyond(training, features, _FAR_BEYOND)
    facts, doubtful, codes, notes = [], [], [], list[str]()
    for each in (each for each in found if names[each.column] not in kept):
        name, cells = names[each.column], (each.rows, np.full(len(each.rows), each.column))
        fact = f"Column {quote(name)} {each.described(rows[each.rows[0]] + 1, usual)}."
        values = np.unique(features[cells]).tolist()
        is_rare = training is not None or len(each.rows) <= max(2, len(rows) / 10)
        if is_rare and all(map(is_nines, values)):
            features = features if notes else features.copy()  # it may be a view of the table
            features[cells] = np.nan
            notes.append(f"{fact} That counts as missing, unless you keep the column.")
        elif any(far.column == each.column for far in very_far):
            facts.append(fact)
            doubtful.append(name)
            codes += [f"{name}={value}".removesuffix(".0") for value in values]
    if doubtful:
        more = f" There are such values in {first_few(doubtful[1:])} too." if facts[1:] else ""
        answers = Answer("It is missing", "missing", codes), Answer("It is real", "keep", doubtful)
        raise AmbiguousInputError(f"{facts[0]}{more} Is that a real value?", answers)
    return features, notes
