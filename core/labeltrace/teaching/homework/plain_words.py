"""Names and headings in a form in which they can be compared."""

import re
import unicodedata


def plain_words(text: str) -> str:
    """Lower case, without accents, with one space for whatever is no letter or digit."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", plain.casefold()))
