"""The words with which people mean yes, no, or nothing."""

import re
import unicodedata

GAPS = {"", "?", "-", "–", "—", ".", "na", "n/a", "n.a.", "nan", "null", "<na>", "#n/a"}
GAPS |= {"#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
"""Not "none", which is a grade as often as a gap."""
TICKS = frozenset({"x", "✓", "✔", "checked"})
_YES = {"1", "1.0", "yes", "y", "true", "t"}
_YES |= {"ja", "wahr", "oui", "vrai", "sí", "si", "sim", "verdadero"}
_NO = {"0", "0.0", "no", "n", "false", "f", "unchecked"}
_NO |= {"nein", "falsch", "non", "faux", "não", "falso"}
_UNTICKED = {"not selected", "unselected", "not checked", "not ticked", "unticked", "not chosen"}
_UNTICKED |= {"off", "not mentioned", "not quoted", "nicht gewählt", "nicht ausgewählt"}
_UNTICKED |= {"no seleccionado", "non sélectionné"}
_ID_NAME = re.compile(r"(?i:(.*[\W_])?(id|index|uuid)|row|nr|no\.?|#)|.*[a-z]I[dD]|(?i:id[\W_].*)")
UNSPACED = re.compile(
    "[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff]+"
)
"""A run of Thai, Lao, Tibetan, Burmese, Khmer, Japanese or Chinese, which have no spaces."""
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))


def visible(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_INVISIBLE)


def tidied(text: str) -> str:
    """Return the text with single spaces, and no invisible characters."""
    return " ".join(visible(text).split())


def folded(text: str) -> str:
    """Return the text without differences of case, spaces or the width of letters."""
    if text.isascii() and text.isprintable():
        return " ".join(text.lower().split())
    return tidied(unicodedata.normalize("NFKC", text)).casefold()


def count_words(text: str) -> int:
    """Count the words. In a script without spaces, two characters count as one."""
    return len(UNSPACED.sub(lambda run: " x" * (len(run[0]) // 2) or "x", text).split())


def truth_of(word: str) -> bool | None:
    key = folded(word).rstrip(".")
    return True if key in _YES or key in TICKS else False if key in _NO else None


def is_unticked(word: str) -> bool:
    """Return whether a word is what survey tools write for a box that was left empty."""
    return folded(word) in _UNTICKED or truth_of(word) is False


def is_id_name(name: str) -> bool:
    return _ID_NAME.fullmatch(name[:100]) is not None
