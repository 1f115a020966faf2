"""Works out what a column holds."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import bare_number, mark_among, value_of
from labeltrace.data.formats import tag_lists
from labeltrace.data.formats.data_table import Column, Kind
from labeltrace.data.formats.scale_words import is_numbered, number_on_scale
from labeltrace.data.formats.words import (
    GAPS,
    TICKS,
    count_words,
    folded,
    is_id_name,
    tidied,
    truth_of,
)

MOST_CATEGORIES = 100
PADDED = re.compile(r"0\d{3,}")  # a code such as 02134, which is no amount
_FEW_ROWS = 8  # in fewer, values that are all different prove nothing
_MOST_STEPS, _EXAMINED_WORDS = 12, 2_000
_LARGEST_NUMBER = 1e30  # LIBLINEAR's limit
_KEY_NAME = re.compile(
    r"(?i:.*(num[bm]er|phone)|(.*[\W_])?(n[or]|num|code|key|ref|#)\.?)|.*[a-z]N[or]"
)
_YEAR_NAME = re.compile(r"(?i)year|jahr|año|ann[éeo]")
_SIGNS = set("$€£¥%")
_BOUND = re.compile(r"(?i)^([<>≤≥~]=?|(more|less) than|over|under) ?| ?(\+|or (more|less|fewer))$")
_AMOUNT = re.compile(r"(.*?\d) ?((?:[^\W\d]|[°/%²³]){1,10}?[23]?)(?:(?<=[a-z]{2})s)?\.?")
DURATION, _DURATION = "h:mm:ss", re.compile(r"(?:(\d{1,4}):)?(\d{1,4}):([0-5]\d(?:[.,]\d+)?)")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    rf"(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/. ](\d\d?|{_MONTH})[-/. ](\d\d){{1,2}}"
    rf"|{_MONTH} (\d\d?,? )?\d{{4}})([ t,].*)?|\d\d?:\d\d(:.*)?"
)

Floats = NDArray[np.float64]
Converted = tuple[Column, Floats]


def number_column(name: str, values: Floats, *, can_be_key: bool = True) -> Column:
    """Return a column of numbers with its kind: number, yes/no, id, empty or mixed."""
    present = values[~np.isnan(values)] if np.isnan(values.max(initial=0)) else values
    if not len(present):
        return Column(name, "empty")
    low, high = present.min(), present.max()
    if np.isinf(low) or np.isinf(high):
        return Column(name, "mixed", fault=f"Row {np.isinf(values).argmax() + 1} is infinite.")
    if max(-low, high) > _LARGEST_NUMBER:
        row = (np.abs(values) > _LARGEST_NUMBER).argmax()
        fault = f"Row {row + 1} has {values[row]:g}, too large to train on."
        return Column(name, "mixed", fault=fault)
    if low >= 0 and high <= 1 and ((present == 0) | (present == 1)).all():
        return Column(name, "yes/no")
    return Column(name, "id" if can_be_key and _is_key(name, present, low, high) else "number")


def sparse_number_column(name: str, cells: Any, place: int) -> Column:
    """Return a sparse column with its kind, judged by the stored values alone."""
    stored = cells.data[slice(*cells.indptr[place : place + 2])]
    return number_column(name, np.append(stored, 0), can_be_key=False)


def text_column(name: str, codes: Any, spellings: Sequence[str], mark: str | None) -> Converted:
    """Return a column of text and its cells. `codes` has places in `spellings`, and -1 or NaN for a
    gap. `mark` is the file's decimal mark."""
    codes = np.nan_to_num(codes, nan=-1).astype(np.intp, copy=False)
    if len(spellings) > _EXAMINED_WORDS and (kind := _kind_by_sample(spellings, len(codes))):
        return Column(name, kind, tuple(spellings)), _with_nan(codes)
    words, codes = distinct_words(codes, spellings)
    numbers, units = _amounts(words)
    if found := _numbered_choices(name, words):
        return found, _with_nan(codes)
    are_bracketed = {bool(re.fullmatch(r"\(\d\d?\)", word)) for word in words[:100]} == {True}
    are_codes = are_bracketed or any(map(PADDED.fullmatch, words))
    if all(numbers) and not are_codes and _are_amounts(words, numbers, units):
        return spelled_column(name, codes, words, mark_among(list(filter(None, numbers)), mark))
    if set(map(folded, words)) <= TICKS:  # an empty box is a no
        return Column(name, "yes/no", ("no", words[0])), (codes >= 0).astype(float)
    if len(units) > 1 or len(words) <= _MOST_STEPS:
        numbers = list(map(bare_number, words))
    if not are_codes and (fault := _fault(codes, words, numbers)):
        return Column(name, "mixed", tuple(words), fault), _with_nan(codes)
    n_cells = int((codes >= 0).sum())
    kind = "id" if len(words) == n_cells and is_id_name(name) else _kind_of_words(words, n_cells)
    separator = tag_lists.likely_separator(words) if kind == "tags" else ""
    if kind != "tags" and tag_lists.tags_come_back(spellings, "\n"):
        kind, separator = "tags", "\n"
    return Column(name, kind, tuple(words), mark=separator), _with_nan(codes)


