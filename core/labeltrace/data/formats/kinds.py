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
from labeltrace.data.formats.scale_words import is_numbered, number_on_scale
from labeltrace.data.formats.tag_lists import (
    are_quarters,
    could_be_codes,
    is_printed_list,
    likely_separator,
    tags_come_back,
    tags_in,
)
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
PADDED = re.compile(r"0\d{3,}")
"""A code such as 02134, which is no amount."""
_FEW_ROWS = 8
"""In fewer, values that are all different prove nothing."""
_LARGEST_NUMBER = 1e30  # LIBLINEAR's limit
_MOST_STEPS = 12
_EXAMINED_WORDS = 2_000
_KEY_NAME = re.compile(
    r"(?i:.*(number|nummer|numéro|número)|(.*[\W_])?(no|nr|num|code|key|ref|#))\.?"
)
_YEAR_NAME = re.compile(r"(?i)year|jahr|año|ann[éeo]")
_BOUND = re.compile(r"[<>≤≥~]=? ?(.+)|(.+?) ?(?:\+|or (?:more|less|fewer))")
_AMOUNT = re.compile(r"(.*\d) ?((?:[^\W\d]|[°/%²³]){1,10}?)(?:(?<=[a-z]{2})s)?\.?")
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
        return Column(name, "mixed", fault=f"Row {np.isinf(values).argmax() + 1} is infinite.")
    if max(-low, high) > _LARGEST_NUMBER:
        row = (np.abs(values) > _LARGEST_NUMBER).argmax()
        fault = f"Row {row + 1} has {values[row]:g}, too large to train on."
        return Column(name, "mixed", fault=fault)
    if low >= 0 and high <= 1 and ((present == 0) | (present == 1)).all():
        return Column(name, "yes/no")
    return Column(name, "id" if _is_key(name, present, low, high) else "number")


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
    numbers, units = _amounts(words)
    if _are_numbered_choices(words):
        return Column(name, "tags", tuple(words), mark=","), _with_nan(codes)
    if (
        could_be_codes(words)
        and not are_quarters(words)
        and {w.split(",")[-1] for w in words if "," in w} & set(words)
    ):
        example = next(word for word in words if "," in word)
        fault = f"{quote(example)} could be a decimal, or a list of ticked boxes."
        return Column(name, "mixed", tuple(words), fault), _with_nan(codes)
    are_codes = any(map(PADDED.fullmatch, words)) or (
        any(words) and all(re.fullmatch(r"\(\d\d?\)", word) for word in words)
    )
    if all(numbers) and not are_codes and _are_amounts(words, numbers, units):
        return spelled_column(name, codes, words, mark_among(list(filter(None, numbers)), mark))
    if set(map(folded, words)) <= TICKS:  # an empty box is a no
        return Column(name, "yes/no", ("no", words[0])), (codes >= 0).astype(float)
    if len(units) > 1 or len(words) <= _MOST_STEPS:
        numbers = list(map(bare_number, words))
    if not are_codes and (fault := _slip(codes, words, numbers)):
        return Column(name, "mixed", tuple(words), fault), _with_nan(codes)
    n_cells = int((codes >= 0).sum())
    kind = "id" if len(words) == n_cells and is_id_name(name) else _kind_of_words(words, n_cells)
    separator = likely_separator(words) if kind == "tags" else ""
    lines = [cell.strip() for cell in spellings]
    if kind != "tags" and any("\n" in cell for cell in lines) and tags_come_back(lines, "\n"):
        kind, separator = "tags", "\n"
    return Column(name, kind, tuple(words), mark=separator), _with_nan(codes)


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
    found, units = _amounts(words)
    numbers = list(filter(None, found))
    try:
        if len(numbers) < len(words):
            odd = found.index(None)
            raise InputError(
                f"Row {(codes == odd).argmax() + 1} has {quote(words[odd])}, not a number."
            )
        if len(units) > 1:
            odd = next(
                at for at, word in enumerate(words) if _amounts([word])[1] != _amounts(words[:1])[1]
            )
            raise InputError(
                f"Row {(codes == odd).argmax() + 1} has {quote(words[odd])}, which is not in the "
                f"unit of {quote(words[0])}. Write them all in one unit."
            )
        values = np.array([*(value_of(number, mark) for number in numbers), np.nan])[codes]
    except InputError as error:
        return Column(name, "mixed", tuple(words), str(error)), _with_nan(codes)
    is_shown = mark in (".", ",") and any("." in each or "," in each for each in numbers)
    column = number_column(name, values)
    return column._replace(mark=str(mark) if is_shown else "", unit="".join(units)), values


