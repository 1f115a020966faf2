"""The files that students hand in: a folder, or a zip as course systems export it."""

import hashlib
import io
import zipfile
import zlib
from collections import Counter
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
_ANSWER_SUFFIXES = (".txt", ".md", ".html", ".json")


class HandIn(NamedTuple):
    path: str
    content: bytes = b""
    fault: str = ""

    @property
    def digest(self) -> str:
        return digest_of(self.content or self.path.encode())


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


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
    return _with_distinct_paths(sorted(found))


def unpack(files: Iterable[tuple[str, bytes]]) -> list[HandIn]:
    found: list[HandIn] = []
    for name, content in files:
        found += (
            _from_zip(name, content) if name.lower().endswith(".zip") else [_sized(name, content)]
        )
        _check_count(len(found))
    return _with_distinct_paths(found)


def _with_distinct_paths(hand_ins: list[HandIn]) -> list[HandIn]:
    """Many students call their file answers.txt."""
    distinct: dict[str, HandIn] = {}
    uses: Counter[str] = Counter()
    for hand_in in hand_ins:
        path, suffix = hand_in.path, PurePosixPath(hand_in.path).suffix
        while path in distinct:
            uses[hand_in.path] += 1
            path = f"{hand_in.path.removesuffix(suffix)} ({uses[hand_in.path] + 1}){suffix}"
        distinct[path] = hand_in._replace(path=path)
    return list(distinct.values())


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
            return list(_members(name, archive, members)) or [HandIn(name, fault="It is empty.")]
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
    if name.lower().endswith(_ANSWER_SUFFIXES) and not parts[-1].startswith("._"):
        parts = parts[:-1]  # a student may well save ".txt" or ".answers.txt"
    return any(part in _CLUTTER or (part.startswith(".") and part != "..") for part in parts)


def _check_count(count: int) -> None:
    if count > MAX_FILES:
        raise InputError(
            f"There are more than {MAX_FILES:,} files to mark. Is this the right folder?"
        )
