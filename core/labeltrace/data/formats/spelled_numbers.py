"""Numbers as spreadsheets write them, in which a comma or a point may mean either thing."""

import re
from collections.abc import Iterable

from labeltrace.base.errors import InputError, quote

IN_DOUBT = "?"
"""As a file's mark: even a point cannot be taken for decimal without evidence."""

_DECORATION = re.compile(r"^[$€£¥]|[$€£¥]$|(?<=\d)[ '’](?=\d{3}\b)|(?<=\D) | (?=\D)")
_NUMBER = re.compile(r"[+-]?(?=[.,]?[0-9])[0-9.,]*(?:e[+-]?[0-9]+)?%?")
_EITHER = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}%?")
_WITH_MARK = {
    mark: re.compile(
        rf"[+-]?(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{other}][0-9]{{2,3}})*[{other}][0-9]{{3}})(?:[{mark}][0-9]*)?(?:e[+-]?[0-9]+)?%?"
    )
    for mark, other in (".,", ",.")
}


def bare_number(word: str) -> str | None:
    """A folded word without its currency and spaces, if it is a number under either mark."""
    if len(word) > 60:
        return None
    text = _DECORATION.sub("", word.replace("\N{MINUS SIGN}", "-"))
    fits = _NUMBER.fullmatch(text) and any(form.fullmatch(text) for form in _WITH_MARK.values())
    return text if fits else None


def decimal_marks(numbers: Iterable[str]) -> set[str]:
    """The marks that some of these bare numbers prove to be the decimal one."""
    marks = set[str]()
    for text in numbers:
        if "," in text or "." in text:
            possible = [mark for mark, form in _WITH_MARK.items() if form.fullmatch(text)]
            marks.update(possible if len(possible) == 1 else ())
    return marks


def read_numbers(numbers: list[str], usual_mark: str | None) -> list[float]:
    """One column's bare numbers. Its own evidence of the mark goes before the file's."""
    proved = decimal_marks(numbers)
    mark = proved.pop() if len(proved) == 1 else None if proved else usual_mark
    values = []
    for text in numbers:
        either = _EITHER.fullmatch(text)
        if either and (mark == IN_DOUBT or (mark is None and ("," in text or proved))):
            raise InputError(
                f"{quote(text)} could be a decimal or thousands. Set the decimal mark: with the "
                "option decimal or, on the page, under “Read it differently”."
            )
        own = (mark or ".") if either else "." if _WITH_MARK["."].fullmatch(text) else ","
        plain = text.replace("," if own == "." else ".", "").replace(",", ".")
        values.append(float(plain.removesuffix("%")) / (100 if plain.endswith("%") else 1))
    return values