def odd_words(column: Column) -> list[str]:
    """Return the words of a mixed column that are unlike most of the others."""
    numbers, units = _amounts(words := list(column.words))
    own = [truth_of(word) is not None for word in words]
    if sum(map(bool, numbers)) >= sum(own):
        own = list(map(bool, numbers if len(units) == 1 else map(bare_number, words)))
    return [word for word, fits in zip(words, own, strict=True) if not fits]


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


def _is_key(name: str, values: Floats, low: float, high: float) -> bool:
    """Return whether these numbers only tell the rows apart, by their name or by their run."""
    n_rows, is_named = len(values), is_id_name(name)
    counts_rows = high - low == n_rows - 1 and (low == 0 or low % 100 == 1)
    is_serial = low >= 1_000 and high - low < 3 * n_rows and not _YEAR_NAME.search(name)
    is_likely = n_rows >= _FEW_ROWS and (
        counts_rows or is_serial or _KEY_NAME.fullmatch(name[:100])
    )
    if not (is_named or is_likely) or (values != np.round(values)).any():
        return False
    return len(np.unique(values)) > (0.5 if is_named else 0.95) * n_rows


def _amounts(words: list[str]) -> tuple[list[str | None], set[str]]:
    """Return each word's number, without a unit or a bound as in 5+, and the different units."""
    numbers, units = list[str | None](), set[str]()
    for word in words:
        if not (number := bare_number(word)) and len(word) < 50:
            bound = _BOUND.fullmatch(word)
            word = bound[1] or bound[2] if bound else word
            if not (number := bare_number(word)) and (amount := _AMOUNT.fullmatch(word)):
                number = bare_number(amount[1])
                units |= {amount[2].lower()} if number else set()
                numbers.append(number)
                continue
        numbers.append(number)
        units |= (set(word) & set("$€£¥%") or {""}) if number else set()
    # People leave a currency out, and write a share as 0.5 or as 50%.
    are_shares = "%" in units and all(re.match(r"-?[01]([.,]|$)", w) for w in words if "%" not in w)
    return numbers, units - {""} if are_shares or units & set("$€£¥") else units


def _are_amounts(words: list[str], numbers: list[str | None], units: set[str]) -> bool:
    """Return whether these are quantities, and not a few named steps such as 1 star or 4G."""
    if len(words) > _MOST_STEPS or units <= {"", *"$€£¥%"}:
        return (
            len(words) > _MOST_STEPS
            or len(set(numbers)) == len(words)
            or all(map(bare_number, words))
        )
    return len(units) == 1 and not all(len(str(number)) == 1 for number in numbers)


def _slip(codes: Any, words: list[str], numbers: list[str | None]) -> str:
    """What is wrong with a column of numbers, or of yes and no, that has a few other words."""
    truths = [word for word in words if truth_of(word) is not None]
    if len(truths) == len(words) or _is_partly_named_scale(words):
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
    advice = " If that row belongs to the header, skip it." if row == 0 else ""
    return f"Row {row + 1} has {quote(words[codes[row]])}, where the others have {what}.{advice}"


def _plainly_text(spellings: Sequence[str], n_rows: int) -> Kind | None:
    """Spares a million ids or sentences from being examined one by one."""
    some = [tidied(word) for word in spellings[:: len(spellings) // 1000]]
    if 10 * sum(map(bool, _amounts(some)[0])) > len(some):
        return None
    kind = _kind_of_words(some, len(some) if len(spellings) == n_rows else len(some) + 1)
    return None if kind == "tags" else kind


def _kind_of_words(words: list[str], n_cells: int) -> Kind:
    if all(truth_of(word) is not None for word in words):
        return "yes/no"
    if all(_DATE.fullmatch(word.lower()) for word in words):
        return "date"
    are_printed = all(is_printed_list(word) for word in words)
    if are_printed or tags_come_back(words, likely_separator(words)):
        return "tags"
    all_different = len(words) == n_cells >= _FEW_ROWS
    if all_different and all(count_words(word) == 1 for word in words):
        return "id"
    rarely_repeated = n_cells >= 2 * _FEW_ROWS and len(words) > 0.7 * n_cells
    return (
        "text" if all_different or rarely_repeated or len(words) > MOST_CATEGORIES else "category"
    )
