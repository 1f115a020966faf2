"""Columns that list each row's labels, as Y."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from labeltrace.base.errors import AmbiguousInputError, Answer, InputError, quote
from labeltrace.data import limits
from labeltrace.data.columns.labels import Labels
from labeltrace.data.columns.word_features import texts_of
from labeltrace.data.formats import tag_lists
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.tag_lists import WHOLE_CELL, indicators_in, is_printed_list, tags_in
from labeltrace.data.formats.words import folded, tidied

_NO_TAG = {"none", "none of these", "none of the above", "nothing", "no tags"}


def tag_labels(table: DataTable, places: Sequence[int], separator: str | None) -> Labels:
    """Return a label for each tag, the commonest first. An empty cell has no tags."""
    if separator is not None and not (isinstance(separator, str) and separator):
        raise InputError(f'The tag separator is a mark such as ";", not {quote(separator)}.')
    columns = [(table.columns[place].name, *_cells(table, place)) for place in places]
    if len(columns) == 1 and (indicators := _indicator_labels(*columns[0])):
        return indicators
    spellings: dict[str, str] = {}
    counts, found, notes = Counter[str](), [], []
    for name, cells, rows in columns:
        split = _split(name, cells, separator)
        lists = [
            {folded(tag).rstrip(".!。").strip('"') or tag: tag for tag in tags} for tags in split
        ]
        for tags, count in zip(lists, np.bincount(rows).tolist(), strict=True):
            counts.update(dict.fromkeys(tags, count))
            for key, tag in tags.items():  # "late" before "Late" and "late."
                both = spellings.get(key, tag), tag
                spellings[key] = min(both, key=lambda each: (len(each), not each.islower()))
        found.append((lists, rows))
    for key in _NO_TAG & counts.keys():
        if all(len(tags) == 1 for lists, _ in found for tags in lists if key in tags):
            notes.append(f"{quote(spellings[key])} was read as no tag.")
            del counts[key]
    if not 1 <= len(counts) <= limits.LABELS:
        raise InputError(f"There must be 1 to {limits.LABELS:,} tags, not {len(counts):,}.")
    limits.check_labels(table.n_rows, len(counts))
    order = {key: at for at, key in enumerate(sorted(counts, key=lambda key: (-counts[key], key)))}
    values = np.zeros((table.n_rows, len(order)), dtype=bool)
    for lists, rows in found:
        on = np.zeros((len(lists), len(order)), dtype=bool)
        for at, tags in enumerate(lists):
            on[at, [order[key] for key in tags if key in order]] = True
        values |= on[rows]
    if bare := int((~values.any(axis=1)).sum()):
        notes.append(f"Rows whose tags are empty or missing count as having none: {bare:,}.")
    return Labels(tuple(spellings[key] for key in order), values.astype(float), notes=notes)


def _cells(table: DataTable, place: int) -> tuple[list[str], Any]:
    """Return a column's different cells, and each row's place among them."""
    column = table.columns[place]
    if column.mark == "," and place not in table.written and (table.values(place) % 1 > 0).any():
        answer = Answer("Split it at its commas", "kinds", {column.name: "tags"})
        raise AmbiguousInputError(f"Column {quote(column.name)} was read as decimals.", [answer])
    places: dict[str, int] = {}
    rows = [places.setdefault(cell, len(places)) for cell in texts_of(table, place)]
    cells = [tidied(cell) if is_printed_list(tidied(cell)) else cell.strip() for cell in places]
    return cells, np.array(rows)


def _rejoined(parts: list[str], pairs: set[tuple[str, str]]) -> list[str]:
    tags = parts[:1]
    for pair in pairwise(parts):
        tags.append(f"{tags.pop()}, {pair[1]}" if pair in pairs else pair[1])
    return tags


def _split(name: str, cells: list[str], separator: str | None) -> list[list[str]]:
    """Return the tags in each cell. Ask if a tag seems to be several."""
    mark = separator or tag_lists.likely_separator(cells)
    split = [list(map(tidied, tags_in(cell, mark))) for cell in cells]
    for cell in (cell for cell in cells if cell[:1] in "{[" and '":' in cell):
        if mark != WHOLE_CELL and not is_printed_list(cell):
            raise InputError(f"Column {quote(name)} has {quote(cell)}. Keep only the tags in it.")
    if separator:
        return split
    if mark == "," and (pairs := tag_lists.options_with_commas(split)):
        return [_rejoined(tags, pairs) for tags in split]
    if any(len(tags) > 1 for tags in split) or any(map(is_printed_list, cells)):
        # People who type tags do not keep to one separator.
        known = {folded(tag) for tags in split for tag in tags}
        parts = {tag: re.split(" ?[,;|/#+&] ?", tag) for tags in split for tag in tags}
        joined = {tag: own for tag, own in parts.items() if set(map(folded, own)) <= known}
        return [[part for tag in tags for part in joined.get(tag, [tag])] for tags in split]
    if other := tag_lists.other_separator(cells):
        example = max(cells, key=lambda cell: cell.count(other))
        marks = {"Several": other, "One": WHOLE_CELL}
        question = f"Column {quote(name)} has {quote(example)}. Is that one tag or several?"
        raise AmbiguousInputError(question, [Answer(n, "tag_separator", marks[n]) for n in marks])
    return split


def _indicator_labels(name: str, cells: list[str], rows: Any) -> Labels | None:
    """Return labels from lists such as [1, 0, 0], or None. Tags would rise, and not repeat."""
    lists = [indicators_in(cell) if cell else [] for cell in cells]
    known = [each for each in lists if each is not None]
    if len(known) < len(lists) or all(each == sorted(set(each)) for each in known):
        return None
    width = Counter(len(known[at]) for at in rows.tolist() if known[at]).most_common(1)[0][0]
    for at, each in enumerate(known):
        if each and len(each) != width:
            fact = f"lists {len(each)} values in row {(rows == at).argmax() + 1}"
            raise InputError(f"Column {quote(name)} {fact}, where the others list {width}.")
    limits.check_labels(len(rows), width)
    unknown = np.full(width, np.nan)
    values = np.array([each if each else unknown for each in known], dtype=float)[rows]
    note = f"Each list in {quote(name)} was read as a yes or no for each of {width} labels."
    return Labels(tuple(f"{name} {at + 1}" for at in range(width)), values, notes=[note])