def distinct_words(codes: Any, spellings: Sequence[str]) -> tuple[list[str], Any]:
    """Return the words with their spellings merged, and new codes, with -1 for a gap."""
    keys = list(map(folded, spellings))
    gaps = GAPS - _gaps_in_use(spellings, keys)
    places: dict[str, int] = {}
    words = list[str]()
    for key, spelling in zip(keys, spellings, strict=True):
        if key not in gaps and key not in places:
            places[key] = len(words)
            words.append(tidied(spelling))
    return words, np.array([*(places.get(key, -1) for key in keys), -1])[codes]


def spelled_column(name: str, codes: Any, words: list[str], mark: str | None) -> Converted:
    """Return a column of words that should all be numbers, and its cells."""
    found, units = _amounts(words)
    numbers = list(filter(None, found))
    try:
        for odd in (at for at, number in enumerate(found) if not number):
            raise InputError(f"{row_with(codes, words, odd)}, not a number.")
        if len(units) > 1:
            first = _amounts(words[:1])[1]
            odd = next((at for at, word in enumerate(words) if _amounts([word])[1] != first), 0)
            fact = f"{row_with(codes, words, odd)}, unlike {quote(words[0])}."
            raise InputError(f"{fact} Write them all in one unit.")
        values = np.array([*(value_of(number, mark) for number in numbers), np.nan])[codes]
    except InputError as error:
        return Column(name, "mixed", tuple(words), str(error)), _with_nan(codes)
    is_shown = mark in (".", ",") and any("." in each or "," in each for each in numbers)
    column = number_column(name, values, can_be_key=not any(units))
    return column._replace(mark=str(mark) if is_shown else "", unit="".join(units)), values


def odd_words(column: Column) -> list[str]:
    """Return the words of a mixed column that are unlike most of the others."""
    numbers, units = _amounts(words := list(column.words))
    own = [truth_of(word) is not None for word in words]
    if sum(map(bool, numbers)) >= sum(own):
        own = list(map(bool, numbers if len(units) == 1 else map(bare_number, words)))
    return [word for word, fits in zip(words, own, strict=True) if not fits]


def row_with(codes: Any, words: list[str], code: int) -> str:
    return f"Row {(codes == code).argmax() + 1} has {quote(words[code])}"


def _with_nan(codes: Any) -> Floats:
    return np.where(codes < 0, np.nan, codes)


def _gaps_in_use(spellings: Sequence[str], keys: list[str]) -> set[str]:
    """Return the words for a gap that are values here, as NA is among tags or country codes."""
    suspects = {key for key in GAPS.intersection(keys) if key.isalpha()}
    if not suspects:
        return set()
    others = [word for word, key in zip(spellings, keys, strict=True) if key not in GAPS]
    mark = tag_lists.likely_separator(others)
    in_use = suspects & {folded(tag) for word in others for tag in tag_lists.tags_in(word, mark)}
    are_codes = all(re.fullmatch("[A-Z]{2}", word) and word != "NO" for word in others)
    return in_use | {"na"} if "NA" in spellings and len(others) > 1 and are_codes else in_use


def _numbered_choices(name: str, words: list[str]) -> Column | None:
    """Return a column of ticked boxes, as in 1,3; a mixed one if these could be decimals."""
    lists = [word.split(",") for word in words if "," in word]
    if not tag_lists.could_be_codes(words):
        return None
    are_quarters = all(each[-1] in ("5", "25", "75") for each in lists)
    if any(len(each) > 2 for each in lists) or (len(lists) > 3 and not are_quarters):
        return Column(name, "tags", tuple(words), mark=",")
    if are_quarters or not any(each[-1] in words for each in lists):
        return None
    fault = f"{quote(','.join(lists[0]))} could be a decimal, or a list of ticked boxes."
    return Column(name, "mixed", tuple(words), fault)


def _is_key(name: str, values: Floats, low: float, high: float) -> bool:
    """Return whether these numbers only tell the rows apart, by their name or by their run."""
    n_rows, is_named = len(values), is_id_name(name)
    counts_rows = high - low == n_rows - 1 and (low in (0, 1, 101) or low > 200)
    reach = 100 if low >= 10_000 and (np.diff(values) > 0).all() else 3 if low >= 1_000 else 0
    is_serial = (counts_rows or high - low < reach * n_rows) and not _YEAR_NAME.search(name)
    is_likely = is_serial or _KEY_NAME.fullmatch(name[:100])
    if not (is_named or (is_likely and n_rows >= _FEW_ROWS)) or (values != np.round(values)).any():
        return False
    return len(np.unique(values)) > (0.5 if is_named else 0.95) * n_rows


