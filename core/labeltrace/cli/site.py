"""`labeltrace site`."""

import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from labeltrace.base.errors import InputError
from labeltrace.cli.ports import free_port

if TYPE_CHECKING:
    from labeltrace.teaching.lessons.lesson import Lesson

_USUAL_PORTS = range(8000, 8100)
_PATH = click.Path(path_type=Path)


@click.command()
@click.argument("destination", metavar="FOLDER_OR_ZIP", type=_PATH)
@click.option("--title", default="", help="The course's title.")
@click.option(
    "--lesson", "lesson_files", multiple=True, type=_PATH, help="A lesson of yours. Repeat it."
)
@click.option(
    "--runtime",
    type=click.Path(file_okay=False, path_type=Path),
    help="Keep the downloads here. Once it is filled, a build needs no network.",
)
@click.option("--serve", is_flag=True, help="Then show the site, to this machine alone.")
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    help="For --serve.  [default: the first free from 8000]",
)
def site(
    destination: Path,
    title: str,
    lesson_files: tuple[Path, ...],
    runtime: Path | None,
    serve: bool,
    port: int | None,
) -> None:
    """Write the course as a static site, which students open with no server and no install."""
    from labeltrace.site.destination import check_destination, write_site

    ports = [port] if port else list(_USUAL_PORTS)
    if serve or port:
        free_port("localhost", ports)
    try:
        check_destination(destination)
        lessons = [_read(path) for path in lesson_files]
        from labeltrace.site.build import site_files  # slow, so bad input is refused first

        files = site_files(title, lessons, runtime, partial(click.echo, err=True))
        write_site(destination, files)
    except OSError as error:
        raise InputError(
            f"Cannot use {error.filename or destination}: {error.strerror}."
        ) from error
    megabytes = sum(map(len, files.values())) / 1e6
    click.echo(f"Wrote {destination} ({megabytes:.0f} MB). Put it on any web host.")
    if serve or port:
        _serve(destination, free_port("localhost", ports))
    else:
        click.echo("To look at it first, add --serve.")


def _read(path: Path) -> "Lesson":
    from labeltrace.base.files import read_bytes
    from labeltrace.teaching.lessons.lesson import LIMIT_MB, read_lesson

    content = read_bytes(path, LIMIT_MB)
    try:
        return read_lesson(content)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _serve(destination: Path, port: int) -> None:
    from labeltrace.site.destination import is_zip
    from labeltrace.site.serving import preview_server

    with TemporaryDirectory() as scratch:
        if is_zip(destination):
            shutil.unpack_archive(destination, scratch, "zip")
        folder = Path(scratch) if is_zip(destination) else destination
        with preview_server(folder, port) as server, suppress(KeyboardInterrupt):
            click.echo(f"It is at http://localhost:{port}/. Ctrl+C stops it.")
            server.serve_forever()
