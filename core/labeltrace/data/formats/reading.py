"""From files of any format to one table."""

import csv
import io
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from labeltrace.base.encodings import ENCODINGS
from labeltrace.base.errors import AmbiguousInputError, InputError, quote
from labeltrace.base.files import read_bytes
from labeltrace.data import limits
from labeltrace.data.formats.data_table import DataTable
from labeltrace.data.formats.layout import Layout
from labeltrace.data.formats.text_encoding import as_utf8
from labeltrace.data.formats.unpacking import File, unpacked


def read_source(source: str | os.PathLike[str], layout: Layout | None = None) -> DataTable:
    """Read a table from a path, or from "openml:" and an id."""
    if isinstance(source, str) and source.startswith("openml:"):
        from labeltrace.data.formats.choosing import with_choices
        from labeltrace.data.formats.openml import fetch_table

        table = fetch_table(source.removeprefix("openml:"))
        return with_choices(table, (layout or Layout()).columns)
    return read_files(files_at(source), layout)


def small_table_text(path: str | os.PathLike[str], limit_mb: int) -> str:
    return text_of(File(Path(path).name, read_bytes(path, limit_mb)), limit_mb)


def text_of(file: File, limit_mb: int) -> str:
    """Return a small table of any format but ARFF as text, with each cell as it was typed."""
    from labeltrace.data.formats.workbook import workbook_rows

    data, _ = data_and_xml([file])
    if len(data.content) > limit_mb * 1_000_000:
        raise InputError(f"Unpacked, {quote(file.name)} is larger than the limit of {limit_mb} MB.")
    if not data.is_workbook:
        try:
            return as_utf8(data.content)[0].decode()
        except AmbiguousInputError as error:  # these readers have no option for it
            raise InputError("The file's encoding is in doubt. Save it as CSV UTF-8.") from error
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(workbook_rows(data.content)[0])
    return text.getvalue()


def files_at(path: str | os.PathLike[str]) -> list[File]:
    """Return the file and, beside an ARFF file, its XML."""
    place = Path(path)
    content = read_bytes(place, limits.FILE_MB)
    files = [File(place.name, content, str(place.resolve()) if place.is_file() else "")]
    if arff := re.fullmatch(r"(.*)\.arff(\.gz|\.bz2|\.zip)?", place.name, re.IGNORECASE):
        whole_set = re.sub(r"[-_.](train|test)\w*$", "", arff[1], flags=re.IGNORECASE)
        beside = [place.with_name(f"{stem}.xml") for stem in (arff[1], whole_set)]
        found = [xml for xml in beside if xml.is_file()]
        files += [File(xml.name, read_bytes(xml, limits.FILE_MB)) for xml in found[:1]]
    return files


def read_files(files: Sequence[File], layout: Layout | None = None) -> DataTable:
    """Read a table from one data file, perhaps packed, and perhaps with MULAN's XML."""
    from labeltrace.data.formats.choosing import with_choices  # it loads pandas

    layout = layout or Layout()
    return with_choices(_read_any_format(files, layout), layout.columns)


def _read_any_format(files: Sequence[File], layout: Layout) -> DataTable:
    from labeltrace.data.formats.arff import read_arff  # these load pandas and SciPy
    from labeltrace.data.formats.arff_header import is_arff
    from labeltrace.data.formats.delimited import read_delimited
    from labeltrace.data.formats.libsvm import is_libsvm, read_libsvm
    from labeltrace.data.formats.workbook import read_workbook

    data, xml = data_and_xml(files)
    name = quote(data.name)[1:].removesuffix('"')
    if data.is_workbook:
        return read_workbook(name, data.content, layout)
    content, encoding = as_utf8(data.content, layout.encoding, layout.usual_encoding)
    if is_arff(content):
        return replace(read_arff(name, content, xml), encoding=encoding)
    if not layout.separator and is_libsvm(content):
        return read_libsvm(name, content)
    table = read_delimited(name, content, layout, data.path if encoding == "utf-8" else "")
    understood = {"Format": f"text, {ENCODINGS.get(encoding, encoding)}", **table.understood}
    return replace(table, understood=understood, encoding=encoding)


def data_and_xml(files: Sequence[File]) -> tuple[File, File | None]:
    inner = [each for file in files for each in unpacked(file)]
    xmls = [file for file in inner if file.name.lower().endswith(".xml")]
    tables = [file for file in inner if not file.name.lower().endswith(".xml")]
    # MULAN's archives hold the whole set beside its halves.
    whole = [file for file in tables if not re.search(r"[-_](train|test)\.arff$", file.name)]
    tables = whole if len(whole) == 1 else tables
    if not tables:
        advice = " Add the ARFF file to its XML." if xmls else ""
        raise InputError(f"There is no data file here.{advice}")
    if len(tables) > 1:
        names = ", ".join(quote(file.name) for file in tables[:4])
        raise InputError(f"There are {len(tables)} data files: {names}. Give one at a time.")
    return tables[0], (xmls[0] if xmls else None)
