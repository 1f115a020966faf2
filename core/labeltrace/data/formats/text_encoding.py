"""Converts text of any encoding to UTF-8."""

import codecs
import re

from labeltrace.base.encodings import ENCODINGS, possible_encodings
from labeltrace.base.errors import AmbiguousInputError, Answer, InputError, quote


def as_utf8(content: bytes, given: str | None = None, usual: str = "") -> tuple[bytes, str]:
    """Return the text with line feeds alone, and its encoding. `usual` is that of a related file,
    and replaces any guess but Unicode."""
    names = [given] if given else possible_encodings(content)
    if not given and not names[0].startswith(("utf", "ascii")) and usual:
        names = [usual]
    if len(names) > 1:
        word = re.search(rb'[^\n,;\t"]{0,20}?[\x80-\xff][^\n,;\t"]{0,20}', content)
        sample = word[0] if word else content[:30]
        shown = {n: f"{quote(sample.decode(n, 'replace'))} in {ENCODINGS.get(n, n)}" for n in names}
        answers = [Answer(text, "encoding", name) for name, text in shown.items()]
        raise AmbiguousInputError("The file's encoding is in doubt. Which is spelt right?", answers)
    is_utf8 = not given and names[0] in ("utf-8", "ascii") and content[-1:].isascii()
    if not is_utf8:  # chardet has checked every byte, but lets a last character be cut off
        try:
            content = content.decode(names[0]).encode()
        except UnicodeError as error:
            fact = f"The file is not {ENCODINGS.get(names[0], names[0])} text."
            raise InputError(f"{fact} Name its encoding, or save it as CSV UTF-8.") from error
    if b"\0" in content:
        raise InputError("The file holds NUL bytes. Save it as CSV, or name its encoding.")
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    encoding = "utf-8" if names[0] in ("ascii", "utf-8-sig") else names[0]
    return content.removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a"), encoding
