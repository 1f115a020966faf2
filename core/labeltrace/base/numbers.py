"""Numbers as people and spreadsheets write them, and probabilities in log space."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence

from labeltrace.base.errors import InputError, quote

IN_DOUBT = "?"
"""As a table's mark: even a point cannot be taken for decimal without evidence."""

_LONGEST = 80
_PLAIN = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")
_DECORATION = re.compile(r"^([+-]?) ?[$€£¥] ?|^([+-]) | ?[$€£¥]$| (?=%$)|(?<=\d)[ '’](?=\d{3}\b)")
# Accountants' negatives. "2-" without decimals is a school mark.
_NEGATIVE = re.compile(r"[$€£¥]? ?\( ?([^()+-]+?) ?\)|([^+-]*\d[.,]\d+)-")
_NUMBER = re.compile(r"[+-]?(?=[.,]?[0-9])[0-9.,]*(?:e[+-]?[0-9]+)?%?")
_EITHER = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}%?")
_WITH_MARK = {
    mark: re.compile(
        rf"[+-]?(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{other}][0-9]{{2,3}})*[{other}][0-9]{{3}})"
        rf"(?:[{mark}][0-9]*)?(?:e[+-]?[0-9]+)?%?"
    )
    for mark, other in (".,", ",.")
}


def log(probability: float) -> float:
    """Return the natural logarithm, with log 0 = -inf."""
    return math.log(probability) if probability > 0 else -math.inf


def bare_number(word: str) -> str | None:
    """Return the word without currency and spaces; None unless some decimal mark fits it."""
    if len(word) > _LONGEST:
        return None
    if _PLAIN.fullmatch(word):
        return word
    text = unicodedata.normalize("NFKC", word).strip().lower().replace("\N{MINUS SIGN}", "-")
    if negative := _NEGATIVE.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    text = _DECORATION.sub(lambda found: found[1] or found[2] or "", text)
    fits = _NUMBER.fullmatch(text) and any(form.fullmatch(text) for form in _WITH_MARK.values())
    return text if fits else None


def decimal_marks(numbers: Iterable[str]) -> set[str]:
    """Return the marks that some of these bare numbers prove to be the decimal one."""
    marks = set[str]()
    for text in numbers:
        if "," in text or "." in text:
            possible = [mark for mark, form in _WITH_MARK.items() if form.fullmatch(text)]
            marks.update(possible if len(possible) == 1 else ())
    return marks


def mark_among(numbers: Sequence[str], usual_mark: str | None) -> str | None:
    """Return the decimal mark that these bare numbers prove, else `usual_mark`."""
    proved = decimal_marks(numbers)
    if len(proved) > 1:
        return IN_DOUBT
    return proved.pop() if proved else usual_mark


def value_of(number: str, mark: str | None) -> float:
    """Return a bare number's value. `mark` settles an ambiguous one, such as `1,234`."""
    if not _EITHER.fullmatch(number):
        mark = "." if _WITH_MARK["."].fullmatch(number) else ","
    elif mark == IN_DOUBT or (mark is None and "," in number):
        raise InputError(f"{quote(number)} could be a decimal or thousands.")
    plain = number.replace("." if mark == "," else ",", "").replace(",", ".")
    return float(plain[:-1]) / 100 if plain.endswith("%") else float(plain)


def read_number(text: str, mark: str | None = None) -> float | None:
    """Read `0.25`, `0,25`, `25%` or `1/4`. What is no finite number, or is in doubt, gives None."""
    above, is_fraction, below = text.partition("/")
    top, bottom = bare_number(above), bare_number(below) if is_fraction else "1"
    if top is None or bottom is None:
        return None
    try:
        number = value_of(top, mark) / value_of(bottom, mark)
    except (InputError, ZeroDivisionError):
        return None
    return number if math.isfinite(number) else None


def read_probability(text: str, what: str) -> float:
    """Read a typed probability. `what` names it in the message."""
    number = read_number(text)
    if number is None or not 0 <= number <= 1:
        raise InputError(f"{what} must be a number from 0 to 1, not {quote(text)}.")
    return abs(number)  # "-0" is 0
