"""Text of any encoding as UTF-8."""

import codecs
import json

from labeltrace.base.errors import InputError
from labeltrace.base.files import decode_text

_PIECE = 1 << 16


def as_utf8(content: bytes, given: str | None) -> tuple[bytes, str]:
    """With line feeds alone, and the name of the encoding that it had."""
    encoding = json.detect_encoding(content)
    if given:
        content, name = (
            content.decode(given, errors="replace").lstrip("\ufeff").encode(errors="replace"),
            given.lower(),
        )
    elif encoding.startswith("utf-8") and _is_utf8(content):
        content, name = content.removeprefix(codecs.BOM_UTF8), "UTF-8"
    else:
        guess = (
            "Windows-1252 (a guess: if letters look wrong, name the encoding or save as CSV UTF-8)"
        )
        name = guess if encoding.startswith("utf-8") else encoding.upper()[:6]
        content = decode_text(content).lstrip("\ufeff").encode(errors="replace")
    if b"\0" in content:
        raise InputError("This is not a text table: it holds NUL bytes. Save it as CSV.")
    if b"\r" in content:
        content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return content.removesuffix(b"\x1a"), name


def _is_utf8(content: bytes) -> bool:
    """In pieces, which spares a copy of the whole."""
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for at in range(0, len(content), _PIECE):
            decoder.decode(content[at : at + _PIECE], final=at + _PIECE >= len(content))
    except UnicodeDecodeError:
        return False
    return True
