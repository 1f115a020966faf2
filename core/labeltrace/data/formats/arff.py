"""ARFF files, with their labels named by MULAN's XML or by MEKA's -C."""

import re
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from labeltrace.base.errors import InputError, quote
from labeltrace.data import limits
from labeltrace.data.formats.arff_header import Attribute, read_header
from labeltrace.data.formats.arff_rows import read_rows
from labeltrace.data.formats.data_table import Column, DataTable, distinct_names
from labeltrace.data.formats.kinds import number_column, sparse_number_column, text_column
from labeltrace.data.formats.unpacking import File
from labeltrace.data.formats.words import truth_of

_XML_MB = 5


def read_arff(name: str, content: bytes, xml: File | None) -> DataTable:
    header = read_header(content)
    cells, words = read_rows(header, content[header.n_bytes :])
    names, notes = distinct_names([attribute.name for attribute in header.attributes])
    bare = DataTable(name, tuple(Column(each, "empty") for each in names), cells)
    columns = [_column(bare, at, each, (*words[at],)) for at, each in enumerate(header.attributes)]
    understood = {"Format": "ARFF, sparse" if bare.is_sparse else "ARFF"}
    labels: list[str] = []
    if xml:
        labels, understood["Labels named by"] = _in_file_order(bare, xml), xml.name
    elif count := re.search(r"(?<![^\s:'\"])-C\s*(-?[0-9]{1,9})\b", header.relation):
        labels, understood["Labels named by"] = _meka_labels(names, int(count[1])), count[0]
    if not labels:
        understood["Labels named by"] = "nothing; if the file came with an XML file, add that"
    return DataTable(name, tuple(columns), cells, understood, tuple(notes), tuple(labels))


def _column(table: DataTable, place: int, attribute: Attribute, words: tuple[str, ...]) -> Column:
    name = table.columns[place].name
    if attribute.type == "nominal":
        is_binary = all(truth_of(word) is not None for word in words)
        return Column(name, "yes/no" if is_binary else "category", words)
    if attribute.type == "number":
        if table.is_sparse:
            return sparse_number_column(name, table.cells, place)
        return number_column(name, table.values(place))
    if attribute.type == "date" or not words:
        return Column(name, "date" if words else "empty", words)
    kind = text_column(name, table.values(place), words, ".")[0].kind
    return Column(name, kind if kind in ("tags", "id", "category") else "text", words)


def _meka_labels(names: list[str], count: int) -> list[str]:
    """Return the first `count` names, or the last if it is negative."""
    if abs(count) > len(names):
        raise InputError(f"The relation says -C {count}, but there are {len(names)} attributes.")
    return names[:count] if count >= 0 else names[count:]


def _in_file_order(table: DataTable, xml: File) -> list[str]:
    if len(xml.content) > _XML_MB * 1_000_000:
        raise InputError(f"{quote(xml.name)} is larger than the limit of {_XML_MB} MB.")
    try:
        elements = list(fromstring(xml.content, forbid_dtd=True).iter())
    except DefusedXmlException as error:
        raise InputError(f"{quote(xml.name)} has a DTD or entities, which are not read.") from error
    except (ParseError, LookupError, ValueError) as error:
        raise InputError(f"{quote(xml.name)} is not well-formed XML: {error}.") from error
    names = [each.get("name", "") for each in elements if each.tag.rpartition("}")[2] == "label"]
    if not 1 <= len(names) <= limits.LABELS:
        raise InputError(f"{quote(xml.name)} must name 1 to {limits.LABELS:,} labels.")
    try:
        places = sorted({table.place_of(name) for name in names})
    except InputError as error:
        raise InputError(f"{quote(xml.name)} does not belong to this file. {error}") from error
    return [table.columns[place].name for place in places]
