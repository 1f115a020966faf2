"""Works out what a column holds."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import bare_number, mark_among, value_of
from labeltrace.data.formats.data_table import Column, Kind
from labeltrace.data.formats.remarks import remark_on_categories, remark_on_numbers
from labeltrace.data.formats.scale_words import is_numbered, number_on_scale
from labeltrace.data.formats.tag_lists import (
    are_quarters,
    could_be_codes,
    is_printed_list,
    likely_separator,
    tags_come_back,
    tags_in,
)
from labeltrace.data.formats.words import GAPS, TICKS, folded, is_id_name, tidied, truth_of

MOST_CATEGORIES = 100
MEND = "Mend it, name it as a code for missing, or ignore the column."
_SECOND_HEADER = f"{MEND} If that row belongs to the header, skip it."
_FEW_ROWS = 8
"""In fewer, values that are all different prove nothing."""
_LARGEST_NUMBER = 1e30  # LIBLINEAR's limit
_MOST_STEPS = 12
_EXAMINED_WORDS = 2_000
SET_THE_MARK = (
    "Set the decimal mark: with the option decimal or, on the page, under “Change a column”."
)
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/. ](\d\d?|{_MONTH})[-/. ](\d\d){{1,2}}"
    rf"|{_MONTH} (\d\d?,? )?\d{{4}})([ t,].*)?|\d\d?:\d\d(:.*)?"
)

Floats = NDArray[np.float64]


def number_column(name: str, values: Floats) -> Column:
    present = values[~np.isnan(values)] if np.isnan(values.max(initial=0)) else values
    if not len(present):
        return Column(name, "empty")
    low, high = present.min(), present.max()
    if np.isinf(low) or np.isinf(high):
        return Column(
            name, "mixed", fault=f"Row {np.isinf(values).argmax() + 1} is infinite. {MEND}"
        )
    if max(-low, high) > _LARGEST_NUMBER:
        row = (np.abs(values) > _LARGEST_NUMBER).argmax()
        return Column(
            name, "mixed", fault=f"Row {row + 1} has {values[row]:g}, too large to train on. {MEND}"
        )
    if low >= 0 and high <= 1 and ((present == 0) | (present == 1)).all():
        return Column(name, "yes/no")
    counts_rows = len(values) >= _FEW_ROWS and low in (0, 1) and high - low == len(values) - 1
    if (counts_rows and (np.diff(values) == 1).all()) or _is_named_id(name, present):
        return Column(name, "id")
    return Column(name, "number")


def sparse_number_column(name: str, cells: Any, place: int) -> Column:
    """From what is stored alone, or a wide file would take rows × columns."""
    column = number_column(name, np.append(cells.data[slice(*cells.indptr[place : place + 2])], 0))
    return column._replace(kind="number") if column.kind == "id" else column


def text_column(
    name: str, codes: Any, spellings: Sequence[str], mark: str | None
) -> tuple[Column, Floats]:
    """From each cell's place in `spellings`, or -1 for a gap. `mark` is the file's decimal mark."""
    if len(spellings) > _EXAMINED_WORDS and (kind := _plainly_text(spellings, len(codes))):
        return Column(name, kind, tuple(spellings)), _with_nan(codes)
    words, codes = distinct_words(codes, spellings)
    numbers = list(map(bare_number, words))
    if _are_numbered_choices(words):
        return Column(name, "tags", tuple(words), mark=","), _with_nan(codes)
    if all(numbers) and not (words and all(re.fullmatch(r"\(\d\d?\)", word) for word in words)):
        return spelled_column(name, codes, words, mark_among(list(filter(None, numbers)), mark))
    if set(map(folded, words)) <= TICKS:  # an empty box is a no
        return Column(name, "yes/no", ("no", words[0])), (codes >= 0).astype(float)
    if fault := _slip(codes, words, numbers):
        return Column(name, "mixed", tuple(words), fault), _with_nan(codes)
    n_cells = int((codes >= 0).sum())
    kind = "id" if len(words) == n_cells and is_id_name(name) else _kind_of_words(words, n_cells)
    separator = likely_separator(words) if kind == "tags" else ""
    remark = remark_on_categories(words) if kind == "category" else ""
    return Column(name, kind, tuple(words), mark=separator, remark=remark), _with_nan(codes)


def distinct_words(codes: Any, spellings: Sequence[str]) -> tuple[list[str], Any]:
    """Spellings of one word are merged, and those of a gap get the code -1."""
    keys = list(map(folded, spellings))
    gaps = GAPS - _gaps_in_use(spellings, keys)
    places: dict[str, int] = {}
    words = list[str]()
    for key, spelling in zip(keys, spellings, strict=True):
        if key not in gaps and key not in places:
            places[key] = len(words)
            words.append(tidied(spelling))
    return words, np.array([*(places.get(key, -1) for key in keys), -1])[codes]


def spelled_column(
    name: str, codes: Any, words: list[str], mark: str | None
) -> tuple[Column, Floats]:
    """Words that should all be numbers."""
    numbers = list(filter(None, map(bare_number, words)))
    if len(numbers) < len(words):
        odd = next(at for at, word in enumerate(words) if not bare_number(word))
        fault = f"Row {(codes == odd).argmax() + 1} has {quote(words[odd])}, not a number. {MEND}"
        return Column(name, "mixed", tuple(words), fault), _with_nan(codes)
    try:
        values = np.array([*(value_of(number, mark) for number in numbers), np.nan])[codes]
    except InputError as error:
        return Column(name, "mixed", tuple(words), f"{error} {SET_THE_MARK}"), _with_nan(codes)
    is_shown = mark in (".", ",") and any("." in each or "," in each for each in numbers)
    column = number_column(name, values)
    remark = remark_on_numbers(words, numbers, mark)
    return column._replace(mark=str(mark) if is_shown else "", remark=remark), values


def declared_column(name: str, words: tuple[str, ...]) -> Column:
    """A nominal attribute."""
    is_binary = words == ("0", "1") or all(truth_of(word) is not None for word in words)
    return Column(name, "yes/no" if is_binary else "category", tuple(words))


def _with_nan(codes: Any) -> Floats:
    return np.where(codes < 0, np.nan, codes)


def _gaps_in_use(spellings: Sequence[str], keys: list[str]) -> set[str]:
    """NA is North America or Namibia where it is listed among tags, or stands among such codes."""
    suspects = {key for key in GAPS.intersection(keys) if key.isalpha()}
    if not suspects:
        return set()
    others = [word for word, key in zip(spellings, keys, strict=True) if key not in GAPS]
    separator = likely_separator(others)
    in_use = suspects & {folded(tag) for word in others for tag in tags_in(word, separator)}
    are_codes = all(re.fullmatch("[A-Z]{2}", word) and word != "NO" for word in others)
    return in_use | {"na"} if "NA" in spellings and len(others) > 1 and are_codes else in_use


def _are_numbered_choices(words: list[str]) -> bool:
    lists = [word.split(",") for word in words if "," in word]
    are_many = len(lists) > 3 and not are_quarters(words)
    return (are_many or any(len(each) > 2 for each in lists)) and could_be_codes(words)


def _is_named_id(name: str, present: Floats) -> bool:
    named = is_id_name(name) and (present == np.round(present)).all()
    return bool(named) and 2 * len(np.unique(present)) > len(present)


def _slip(codes: Any, words: list[str], numbers: list[str | None]) -> str:
    """What is wrong with a column of numbers, or of yes and no, that has a few other words."""
    truths = [word for word in words if truth_of(word) is not None]
    if len(truths) == len(words):
        return ""
    if _is_partly_named_scale(words):
        return ""
    if fault := _stray(codes, np.array([*map(bool, numbers), False]), words, "a number"):
        return fault
    # F and N are as often "female" and "north". A third answer, such as "partly", is no slip.
    spelled = [folded(word) for word in truths if len(word) > 1]
    others = [folded(word) for word in words if word not in truths]
    if spelled and all(_is_misspelt(other, spelled) for other in others):
        return _stray(codes, np.array([*(w in truths for w in words), False]), words, "yes or no")
    return ""


def _is_partly_named_scale(words: list[str]) -> bool:
    """A survey may name only the ends: 1 - Never, 2, 3, 4, 5 - Always."""
    if len(words) > _MOST_STEPS or not all(word.isdecimal() or is_numbered(word) for word in words):
        return False
    return len(set(map(number_on_scale, words))) == len(words)


def _is_misspelt(word: str, right: list[str]) -> bool:
    is_jumbled = sorted(word) in map(sorted, right)
    return is_jumbled or bool(bare_number(word) or get_close_matches(word[:20], right, cutoff=0.8))


def _stray(codes: Any, fits: Any, words: list[str], what: str) -> str:
    """A few odd cells among numbers are slips or codes. They must not turn it into categories."""
    strays = (codes >= 0) & ~fits[codes]
    n_fitting = int(fits[codes].sum())
    if not strays.any() or n_fitting < 2 * strays.sum() or n_fitting < 2:
        return ""
    row = int(strays.argmax())
    return (
        f"Row {row + 1} has {quote(words[codes[row]])}, where the others have {what}. "
        f"{_SECOND_HEADER if row < 2 else MEND}"
    )


def _plainly_text(spellings: Sequence[str], n_rows: int) -> Kind | None:
    """Spares a million ids or sentences from being examined one by one."""
    some = [tidied(word) for word in spellings[:: len(spellings) // 1000]]
    if 10 * sum(bare_number(word) is not None for word in some) > len(some):
        return None
    kind = _kind_of_words(some, len(some) if len(spellings) == n_rows else len(some) + 1)
    return None if kind == "tags" else kind


def _kind_of_words(words: list[str], n_cells: int) -> Kind:
    if all(truth_of(word) is not None for word in words):
        return "yes/no"
    if all(_DATE.fullmatch(word.lower()) for word in words):
        return "date"
    are_printed = all(is_printed_list(word) and '":' not in word for word in words)
    if are_printed or tags_come_back(words, likely_separator(words)):
        return "tags"
    all_different = len(words) == n_cells >= _FEW_ROWS
    if all_different and not any(" " in word for word in words):
        return "id"
    rarely_repeated = n_cells >= 2 * _FEW_ROWS and len(words) > 0.7 * n_cells
    return (
        "text" if all_different or rarely_repeated or len(words) > MOST_CATEGORIES else "category"
    )
