"""Columns that list each row's labels, as Y."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.data import limits
from labeltrace.data.columns.labels import AT_SPACES, Labels
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.tag_lists import (
    TAG_SEPARATORS,
    WHOLE_CELL,
    indicators_in,
    is_printed_list,
    likely_separator,
    options_with_commas,
    reuse_of_tags,
    tags_in,
)
from labeltrace.data.formats.words import folded, tidied

_NO_TAG = ("none", "none of these", "none of the above", "nothing", "no tags")


def tag_labels(table: DataTable, places: Sequence[int], separator: str | None) -> Labels:
    """The commonest tag comes first. An empty cell has no tags."""
    if separator is not None and not (isinstance(separator, str) and separator):
        raise InputError(f'The tag separator is a mark such as ";", not {quote(separator)}.')
    columns = [(table.columns[place].name, *_cells(table, place)) for place in places]
    if len(columns) == 1 and (indicators := _indicator_labels(*columns[0])):
        return indicators
    spellings: dict[str, str] = {}
    counts, found, notes = Counter[str](), [], []
    for name, cells, rows in columns:
        mark = separator or _guessed_separator(name, cells)
        notes += [] if separator else _notes_on(name, cells, mark)
        split = [list(map(tidied, tags_in(cell, mark))) for cell in cells]
        if separator is None and mark == "," and (pairs := options_with_commas(split)):
            split = [_rejoined(tags, pairs) for tags in split]
            whole = next(tag for tags in split for tag in tags if ", ".join(min(pairs)) in tag)
            notes.append(f"{quote(whole)} was kept as one tag, since its parts never come apart.")
        lists = [{folded(tag): tag for tag in tags} for tags in split]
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
    limits.check_labels(table.n_rows, len(counts))
    order = {key: at for at, key in enumerate(sorted(counts, key=lambda key: (-counts[key], key)))}
    values = np.zeros((table.n_rows, len(order)), dtype=bool)
    for lists, rows in found:
        on = np.zeros((len(lists), len(order)), dtype=bool)
        for at, tags in enumerate(lists):
            on[at, [order[key] for key in tags]] = True
        values |= on[rows]
    if nothing := next((spellings[key] for key in order if key in _NO_TAG), None):
        notes.append(f"{quote(nothing)} was kept as a tag. If it means none, name it as missing.")
    if bare := int((~values.any(axis=1)).sum()):
        notes.append(f"Rows whose tags are empty or missing count as having none: {bare:,}.")
    return Labels(tuple(spellings[key] for key in order), values.astype(float), notes=notes)


def _cells(table: DataTable, place: int) -> tuple[list[str], Any]:
    """The different cells, and each row's place among them. As a number, 1,3 would be 1.3."""
    column = table.columns[place]
    if column.mark == "," and place not in table.written and (table.values(place) % 1 > 0).any():
        raise InputError(
            f"Column {quote(column.name)} was read as decimals. To split it at its commas, give it "
            "the kind tags."
        )
    written = zip(table.as_written(place), np.isnan(table.values(place)).tolist(), strict=True)
    places: dict[str, int] = {}
    rows = [places.setdefault("" if is_gap else cell, len(places)) for cell, is_gap in written]
    cells = [tidied(cell) if is_printed_list(tidied(cell)) else cell.strip() for cell in places]
    return cells, np.array(rows)


def _rejoined(parts: list[str], pairs: set[tuple[str, str]]) -> list[str]:
    tags = parts[:1]
    for pair in pairwise(parts):
        if pair in pairs:
            tags[-1] += f", {pair[1]}"
        else:
            tags.append(pair[1])
    return tags


def _guessed_separator(name: str, cells: list[str]) -> str:
    separator = likely_separator(cells)
    if _are_single(cells, separator) and reuse_of_tags(cells, " ") >= 2:
        example = max(cells, key=lambda cell: cell.count(" "))
        raise InputError(
            f"Column {quote(name)} has {quote(example)}, which could be one tag or several. "
            f"{AT_SPACES} If each cell is one tag, the separator is {quote(WHOLE_CELL)}."
        )
    return separator


def _are_single(cells: list[str], separator: str) -> bool:
    return not any(is_printed_list(cell) or len(tags_in(cell, separator)) > 1 for cell in cells)


def _notes_on(name: str, cells: list[str], separator: str) -> list[str]:
    if all(is_printed_list(cell) for cell in cells if cell):
        return []
    if not _are_single(cells, separator):
        return [f"The tags in {quote(name)} were split at {TAG_SEPARATORS[separator]}."]
    advice = f" {AT_SPACES}" if any(" " in cell for cell in cells) else ""
    return [f"Each cell of {quote(name)} was read as one tag.{advice}"]


def _indicator_labels(name: str, cells: list[str], rows: Any) -> Labels | None:
    """From lists such as [1, 0, 0]. No list of tags would repeat one, or put 1 before 0."""
    lists = [indicators_in(cell) if cell else [] for cell in cells]
    known = [each for each in lists if each is not None]
    if len(known) < len(lists) or all(each == sorted(set(each)) for each in known):
        return None
    width = Counter(len(known[at]) for at in rows.tolist() if known[at]).most_common(1)[0][0]
    for at, each in enumerate(known):
        if each and len(each) != width:
            raise InputError(
                f"Column {quote(name)} lists {len(each)} values in row "
                f"{(rows == at).argmax() + 1}, where the others list {width}."
            )
    limits.check_labels(len(rows), width)
    unknown = np.full(width, np.nan)
    values = np.array([each if each else unknown for each in known], dtype=float)[rows]
    note = f"Each list in {quote(name)} was read as a yes or no for each of {width} labels."
    return Labels(tuple(f"{name} {at + 1}" for at in range(width)), values, notes=[note])
