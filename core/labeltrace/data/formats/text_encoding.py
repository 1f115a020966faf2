"""Text of any encoding as UTF-8."""

import codecs

from labeltrace.base.errors import InputError
from labeltrace.base.files import best_decoding

_NAMES = {"utf_8": "UTF-8", "utf_16": "UTF-16", "utf_32": "UTF-32"}
_WESTERN = "Windows-1252 (a guess: if letters look wrong, name the encoding or save as CSV UTF-8)"


def as_utf8(content: bytes, given: str | None) -> tuple[bytes, str]:
    """With line feeds alone, and the name of the encoding that it had."""
    if given:
        content = content.decode(given, errors="replace").encode(errors="replace")
        name = given.lower()
    else:
        found = best_decoding(content)
        name = _NAMES.get(found.encoding.removesuffix("_le").removesuffix("_be"), _WESTERN)
        content = content if name == "UTF-8" else str(found).encode()
    if b"\0" in content:
        raise InputError(
            "This is not a text table: it holds NUL bytes. Save it as CSV, or name its encoding."
        )
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return content.removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a"), name
