"""The words with which people mean yes, no, nothing, or several tags."""

import re
import unicodedata

GAPS = frozenset(
    {"", "?", "-", "–", "—", ".", "na", "n/a", "n.a.", "nan", "null", "<na>", "#n/a"}
    | {"#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
)
"""Not "none", which is a grade as often as a gap."""
TICKS = frozenset({"x", "✓", "✔", "checked"})
_YES = {
    "1",
    "1.0",
    "yes",
    "y",
    "true",
    "t",
    "ja",
    "wahr",
    "oui",
    "vrai",
    "sí",
    "si",
    "sim",
    "verdadero",
}
_NO = {
    "0",
    "0.0",
    "no",
    "n",
    "false",
    "f",
    "nein",
    "falsch",
    "non",
    "faux",
    "não",
    "falso",
    "unchecked",
}
COMMON_SCALES = [
    scale.split(", ")
    for scale in (
        "none, very low, low, medium, mid, moderate, high, very high",
        "never, rarely, seldom, sometimes, often, usually, very often, always",
        "terrible, very poor, very bad, poor, bad, fair, ok, average, "
        "good, very good, great, excellent",
        "strongly disagree, disagree, somewhat disagree, neutral, neither agree nor disagree, "
        "somewhat agree, agree, strongly agree",
        "very dissatisfied, dissatisfied, neutral, satisfied, very satisfied",
        "no, maybe, yes",
    )
]
_PRINTED_LIST = re.compile(r"\[(.*)\]|c\((.*)\)|character\(0\)")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))


def visible(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_INVISIBLE)


def tidied(text: str) -> str:
    return " ".join(visible(text).split())


def folded(text: str) -> str:
    """Equal for two spellings that differ only in case, spaces or the width of letters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.lower().split())
    return tidied(unicodedata.normalize("NFKC", text)).casefold()


def truth_of(word: str) -> bool | None:
    key = folded(word).rstrip(".")
    return True if key in _YES or key in TICKS else False if key in _NO else None


def tags_in(cell: str) -> list[str]:
    """From `rock; happy`, or a list as Python, NumPy or R prints it. A comma separates only if
    nothing else does, and never within brackets."""
    if printed := _PRINTED_LIST.fullmatch(cell):
        cell = printed[1] or printed[2] or ""
        if quoted := re.findall(r"""'([^']*)'|"([^"]*)\"""", cell):
            return [tag for first, second in quoted if (tag := (first or second).strip())]
    parts = re.split(r"[;|]" if re.search(r"[;|]", cell) else r",(?![^()]{0,200}\))", cell)
    return [part.strip() for part in parts if part.strip()]
