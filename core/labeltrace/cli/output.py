"""Writing what a command has made."""

from pathlib import Path

import click

from labeltrace.base.errors import InputError
from labeltrace.base.writing import write_keeping_a_copy


def write_file(path: Path, content: bytes) -> None:
    """Write a file. If it held something else, keep a copy and say where."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        copy = write_keeping_a_copy(path, content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    if copy:
        click.echo(f"What {path} held before is kept as {copy}.", err=True)
