"""Takes a file out of gzip, bzip2 or zip, in memory. Formats are told by content, not by name."""

import bz2
import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from lzma import LZMAError
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.data import limits

_MOST_MEMBERS = 50
_DAMAGE = OSError, EOFError, RuntimeError, ValueError, zlib.error, LZMAError, zipfile.BadZipFile
_NOT_DATA = ("readme", "license", "licence", "thumbs", "desktop")
_FOREIGN = {
    b"\xd0\xcf\x11\xe0": "an old or a locked Excel file. Save it as plain .xlsx, or as CSV",
    b"%PDF": "a PDF. Save the table as CSV",
    b"PAR1": "a Parquet file. Save it as CSV",
    b"Rar!": "a RAR archive. Unpack it first",
    b"7z\xbc\xaf": "a 7z archive. Unpack it first",
    b"\xfd7zXZ": "an xz archive. Unpack it first",
}


class File(NamedTuple):
    name: str
    content: bytes
    path: str = ""  # where it lies on disk, if it does

    @property
    def is_workbook(self) -> bool:
        return self.content.startswith(b"PK\x03\x04")


def unpacked(file: File) -> list[File]:
    """Return the plain files and workbooks inside a file."""
    try:
        files = list(_Unpacker().files(file, layers=2))
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"{quote(file.name)} is cut off, damaged or locked: {error}.") from error
    for each in files:
        for start, what in _FOREIGN.items():
            if each.content.startswith(start):
                raise InputError(f"{quote(each.name)} is {what}.")
    return files


class _Unpacker:
    def __init__(self) -> None:
        self._room = limits.UNPACKED_MB * 1_000_000

    def files(self, file: File, layers: int) -> Iterator[File]:
        if layers < 0:
            raise InputError("The file is packed more than twice over. Unpack it first.")
        content = file.content
        is_bzip = content[:3] == b"BZh" and content[4:10] == b"1AY&SY"
        if not (is_bzip or content.startswith((b"\x1f\x8b", b"PK\x03\x04", b"PK\x05\x06"))):
            yield file
        elif not content.startswith(b"PK"):
            inner = self._read((bz2 if is_bzip else gzip).open(io.BytesIO(content)))
            name = file.name.removesuffix(".gz").removesuffix(".bz2")
            yield from self.files(File(name, inner), layers - 1)
        else:
            yield from self._zipped(file, layers)

    def _zipped(self, file: File, layers: int) -> Iterator[File]:
        archive = zipfile.ZipFile(io.BytesIO(file.content))
        members = archive.infolist()
        if sum(member.file_size for member in members) > self._room:
            self._refuse()
        if "xl/workbook.xml" in archive.namelist():
            yield file
            return
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise InputError(f"{quote(file.name)} is not an .xlsx workbook. Save it as one.")
        wanted = [member for member in members if _is_data(member.filename)]
        if len(wanted) > _MOST_MEMBERS:
            raise InputError(f"{quote(file.name)} holds {len(wanted):,} files. Zip just the data.")
        for member in wanted:
            inner = File(PurePosixPath(member.filename).name, self._read(archive.open(member)))
            yield from self.files(inner, layers - 1)

    def _read(self, stream: "IO[bytes] | gzip.GzipFile | bz2.BZ2File") -> bytes:
        content = io.BytesIO()
        while chunk := stream.read(1 << 22):
            self._room -= content.write(chunk)
            if self._room < 0:
                self._refuse()
        return content.getvalue()

    def _refuse(self) -> None:
        raise InputError(f"Unpacked, the file is larger than the limit of {limits.UNPACKED_MB} MB.")


def _is_data(name: str) -> bool:
    path = PurePosixPath(name)
    hidden = any(part.startswith((".", "__MACOSX")) and part != ".." for part in path.parts)
    return not name.endswith("/") and not hidden and not path.name.lower().startswith(_NOT_DATA)
