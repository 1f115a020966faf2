"""Versioned JSON files: `{"format": N, "kind": "…", …}`."""

import json
import os
import re
from collections import Counter
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from labeltrace.base.encodings import WESTERN, possible_encodings
from labeltrace.base.errors import InputError, quote
from labeltrace.base.validation import plain_error

Shape = TypeVar("Shape", bound=BaseModel)

_FENCED = re.compile(r"\s*+```\w*+(.*)```\s*", re.DOTALL)
_PLAIN_LIST = re.compile(r"\[\n(?:.*[^\[{\n]\n)*? *\]")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def read_bytes(path: str | os.PathLike[str], limit_mb: int) -> bytes:
    """Read a file, refusing one over the limit before it is in memory."""
    limit = limit_mb * 1_000_000
    try:
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            too_large = size > limit
            content = b"" if too_large else file.read(size or limit + 1)  # a pipe reports no size
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if too_large or len(content) > limit:
        raise InputError(f"{path} is larger than the limit of {limit_mb} MB.")
    return content


def parse_versioned(content: str | bytes, kind: str, newest: int, shape: type[Shape]) -> Shape:
    """Parse a file of one `kind`, in any format up to `newest`, and check its shape."""
    return checked_shape(checked_version(parse_json(content), kind, newest), shape)


def kind_of(document: object) -> object:
    return document.get("kind") if isinstance(document, dict) else None


def checked_version(document: object, kind: str, newest: int) -> dict[str, Any]:
    if not isinstance(document, dict) or "format" not in document or "kind" not in document:
        start = f'{{"format": {newest}, "kind": "{kind}", …}}'
        raise InputError(f'The file needs a "format" and a "kind", as in {start}.')
    if document["kind"] != kind:
        raise InputError(f'The file is of kind {quote(document["kind"])}, not "{kind}".')
    version = document["format"]
    if isinstance(version, bool) or not isinstance(version, int | float) or version < 1:
        raise InputError(f'"format" must be a number such as {newest}, not {quote(version)}.')
    if version not in range(1, newest + 1):
        raise InputError(
            f"The file has format {quote(version)}, and this labeltrace reads up to format "
            f"{newest}. Open it with a newer labeltrace."
        )
    return document


def checked_shape(document: object, shape: type[Shape]) -> Shape:
    try:
        return shape.model_validate(document)
    except ValidationError as error:
        raise plain_error(error, document, is_file=True) from error


def versioned_json(kind: str, version: int, fields: dict[str, Any]) -> str:
    """Return a file's JSON, indented for editing, with each list of plain values on one line."""
    text = json.dumps({"format": version, "kind": kind, **fields}, indent=2, ensure_ascii=False)
    return _PLAIN_LIST.sub(lambda found: re.sub(r"\n *", "", found[0].replace(",\n", ", \n")), text)


def parse_json(content: str | bytes) -> Any:
    text = (content if isinstance(content, str) else _json_text(content)).lstrip("\ufeff")
    if fenced := _FENCED.fullmatch(text):  # as copied from a chat or a forum
        text = fenced[1]
    if not text.strip():
        raise InputError("The file is empty.")
    try:
        document = json.loads(text, object_pairs_hook=_refuse_repeated_keys)
        if _SURROGATE.search(text):
            json.dumps(document, ensure_ascii=False).encode()
        return document
    except UnicodeEncodeError as error:
        raise InputError("The file holds half of a character, as in \\ud83d.") from error
    except json.JSONDecodeError as error:
        if text.lstrip().startswith("<"):
            raise InputError(
                "This is a web page, not a JSON file. Use the file ending in .json."
            ) from error
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise InputError(
                f"The file is cut off, or lacks a closing bracket or quote, at line {error.lineno}."
            ) from error
        raise InputError(
            f"The file is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{_hint(text, error)}."
        ) from error
    except InputError:
        raise
    except (RecursionError, ValueError) as error:
        raise InputError("The file's JSON is nested too deeply or holds a huge number.") from error


def _json_text(content: bytes) -> str:
    """Decode JSON as Unicode, which needs no library. Detect the encoding only if that fails."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        return decode_text(content)


def _hint(text: str, error: json.JSONDecodeError) -> str:
    """Return advice for the JSON error, if it is a common typing mistake; else its message."""
    before, after = text[: error.pos].rstrip(), text[error.pos :]
    if after[:1] in tuple("“”„'"):
        return 'use straight double quotes (")'
    if after[:1] in tuple("}]") and before.endswith(","):
        return "remove the comma before the closing bracket"
    if after[:1].isdigit() and before.endswith(",") and before[-2:-1].isdigit():
        return "write decimals with a point, as in 0.6"
    if after.startswith(("//", "/*", "#", "```")):
        return "remove the comment or the code fence"
    if after[:1] == ".":
        return "write a zero before the point, as in 0.6"
    return error.msg.removesuffix(" at").lower()


def decode_text(content: bytes) -> str:
    """Decode text where no user can be asked: a doubtful encoding is taken to be Western."""
    encoding, *rivals = possible_encodings(content)
    return content.decode(WESTERN if rivals else encoding, errors="replace")


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise InputError(f"The file gives {quote(key)} more than once.")
    return mapping
