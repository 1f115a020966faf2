"""Writes a site. Only what an earlier build wrote there is ever replaced or removed."""

import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from labeltrace.base.errors import InputError
from labeltrace.base.files import parse_versioned, read_bytes, versioned_json
from labeltrace.base.phrases import first_few
from labeltrace.base.writing import write_whole, zipped
from labeltrace.site.archives import Files

FORMAT = 1
KIND = "site"
LIST_NAME = "labeltrace-site.json"
_IN_A_NEW_REPOSITORY = (".", "README", "LICENSE", "CNAME")


class _FileList(BaseModel):
    files: list[Annotated[str, Field(pattern=r"^([\w-]+/)?[\w-]+\.(html|js|bin)$")]]


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and not path.is_dir()


def check_destination(path: Path) -> None:
    if not path.exists():
        return
    if is_zip(path):
        if not (zipfile.is_zipfile(path) and zipfile.Path(path, LIST_NAME).exists()):
            raise InputError(f"{path} exists, and is not a labeltrace site. Choose another name.")
    elif not path.is_dir():
        raise InputError(f"{path} is a file. Name a folder, or a file that ends in .zip.")
    elif not (path / LIST_NAME).exists():
        names = sorted(each.name for each in path.iterdir())
        if others := [name for name in names if not name.startswith(_IN_A_NEW_REPOSITORY)]:
            raise InputError(
                f"{path} is not a labeltrace site, and holds {first_few(others)}, which would be "
                "published with it. Name a new or empty folder."
            )


def site_zip(files: Files) -> bytes:
    return zipped(files | {LIST_NAME: _file_list(set(files))}, zipfile.ZIP_DEFLATED)


def write_site(path: Path, files: Files) -> None:
    check_destination(path)
    if is_zip(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, site_zip(files))
    else:
        _write_folder(path, files)


def _write_folder(folder: Path, files: Files) -> None:
    """Write the files with index.html last, since it switches visitors to the new build."""
    earlier, had_site = _listed_in(folder), (folder / LIST_NAME).exists()
    folder.mkdir(parents=True, exist_ok=True)
    kept = earlier
    try:
        write_whole(folder / LIST_NAME, _file_list(earlier | set(files)))
        for name in sorted(files, key=lambda name: (name == "index.html", ".bin" not in name)):
            (folder / name).parent.mkdir(exist_ok=True)
            write_whole(folder / name, files[name])
        kept, had_site = set(files), True
    finally:
        _remove(folder, (earlier | set(files)) - kept)
        if had_site:
            with suppress(OSError):  # a list with too many names does no harm
                write_whole(folder / LIST_NAME, _file_list(kept))
        else:
            _remove(folder, {LIST_NAME})


def _remove(folder: Path, names: set[str]) -> None:
    for name in names:
        (folder / name).unlink(missing_ok=True)
    for inner in {(folder / name).parent for name in names} - {folder}:
        with suppress(OSError):  # it holds other files
            inner.rmdir()


def _listed_in(folder: Path) -> set[str]:
    if not (path := folder / LIST_NAME).exists():
        return set()
    try:
        return set(parse_versioned(read_bytes(path, 5), KIND, FORMAT, _FileList).files)
    except InputError as error:
        raise InputError(f"{path} is damaged, so name a new folder. {error}") from error


def _file_list(names: set[str]) -> bytes:
    return versioned_json(KIND, FORMAT, {"files": sorted(names)}).encode()
