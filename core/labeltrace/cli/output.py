"""A command's output: files, and streams that may be closed, full, or short of characters."""

import errno
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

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


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by whoever started the command
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # Windows gives a redirected stream a code page that has no ε or ĥ.
            stream.reconfigure(encoding="utf-8", errors="replace")


def stop_after(error: OSError) -> NoReturn:
    """Print the error as one line and exit with status 2, as for bad input."""
    place = f"Cannot use {error.filename}: " if error.filename else ""
    if not error.filename and error.errno in (errno.ENOSPC, errno.EFBIG, errno.EBADF):
        place = "Cannot write to standard output: "  # our other writes name their file
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try to write the rest once more as it exits, and complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    with suppress(OSError):
        print(f"Error: {place}{error.strerror or error}.", file=sys.stderr)
    sys.exit(2)
