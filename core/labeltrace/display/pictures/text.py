"""Measures and wraps text without a font file. Sizes are in points."""

import unicodedata
from functools import lru_cache

FONTS = "Arial, Helvetica, Liberation Sans, Arimo, sans-serif"
"""These share their letters' widths."""
FONT, SMALL_FONT = 8.0, 7.0
LINE_SPACING = 1.22

_LETTERS_BY_EMS = {
    0.23: "ijl'",
    0.28: " !,./:;I[\\]ft|",
    0.34: "()-`r{}·",
    0.39: '"*',
    0.5: "Jcksvxyz^",
    0.56: "#$0123456789?L_abdeghnopqu–≤≥≈ε¶",
    0.61: "+<=>FTZ~×−",
    0.73: "&ABCDEHKNPRSUVXYw∞",
    0.84: "GMOQm",
    1.02: "%@W…—→",
}
_EMS = {letter: ems for ems, letters in _LETTERS_BY_EMS.items() for letter in letters}
_UNKNOWN_EMS, _MORE_IF_BOLD = 0.72, 0.05
IN_OUR_FONTS = str.maketrans("␣↵⇥⟨⟩", "·¶→<>")
"""Our fonts lack these signs, and Typst would set the whole line in a wider one."""


def text_width(text: str, size: float = FONT, *, bold: bool = False) -> float:
    return (_ems(text) + bold * _MORE_IF_BOLD * len(text)) * size


@lru_cache(maxsize=10_000)
def _ems(text: str) -> float:
    return sum(
        1 if unicodedata.east_asian_width(letter) in "WF" else _EMS.get(letter, _UNKNOWN_EMS)
        for letter in unicodedata.normalize("NFD", text.translate(IN_OUR_FONTS))
        if not unicodedata.combining(letter)
    )


def shortened(text: str, width: float, size: float = FONT, *, bold: bool = False) -> str:
    """Return the text, or as much of it as fits and an ellipsis."""
    if text_width(text, size, bold=bold) <= width:
        return text
    return text[: _fitting_letters(text, width - size, size, bold)].rstrip() + "…"


def wrapped(
    text: str, width: float, size: float = FONT, *, bold: bool = False, most_lines: int = 40
) -> list[str]:
    """Return the text in lines no wider than `width`. A word that is wider is broken."""
    lines, rest = list[str](), " ".join(text.split())
    while rest and len(lines) < most_lines - 1:
        end = _fitting_letters(rest, width, size, bold)
        if end < len(rest):
            end = max(rest.rfind(" ", 0, end + 1), rest.rfind("-", 0, end) + 1) or end
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines, shortened(rest, width, size, bold=bold)] if rest else lines


def wraps_whole(text: str, width: float, size: float, most_lines: int, *, bold: bool) -> bool:
    """Return whether the text fits in so many lines with no word broken."""
    words = text.replace("-", "- ").split()
    if any(text_width(word, size, bold=bold) > width for word in words):
        return False
    return len(wrapped(text, width, size, bold=bold)) <= most_lines


def _fitting_letters(text: str, width: float, size: float, bold: bool) -> int:
    used = 0.0
    for count, letter in enumerate(text):
        used += text_width(letter, size, bold=bold)
        if used > width + 1e-6:
            return max(count, 1)
    return len(text)
