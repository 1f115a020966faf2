"""The files that students hand in: a folder, or a zip as course systems export it."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import read_bytes

MAX_FILES = 3_000
MAX_BYTES = 100_000
ZIP_LIMIT_MB = 50
_TOO_LARGE = f"It is larger than the limit of {MAX_BYTES // 1000} KB."
_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")


class HandIn(NamedTuple):
    path: str
    content: bytes = b""
    fault: str = ""


def read_hand_ins(place: Path, *, leaving_out: Iterable[Path] = ()) -> list[HandIn]:
    """From a folder with any folders in it, a zip, or one file."""
    if not place.is_dir():
        return unpack([(place.name, read_bytes(place, ZIP_LIMIT_MB))])
    skipped = {path.resolve() for path in leaving_out}
    found: list[HandIn] = []
    for path in place.rglob("*"):
        name = path.relative_to(place).as_posix()
        if path.is_file() and not _is_clutter(name) and path.resolve() not in skipped:
            found += _from_file(name, path)
            _check_count(len(found))
    return sorted(found)


def unpack(files: Iterable[tuple[str, bytes]]) -> list[HandIn]:
    found: list[HandIn] = []
    for name, content in files:
        found += (
            _from_zip(name, content) if name.lower().endswith(".zip") else [_sized(name, content)]
        )
        _check_count(len(found))
    return found


def _from_file(name: str, path: Path) -> list[HandIn]:
    if path.is_symlink():  # it could point at the key
        return [HandIn(name, fault="It is a link to another file.")]
    try:
        if path.stat().st_size > MAX_BYTES and path.suffix.lower() != ".zip":
            return [HandIn(name, fault=_TOO_LARGE)]
        return unpack([(name, read_bytes(path, ZIP_LIMIT_MB))])
    except (InputError, OSError) as error:
        return [HandIn(name, fault=str(error))]


def _from_zip(name: str, content: bytes) -> list[HandIn]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [
                m for m in archive.infolist() if not m.is_dir() and not _is_clutter(m.filename)
            ]
            _check_count(len(members))
            return list(_members(name, archive, members))
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
        return [HandIn(name, fault="It is not a whole zip file.")]


def _members(
    name: str, archive: zipfile.ZipFile, members: list[zipfile.ZipInfo]
) -> Iterator[HandIn]:
    for member in members:
        path = f"{name}/{member.filename}"
        try:
            with archive.open(member) as file:
                yield _sized(path, file.read(MAX_BYTES + 1))
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError):
            yield HandIn(path, fault=f"It cannot be unpacked from {quote(name)}.")


def _sized(name: str, content: bytes) -> HandIn:
    return HandIn(name, fault=_TOO_LARGE) if len(content) > MAX_BYTES else HandIn(name, content)


def _is_clutter(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(part in _CLUTTER or (part.startswith(".") and part != "..") for part in parts)


def _check_count(count: int) -> None:
    if count > MAX_FILES:
        raise InputError(
            f"There are more than {MAX_FILES:,} files to mark. Is this the right folder?"
        )
