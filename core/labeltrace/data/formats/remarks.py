"""What a column's reading may have lost. Each sentence follows "In <column>, "."""

import re
from collections.abc import Sequence

from labeltrace.base.errors import quote
from labeltrace.base.numbers import decimal_marks, value_of
from labeltrace.base.phrases import listing
from labeltrace.data.formats.tag_lists import are_quarters, could_be_codes

_AMOUNT = re.compile(r"[+-]?\d[\d.,]* ?(?!st|nd|rd|th)[^\W\d]{1,4}\.?")
_FEWEST_AMOUNTS = 3
_PADDED = re.compile(r"0\d{3,}")


def remark_on_numbers(words: Sequence[str], numbers: Sequence[str], mark: str | None) -> str:
    with_comma = next((word for word in words if "," in word), None)
    if with_comma and could_be_codes(words) and not are_quarters(words):
        return (
            f"{quote(with_comma)} was read as a decimal. If it lists ticked boxes, say that these "
            "are tags."
        )
    all_text = "".join(words)
    if len(currencies := [sign for sign in "$€£¥" if sign in all_text]) > 1:
        return f"amounts in {listing(currencies)} were read as they stand, and not converted."
    for word, number in zip(words, numbers, strict=True):
        has_mark = "," in number or (mark == "," and "." in number)
        if word.endswith((")", "-", "%")) or (has_mark and not decimal_marks([number])):
            return f"{quote(word)} was read as {value_of(number, mark):.15g}."
    return remark_on_padding(words)


def remark_on_padding(words: Sequence[str]) -> str:
    if padded := next(filter(_PADDED.fullmatch, words), None):
        return f"{quote(padded)} was read as an amount. If it is a code, make this a category."
    return ""


def remark_on_categories(words: Sequence[str]) -> str:
    if len(words) >= _FEWEST_AMOUNTS and all(map(_AMOUNT.fullmatch, words)):
        return (
            f"{quote(words[0])} was read as a category, with no order. For amounts, write plain "
            "numbers in one unit."
        )
    return ""


def is_padded(cell: str) -> bool:
    return _PADDED.fullmatch(cell) is not None
