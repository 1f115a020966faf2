"""The rows of an ARFF file as numbers. Plain files go through array operations; anything else,
and any fault, goes through the reader that takes a line at a time and can name it."""

import io
import math
import re
from array import array
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from labeltrace.base.errors import InputError, quote
from labeltrace.data import limits
from labeltrace.data.formats import arff_header
from labeltrace.data.formats.arff_header import WORD, Attribute, Header, unquoted

_SPARSE_ROW = re.compile(rf"\{{((?:{WORD}|[^}}])*+)\}}\s*(?:,\s*\{{[^}}]*\}}\s*)?(?:%.*)?")
_PLAIN_PAIR = rb"[0-9]{1,9} ++(?:-?[0-9]{1,15}+(?![.0-9eE])|[-+0-9]*+[.eE][-+.0-9eE]*+) *+"
_PLAIN_SPARSE = re.compile(rb"(?:\s*+\{ *+(?:%b(?:, *+|(?=\})))*+\})*+\s*+" % _PLAIN_PAIR)
_WEIGHT = re.compile(r"[,\s]\{ ?[-+.0-9eE]* ?\}\s*(?:%[^'\"]*)?$")
_GAP = re.compile(rb"(?<![^,\n ])\?(?![^,\n ])")
_BLANKED = bytes.maketrans(b"{},", b"   ")

Words = list[dict[str, int]]
"""For each attribute, the place of each of its words. Those of strings are added as they come."""


def read_rows(header: Header, body: bytes) -> tuple[Any, Words]:
    attributes = header.attributes
    words = [{value: place for place, value in enumerate(each.values)} for each in attributes]
    cells = None
    if all(each.type in ("number", "nominal") for each in attributes):
        is_sparse = body[:1000].lstrip()[:1] == b"{"
        cells = (_plain_sparse if is_sparse else _plain_dense)(attributes, body)
    return (_any_rows(header, body, words) if cells is None else cells), words


def _counts_from_zero(attribute: Attribute) -> bool:
    return attribute.values == tuple(map(str, range(len(attribute.values))))


def _plain_sparse(attributes: list[Attribute], body: bytes) -> Any:
    if not all(map(_counts_from_zero, attributes)) or not _PLAIN_SPARSE.fullmatch(body):
        return None
    lengths = [row.count(b",") + 1 if row.strip(b"{ \n\t") else 0 for row in body.split(b"}")[:-1]]
    kind = float if any(mark in body for mark in (b".", b"e", b"E")) else np.int64  # faster
    try:
        pairs = np.fromstring(body.translate(_BLANKED), kind, sep=" ").reshape(sum(lengths), 2)
    except ValueError:
        return None
    places, values = pairs[:, 0].astype(np.int64), pairs[:, 1].astype(float)
    if len(places) and places.max() >= len(attributes):
        return None
    counts = np.array([len(each.values) for each in attributes])[places]
    if ((counts > 0) & ((values < 0) | (values >= counts) | (values != np.floor(values)))).any():
        return None
    shape = len(lengths), len(attributes)
    cells = sparse.csr_array((values, places, np.cumsum([0, *lengths])), shape=shape)
    cells.sum_duplicates()
    return cells.tocsc() if cells.nnz == len(pairs) else None


def _plain_dense(attributes: list[Attribute], body: bytes) -> Any:
    if any(mark in body for mark in (b"'", b'"', b"%", b"{", b"nan")) or not body.strip():
        return None
    limits.check_size(body.count(b"\n"), len(attributes))
    worded = ((at, each) for at, each in enumerate(attributes) if not _counts_from_zero(each))
    codes = {at: {word: float(n) for n, word in enumerate(each.values)} for at, each in worded}
    # A word that is not declared raises KeyError, which NumPy turns into a ValueError.
    converters: Any = {at: ({"nan": math.nan} | own).__getitem__ for at, own in codes.items()}
    try:
        lines = io.BytesIO(_GAP.sub(b"nan", body) if b"?" in body else body)
        cells = np.loadtxt(
            lines, delimiter=",", comments=None, converters=converters, ndmin=2, encoding="utf-8"
        )
    except ValueError:
        return None
    if cells.shape[1] != len(attributes):
        return None
    counts = np.array([len(each.values) for each in attributes])
    nominal = cells[:, counts > 0]
    if ((nominal < 0) | (nominal >= counts[counts > 0]) | (np.floor(nominal) < nominal)).any():
        return None
    return np.asfortranarray(cells)


def _any_rows(header: Header, body: bytes, words: Words) -> Any:
    attributes = header.attributes
    places, values, ends, n_sparse = array("i"), array("d"), array("q", [0]), 0
    for number, raw in enumerate(io.BytesIO(body), start=header.n_lines + 1):
        line = raw.decode().strip()
        if not line or line.startswith("%"):
            continue
        if line.startswith("{"):
            n_sparse += 1
        try:
            for place, cell in _cells(line, len(attributes)):
                if value := _value(attributes[place], cell, words[place]):
                    places.append(place)
                    values.append(value)
        except InputError as error:
            raise InputError(f"Line {number}: {error}.") from error
        ends.append(len(places))
        limits.check_size(len(ends) - 1 - n_sparse, len(attributes))
    shape = len(ends) - 1, len(attributes)
    cells = sparse.csr_array((np.array(values), np.array(places), np.array(ends)), shape=shape)
    return cells.tocsc() if 2 * n_sparse > shape[0] else cells.toarray(order="F")


def _cells(line: str, width: int) -> Iterator[tuple[int, str]]:
    if not line.startswith("{"):
        yield from enumerate(_dense_cells(line, width))
        return
    if not (found := _SPARSE_ROW.fullmatch(line)):
        raise InputError("a sparse row must end with }")
    inside, at, seen = found[1].strip(), 0, set()
    entry = re.compile(rf"([0-9]{{1,9}})\s+({WORD}|[^,'\"][^,]*)\s*(?:,\s*|$)")
    while at < len(inside):
        if not (pair := entry.match(inside, at)):
            raise InputError(f"{quote(inside[at:])} does not start with an index and a value")
        place, at = int(pair[1]), pair.end()
        if place >= width or place in seen:
            raise InputError(f"index {place} is repeated, or beyond the {width} attributes")
        seen.add(place)
        yield place, pair[2].strip()


def _dense_cells(line: str, width: int) -> list[str]:
    line = _WEIGHT.sub("", line).rstrip().removesuffix(",") if "{" in line else line
    if ("\t" in line or "," not in line) and ",," not in line:
        spaced = arff_header.split_at_spaces(line)
        if len(spaced) == width:
            return spaced
    cells = arff_header.split_line(line)
    if len(cells) == width + 1 and not cells[-1]:
        cells.pop()
    if len(cells) != width:
        raise InputError(f"it has {len(cells)} values, but the header declares {width} attributes")
    return cells


def _value(attribute: Attribute, cell: str, words: dict[str, int]) -> float:
    if cell in ("?", ""):
        return math.nan
    text = unquoted(cell)
    if attribute.type in ("string", "date"):
        words.setdefault("", 0)  # what a sparse row leaves out
        return words.setdefault(text, len(words))
    if attribute.type == "nominal":
        if text not in words:
            raise InputError(f"{quote(text)} is not among the values of {quote(attribute.name)}")
        return words[text]
    try:
        return float(text.replace("_", "x"))
    except ValueError:
        raise InputError(f"{quote(attribute.name)} is numeric, but has {quote(text)}") from None