def _amounts(words: list[str]) -> tuple[list[str | None], set[str]]:
    """Return each word's number, without a unit or a bound as in 5+, and the different units."""
    numbers, units = list[str | None](), set[str]()
    for word in words:
        number, unit = bare_number(word), "".join(_SIGNS.intersection(word[:50]))
        if not number and (time := _DURATION.fullmatch(word)):
            seconds = (
                3600 * int(time[1] or 0) + 60 * int(time[2]) + float(time[3].replace(",", "."))
            )
            number, unit = f"{seconds:.4f}".removesuffix(".0000"), DURATION
        elif not number and len(word) < 50:
            word = re.sub(r"^(USD|EUR|GBP|CHF) ?(.+)", r"\2 \1", _BOUND.sub("", word))
            amount = None if bare_number(word) else _AMOUNT.fullmatch(word)
            number, unit = bare_number(amount[1] if amount else word), amount[2] if amount else unit
        numbers.append(number)
        units |= {unit.lower()} if number else set()
    # People leave a currency out, and write a share as 0.5 or as 50%.
    are_shares = "%" in units and all(re.match(r"-?[01]([.,]|$)", w) for w in words if "%" not in w)
    return numbers, units - {""} if are_shares or units & set("$€£¥") else units


def _are_amounts(words: list[str], numbers: list[str | None], units: set[str]) -> bool:
    """Return whether these are quantities, and not a few named steps such as 1 star or 4G."""
    if len(words) > _MOST_STEPS or all(map(bare_number, words)):
        return True
    if units <= {"", *_SIGNS}:
        return len(set(numbers)) == len(words)  # "<1" is not the grade "1"
    return len(units) == 1 and not all(len(str(number)) == 1 for number in numbers)


def _fault(codes: Any, words: list[str], numbers: list[str | None]) -> str:
    """Return a sentence on a stray word among numbers, or among yes and no. Else ""."""
    truths = [truth_of(word) is not None for word in words]
    # A survey may name only the ends: 1 - Never, 2, 3, 4, 5 - Always.
    is_scale = len(words) <= _MOST_STEPS and all(w.isdecimal() or is_numbered(w) for w in words)
    if all(truths) or (is_scale and len(set(map(number_on_scale, words))) == len(words)):
        return ""
    if fault := _stray_word(codes, list(map(bool, numbers)), words, "a number"):
        return fault
    # F and N are as often "female" and "north". A third answer, such as "partly", is no slip.
    right = [folded(word) for word in compress(words, truths) if len(word) > 1]
    others = (folded(word) for word in words if truth_of(word) is None)
    are_typos = right and all(_is_misspelt(other, right) for other in others)
    return _stray_word(codes, truths, words, "yes or no") if are_typos else ""


def _is_misspelt(word: str, right: list[str]) -> bool:
    is_jumbled = sorted(word) in map(sorted, right)
    return is_jumbled or bool(bare_number(word) or get_close_matches(word[:20], right, cutoff=0.8))


def _stray_word(codes: Any, fits: list[bool], words: list[str], what: str) -> str:
    """Return a sentence on the first word that does not fit, if most cells do."""
    is_fitting = np.array([*fits, False])[codes]
    strays = codes[(codes >= 0) & ~is_fitting]
    if not len(strays) or is_fitting.sum() < 2 * len(strays):
        return ""
    advice = " If that row belongs to the header, skip it." if codes[0] == strays[0] else ""
    return f"{row_with(codes, words, strays[0])}, where the others have {what}.{advice}"


def _kind_by_sample(spellings: Sequence[str], n_rows: int) -> Kind | None:
    """Return the kind of a million ids or sentences from a thousand of them, if it is plain."""
    some = [tidied(word) for word in spellings[:: len(spellings) // 1000]]
    kind = _kind_of_words(some, len(some) if len(spellings) == n_rows else len(some) + 1)
    return None if kind == "tags" or 10 * sum(map(bool, _amounts(some)[0])) > len(some) else kind


def _kind_of_words(words: list[str], n_cells: int) -> Kind:
    if all(truth_of(word) is not None for word in words):
        return "yes/no"
    if all(_DATE.fullmatch(word.lower()) for word in words):
        return "date"
    are_printed = all(map(tag_lists.is_printed_list, words))
    if are_printed or tag_lists.tags_come_back(words, tag_lists.likely_separator(words)):
        return "tags"
    all_different = len(words) == n_cells >= _FEW_ROWS
    if all_different and max(map(count_words, words)) == 1:
        return "id"
    rarely_repeated = n_cells >= 2 * _FEW_ROWS and len(words) > 0.7 * n_cells
    are_many = all_different or rarely_repeated or len(words) > MOST_CATEGORIES
    return "text" if are_many else "category"
