"""Every output is written whole or not at all."""

import io
import os
import secrets
import shutil
import zipfile
from collections.abc import Mapping
from itertools import count
from pathlib import Path


def write_whole(path: str | os.PathLike[str], content: str | bytes) -> None:
    """A failure raises `OSError`, and leaves an earlier file as it was."""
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
    """If the file holds something else, that is first copied. Returns the copy, to be named."""
    target, data = Path(path), content.encode() if isinstance(content, str) else content
    copy = None
    if target.is_file() and (earlier := target.read_bytes()) not in (b"", data):
        names = (target.with_stem(f"{target.stem}.before-{number}") for number in count(1))
        copy = next(name for name in names if not name.exists())
        write_whole(copy, earlier)
    write_whole(target, data)
    return copy


def zipped(files: Mapping[str, str | bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    """With no dates in it, so that the same files give the same bytes."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as opened:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o644 << 16
            opened.writestr(entry, content, compression)
    return archive.getvalue()
