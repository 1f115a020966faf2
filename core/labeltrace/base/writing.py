"""Writes and saves files. Every output is written whole or not at all."""

import io
import os
import secrets
import shutil
import warnings
import zipfile
from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Self

from labeltrace.base.errors import InputError

_KNOWN_ENDINGS = {
    *(".csv", ".tsv", ".xls", ".xlsx", ".ods", ".arff", ".parquet", ".json", ".graphml"),
    *(".html", ".pdf", ".docx", ".pptx", ".svg", ".png", ".jpg", ".jpeg", ".gif", ".mp4"),
    *(".zip", ".gz", ".npz", ".pkl", ".pickle", ".ipynb", ".tex"),
}


def write_whole(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write a file atomically. A failure raises `OSError`, and leaves the old one as it was."""
    data = content.encode() if isinstance(content, str) else content
    if Path(path).exists() and not Path(path).is_file():  # such as /dev/stdout
        Path(path).write_bytes(data)
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def write_keeping_a_copy(path: str | os.PathLike[str], content: str | bytes) -> Path | None:
    """Write a file, first copying any other content that it holds. Return that copy's path."""
    target = Path(path)
    data = content.encode() if isinstance(content, str) else content
    copy = None
    if target.is_file() and (earlier := target.read_bytes()) not in (b"", data):
        names = (target.with_stem(f"{target.stem}.before-{number}") for number in count(1))
        copy = next(name for name in names if not name.exists())
        write_whole(copy, earlier)
        shutil.copymode(target, copy)
    write_whole(target, data)
    return copy


def save_file(
    path: str | os.PathLike[str], content: str | bytes, ending: str, signature: str
) -> None:
    """Write the file of a library object's `save`.

    An earlier file of the same kind, which has `signature` in it, is replaced. Any other is
    copied first, and a warning names the copy.
    """
    check_ending(path, ending)
    if Path(path).is_file() and signature.encode() in Path(path).read_bytes():
        write_whole(path, content)
    elif copy := write_keeping_a_copy(path, content):
        warnings.warn(f"What {path} held before is kept as {copy}.", stacklevel=3)


def check_ending(path: str | os.PathLike[str], ending: str) -> None:
    """Raise `InputError` if the name's ending is that of another format than `ending`."""
    given = Path(path).suffix.lower()
    if given != ending and given in _KNOWN_ENDINGS:
        raise InputError(
            f"This writes {ending[1:].upper()}, not {given[1:].upper()}. "
            f"Use a name such as {Path(path).with_suffix(ending).name}."
        )


def zipped(files: Mapping[str, str | bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    """Return a zip archive with no dates in it, so that the same files give the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            opened.writestr(entry, content, compression)
    return archive.getvalue()


SAVED_LIMIT_MB = 500


class SavedAsJson(ABC):
    @abstractmethod
    def to_json(self) -> str: ...

    @classmethod
    @abstractmethod
    def from_json(cls, content: str | bytes) -> Self: ...

    def save(self, path: str | os.PathLike[str]) -> None:
        text = self.to_json()
        kind = text[text.index('"kind"') :].partition(",")[0]
        save_file(path, text, ".json", signature=kind)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        from labeltrace.base.files import read_bytes  # which loads pydantic

        return cls.from_json(read_bytes(path, SAVED_LIMIT_MB))
