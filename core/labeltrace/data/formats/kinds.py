"""Works out what a column holds."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.errors import InputError, quote
from labeltrace.data.formats.data_table import Column, Kind
from labeltrace.data.formats.spelled_numbers import bare_number, read_numbers
from labeltrace.data.formats.words import GAPS, TICKS, folded, tags_in, tidied, truth_of

MOST_CATEGORIES = 100
MEND = "Mend it, name it as a code for missing, or ignore the column."
_SECOND_HEADER = f"{MEND} If that row belongs to the header, skip it."
_FEW_ROWS = 8
"""In fewer, values that are all different prove nothing."""
_LARGEST_NUMBER = 1e30  # LIBLINEAR's limit
_EXAMINED_WORDS = 2_000
_ID_NAME = re.compile(r"(?i:(.*[\W_])?(id|index|uuid)|row|nr|no\.?|#)|.*[a-z]I[dD]|(?i:id[\W_].*)")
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


def text_column(
    name: str, codes: Any, spellings: Sequence[str], mark: str | None
) -> tuple[Column, Floats]:
    """From each cell's place in `spellings`, or -1 for a gap. `mark` is the file's decimal mark."""
    if len(spellings) > _EXAMINED_WORDS and (kind := _plainly_text(spellings, len(codes))):
        return Column(name, kind, tuple(spellings)), np.where(codes < 0, np.nan, codes)
    places: dict[str, int] = {}
    words, renumbered = list[str](), []
    for spelling in spellings:
        key = folded(spelling)
        if key not in GAPS and key not in places:
            places[key] = len(words)
            words.append(tidied(spelling))
        renumbered.append(places.get(key, -1))
    codes = np.array([*renumbered, -1])[codes]
    numbers = [bare_number(key) for key in places]
    is_number = np.array([number is not None for number in numbers] + [False])
    if _are_numbered_choices(words):
        return Column(name, "tags", tuple(words)), np.where(codes < 0, np.nan, codes)
    if is_number[:-1].all():
        try:
            values = np.array([*read_numbers(list(filter(None, numbers)), mark), np.nan])[codes]
        except InputError as error:
            return Column(name, "mixed", tuple(words), str(error)), np.where(
                codes < 0, np.nan, codes
            )
        return number_column(name, values), values
    if set(places) <= TICKS:  # an empty box is a no
        return Column(name, "yes/no", ("no", words[0])), (codes >= 0).astype(float)
    cells = np.where(codes < 0, np.nan, codes)
    is_truth = np.array([truth_of(word) is not None for word in words] + [False])
    fault = "" if is_truth[:-1].all() else _stray(codes, is_number, words, "a number")
    # F and N are as often "female" and "north".
    if not fault and any(
        truth and len(word) > 1 for word, truth in zip(words, is_truth, strict=False)
    ):
        fault = _stray(codes, is_truth, words, "yes or no")
    if fault:
        return Column(name, "mixed", tuple(words), fault), cells
    n_cells = int((codes >= 0).sum())
    is_id = len(words) == n_cells and _ID_NAME.fullmatch(name[:100])
    return Column(name, "id" if is_id else _kind_of_words(words, n_cells), tuple(words)), cells


def declared_column(name: str, words: tuple[str, ...]) -> Column:
    """A nominal attribute."""
    is_binary = words == ("0", "1") or all(truth_of(word) is not None for word in words)
    return Column(name, "yes/no" if is_binary else "category", tuple(words))


def _are_numbered_choices(words: list[str]) -> bool:
    """As survey tools write ticked boxes: 1,3 and 2,4. Decimals would not always rise."""
    if not all(re.fullmatch(r"[1-9][0-9]?(,[1-9][0-9]?)*", word) for word in words):
        return False
    lists = [list(map(int, word.split(","))) for word in words if "," in word]
    rising = all(each == sorted(set(each)) for each in lists)
    return rising and len(lists) > 3 and not {each[-1] for each in lists} <= {5, 25, 75}


def _is_named_id(name: str, present: Floats) -> bool:
    named = _ID_NAME.fullmatch(name[:100]) and (present == np.round(present)).all()
    return bool(named) and 2 * len(np.unique(present)) > len(present)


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
    if 10 * sum(bare_number(folded(word)) is not None for word in some) > len(some):
        return None
    kind = _kind_of_words(some, len(some) if len(spellings) == n_rows else len(some) + 1)
    return None if kind == "tags" else kind


def _kind_of_words(words: list[str], n_cells: int) -> Kind:
    if all(truth_of(word) is not None for word in words):
        return "yes/no"
    if all(_DATE.fullmatch(word.lower()) for word in words):
        return "date"
    lists = [tags_in(word) for word in words]
    vocabulary = {folded(tag) for tags in lists for tag in tags}
    # Tags come back in other company; the parts of a sentence or of "Lee, Ann" seldom do.
    if any(len(tags) > 1 for tags in lists) and 1.3 * len(vocabulary) < sum(map(len, lists)):
        return "tags"
    all_different = len(words) == n_cells >= _FEW_ROWS
    if all_different and not any(" " in word for word in words):
        return "id"
    rarely_repeated = n_cells >= 2 * _FEW_ROWS and len(words) > 0.7 * n_cells
    return (
        "text" if all_different or rarely_repeated or len(words) > MOST_CATEGORIES else "category"
    )
