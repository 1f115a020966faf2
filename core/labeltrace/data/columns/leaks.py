"""Asks about features that restate the labels, or that only tell the rows apart."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from labeltrace.base.errors import AmbiguousInputError, Answer, quote
from labeltrace.base.phrases import first_few
from labeltrace.data.columns.labels import Labels
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.words import folded

_EXAMINED_ROWS, _FEWEST_ROWS, _FEWEST_ANSWERS, _TRIED_WITH_GAPS = 2_000, 20, 4, 20
_CHANCE = 0.001  # that a table of unrelated columns raises the question


def ask_about_leaks(table: DataTable, places: Sequence[int], labels: Labels, rows: Any) -> None:
    """Ask if a column in `places` follows from the labels, spells them out, or may be a key."""
    rows = rows[:: 1 + len(rows) // _EXAMINED_ROWS]
    values = truth = labels.cells[rows].astype(int)
    if labels.grades and not any(isinstance(grade, str) for grade in labels.grades):
        values = np.array(labels.grades)[truth]
    hashes = truth @ np.random.default_rng(0).integers(2**40, size=truth.shape[1])
    sets, sums = (np.unique(each, return_inverse=True)[1] for each in (hashes, values.sum(axis=1)))
    cells, columns = table.cells[np.ix_(rows, places)], [table.columns[at] for at in places]
    # Where few rows share their labels, those that do may be duplicates.
    targets = [sums, *([sets] if 2 * sets.max() < len(rows) else []), *truth.T]
    leaks = set(_functions_of(targets, cells)) if len(rows) >= _FEWEST_ROWS else set()
    endings = {re.split(r"[\W_]+", folded(name).rstrip(")]"))[-1] for name in labels.names}
    for at in (at for at, each in enumerate(columns) if each.words and each.kind != "yes/no"):
        codes = np.nan_to_num(cells[:, at], nan=-1)
        n_words, text = len(set(codes)), folded(" ".join(columns[at].words[:200]))
        is_list = sum(len(end) > 1 and end in text for end in endings) >= max(2, len(endings) / 2)
        if is_list or len(rows) >= max(_FEWEST_ROWS, 2 * n_words):
            spelt = [sets, *(truth.T if labels.grades else ())]
            decided = (own for own in spelt if len(set(zip(codes, own, strict=True))) == n_words)
            leaks |= {at for own in decided if is_list or len(set(own)) >= _FEWEST_ANSWERS}
    if names := [columns[at].name for at in sorted(leaks)]:
        question = f"The labels can be read off {first_few(names)}. Is that a real feature?"
        answers = [Answer("No, leave it out", "ignore", names), Answer("Yes", "keep", names)]
        raise AmbiguousInputError(question, answers)
    for at in np.flatnonzero((cells >= 10_000).mean(axis=0) > 0.7).tolist():
        name = columns[at].name
        if not (columns[at].is_chosen or columns[at].unit) and _may_be_key(cells[:, at], truth):
            answers = [Answer("An id", "kinds", {name: "id"}), Answer("An amount", "keep", [name])]
            fact = f"Column {quote(name)} has another long number in each row."
            raise AmbiguousInputError(f"{fact} Is that an id, or an amount?", answers)


def _functions_of(targets: list[Any], cells: Any) -> Iterator[int]:
    """Yield the columns that are constant wherever one of the targets is, and not by chance."""
    # Such a column is orthogonal to noise that sums to 0 for each of the target's values.
    noise, filled = np.random.default_rng(0).random(len(cells)), np.nan_to_num(cells, nan=-0.123)
    means = (np.bincount(each, noise)[each] / np.bincount(each)[each] for each in targets)
    probes = noise - np.array([np.full_like(noise, noise.mean()), *means])
    fits = abs(probes @ filled) <= 1e-12 * abs(filled).sum(axis=0)
    fits[1:_TRIED_WITH_GAPS] |= np.isnan(cells.sum(axis=0))
    for at in np.flatnonzero(fits.any(axis=0) & ~fits[0]):  # a constant fits the first probe
        codes, own = np.unique(cells[:, at], return_inverse=True)[1], np.flatnonzero(fits[1:, at])
        parts = [slice(None), ~np.isnan(cells[:, at])]  # a gap may be a value, or just a gap
        chance = min(_chance(codes[part], targets[each][part]) for each in own for part in parts)
        if chance * fits.size < _CHANCE:
            yield int(at)


def _chance(codes: Any, target: Any) -> float:
    """Return about how likely random codes are to follow from the target; 1 if these do not."""
    by_value = np.full(target.max(initial=0) + 1, -1)
    by_value[target] = codes
    if (by_value[target] != codes).any():
        return 1
    shares = np.bincount(codes) / len(codes)
    return float(
        np.exp(np.log(shares[codes]).sum() - np.log(shares[by_value[by_value >= 0]]).sum())
    )


def _may_be_key(cells: Any, truth: Any) -> bool:
    """Return whether these are different whole numbers of like length that no label goes with."""
    values, truth = cells[~np.isnan(cells)], truth[~np.isnan(cells)]
    are_alike = (values >= 10 ** np.floor(np.log10(values.max()))).mean() > 0.7
    are_distinct = len(set(values)) > max(7, 0.95 * len(values))
    if not (are_alike and are_distinct) or (values % 1).any() or not (values % 10).any():
        return False
    ranks = values.argsort().argsort() - (len(values) - 1) / 2
    return bool((abs(ranks @ truth) <= 4 * np.linalg.norm(ranks) * truth.std(axis=0)).all())
