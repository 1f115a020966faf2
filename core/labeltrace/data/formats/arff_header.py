"""The header of an ARFF file, and the words of its lines."""

import io
import re
from typing import Literal, NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.data import limits

WORD = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_CELL = re.compile(rf"""\s*({WORD}|[^,%'"][^,%]*|)\s*(,|%.*|$)""")
_SPACED_CELL = re.compile(rf"""[\s,]*+({WORD}|[^\s,%'"][^\s,%]*+)""")
_SPACED_LINE = re.compile(rf"((?:{_SPACED_CELL.pattern})++)[\s,]*+(?:%.*)?")
_ATTRIBUTE = re.compile(rf"@attribute\s*({WORD}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_BRACED = re.compile(rf"""\{{((?:{WORD}|[^}}])*+)\}}\s*(?:%.*)?""")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_TYPES: dict[str, Literal["number", "string", "date"]] = {"string": "string", "date": "date"}
_TYPES |= {"numeric": "number", "real": "number", "integer": "number"}


class Attribute(NamedTuple):
    name: str
    type: Literal["number", "nominal", "string", "date"]
    values: tuple[str, ...] = ()


class Header(NamedTuple):
    relation: str
    attributes: list[Attribute]
    n_lines: int
    n_bytes: int


def is_arff(content: bytes) -> bool:
    return bool(re.match(rb"(?i)(?:\s++|%[^\n]*+)*+@(?:relation|attribute)\b", content))


def unquoted(word: str) -> str:
    if word[:1] not in ("'", '"'):
        return word.strip()
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), word[1:-1])


def split_line(line: str) -> list[str]:
    """Split a line into cells, still in their quotes, up to any comment."""
    cells, at = [], 0
    while found := _CELL.match(line, at):
        cells.append(found[1].strip())
        if found[2] != ",":
            return cells
        at = found.end()
    raise InputError(f"a quote is not closed at {quote(line[at:])}")


def split_at_spaces(line: str) -> list[str]:
    """Split a line at spaces and commas, as Weka does. Return nothing if a quote is left open."""
    found = _SPACED_LINE.fullmatch(line)
    return _SPACED_CELL.findall(found[1]) if found else []


def read_header(content: bytes) -> Header:
    relation, attributes, stream = "", list[Attribute](), io.BytesIO(content)
    for number, raw in enumerate(stream, start=1):
        line = raw.decode().strip()
        keyword = line[:10].lower()
        if keyword.startswith("@data"):
            if not attributes:
                raise InputError("The ARFF file declares no attribute.")
            return Header(relation, attributes, number, stream.tell())
        if keyword.startswith("@relation"):
            relation = line[len("@relation") :]
        elif line and not line.startswith("%"):
            try:
                attributes.append(_attribute(line))
            except InputError as error:
                raise InputError(f"Line {number}: {error}.") from error
            limits.check_size(0, len(attributes))
    raise InputError("The ARFF file has no line @data.")


def _attribute(line: str) -> Attribute:
    found = _ATTRIBUTE.fullmatch(line)
    if not found or (found[1][0] in "'\"" and not re.fullmatch(WORD, found[1])):
        raise InputError(f"{quote(line)} is no attribute, as in @attribute age numeric")
    name, kind = unquoted(found[1]), found[2]
    if kind == "{0,1}":  # thousands of times, in a sparse file
        return Attribute(name, "nominal", ("0", "1"))
    if braced := _BRACED.fullmatch(kind):
        values = split_line(braced[1])
        values = [unquoted(value) for value in values if value]
        if not values:
            raise InputError(f"{quote(name)} lists no values")
        return Attribute(name, "nominal", tuple(dict.fromkeys(values)))
    word = re.split(r"[\s%\[(]", kind.lower())[0]
    if word == "relational":
        raise InputError(f"{quote(name)} is relational, a table in a cell, which cannot be used")
    if word not in _TYPES:
        raise InputError(f"the type of {quote(name)}, {quote(kind)}, is not known")
    return Attribute(name, _TYPES[word])
