"""Writing what a command has made."""

from pathlib import Path

from labeltrace.base.errors import InputError
from labeltrace.base.writing import write_whole


def write_file(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
