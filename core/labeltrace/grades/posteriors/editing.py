"""Changes to a table of posteriors. Each returns a new table whose rows still sum to 1."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.base.names import checked_names, default_names
from labeltrace.base.numbers import read_number
from labeltrace.grades.posteriors.checking import Floats
from labeltrace.grades.posteriors.grade_table import GradeTable


def with_bar(table: GradeTable, label: int, grade: int, value: float) -> GradeTable:
    """Set one probability. The others keep their proportions, or share equally if all were 0."""
    if not 0 <= value <= 1:
        raise InputError(f"Label {quote(table.labels[label])}: {value} is not from 0 to 1.")
    row = np.array(table.rows[label])
    if len(row) == 1:
        return table
    others = np.arange(len(row)) != grade
    shares = row[others] if row[others].any() else np.ones(len(row) - 1)
    row[others] = shares / shares.sum() * (1 - value)
    row[grade] = value
    return _with_row(table, label, row)


def sharpened(table: GradeTable, label: int) -> GradeTable:
    row = np.array(table.rows[label]) ** 1.6
    row[row.argmax()] *= 1.1  # or equal bars would stay equal for ever
    return _with_row(table, label, _rounded(row))


def flattened(table: GradeTable, label: int) -> GradeTable:
    row = np.array(table.rows[label])
    return _with_row(table, label, _rounded(0.6 * row + 0.4 / len(row)))


def with_two_peaks(table: GradeTable, label: int) -> GradeTable:
    count = len(table.grades)
    peaks = np.array([(count - 1) // 4, count - 1 - (count - 1) // 4])
    distances = (np.arange(count)[:, None] - peaks) / max(0.45, count / 16)
    return _with_row(table, label, _rounded(np.exp(-(distances**2) / 2) @ [0.53, 0.47] + 0.01))


def randomised(table: GradeTable, label: int, rng: np.random.Generator) -> GradeTable:
    return _with_row(table, label, _rounded(rng.dirichlet(np.ones(len(table.grades)))))


def with_label_added(table: GradeTable) -> GradeTable:
    spare = (*default_names(26), *default_names(len(table.labels) + 27))
    name = next(name for name in spare if name not in table.labels)
    flat = (1 / len(table.grades),) * len(table.grades)
    return GradeTable((*table.labels, name), table.grades, (*table.rows, flat))


def without_label(table: GradeTable, label: int) -> GradeTable:
    labels = checked_names(table.labels[:label] + table.labels[label + 1 :])
    return GradeTable(labels, table.grades, table.rows[:label] + table.rows[label + 1 :])


def with_label_named(table: GradeTable, label: int, name: str) -> GradeTable:
    names = [*table.labels[:label], name.strip(), *table.labels[label + 1 :]]
    return replace(table, labels=checked_names(names))


def next_grade(table: GradeTable) -> str:
    """Return a name for a grade above the highest."""
    last = table.grades[-1]
    number = int(last) if last.isascii() and last.isdigit() else len(table.grades)
    return next(str(n) for n in range(number + 1, number + 99) if str(n) not in table.grades)


def with_grades(table: GradeTable, names: Sequence[str]) -> GradeTable:
    """Return the table on a new scale. As many names as before rename the grades, unless they are
    the same names in another order. Otherwise a grade keeps its probability by its name, a new one
    starts at 0, and a dropped one hands its share to the nearest."""
    grades = checked_names(names, "grade")
    if len(grades) == len(table.grades) and set(grades) != set(table.grades):
        _check_none_moved(table.grades, grades)
        return replace(table, grades=grades)
    kept = {old: grades.index(name) for old, name in enumerate(table.grades) if name in grades}
    kept = kept or {old: old for old in range(min(len(grades), len(table.grades)))}
    rows = np.zeros((len(table.labels), len(grades)))
    for old, column in enumerate(np.array(table.rows).T):
        rows[:, kept[min(kept, key=lambda near: abs(near - old))]] += column
    return GradeTable(table.labels, grades, tuple(map(tuple, rows.tolist())))


def _check_none_moved(old: Sequence[str], new: Sequence[str]) -> None:
    """Raise `InputError` if a rename also moves a grade. Numbers may shift, as 1 … 5 to 0 … 4."""
    moved = [name for was, name in zip(old, new, strict=True) if name != was and name in old]
    if moved and not all(read_number(name) is not None for name in (*old, *new)):
        raise InputError(
            f"This renames grades and also moves {quote(moved[0])}, so it is not clear whose bars "
            "are whose. Reorder them first, and then rename them."
        )


def _with_row(table: GradeTable, label: int, row: Floats) -> GradeTable:
    return replace(table, rows=(*table.rows[:label], tuple(row.tolist()), *table.rows[label + 1 :]))


def _rounded(weights: Floats) -> Floats:
    """Return shares in hundredths (thousandths on a long scale), which can be added up by eye."""
    whole = 100 if len(weights) <= 10 else 1000
    exact = weights / weights.sum() * whole
    parts = np.floor(exact)
    parts[np.argsort(parts - exact, kind="stable")[: round(whole - parts.sum())]] += 1
    return np.asarray(parts / whole)
