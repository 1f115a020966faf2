"""Packs and unpacks archives in memory."""

import io
import json
import tarfile
import zipfile

Files = dict[str, bytes]
"""Contents by path."""


def bundled(files: Files) -> bytes:
    """Return a line of JSON with the files' sizes, followed by their contents.

    A zip file would delay every start of a site by half a second.
    """
    names = sorted(files)
    sizes = json.dumps({name: len(files[name]) for name in names})
    return b"".join([f"{sizes}\n".encode(), *(files[name] for name in names)])


def untarred(archive: bytes) -> Files:
    with tarfile.open(fileobj=io.BytesIO(archive)) as opened:
        members = ((member.name, opened.extractfile(member)) for member in opened)
        return {name: file.read() for name, file in members if file}


def unzipped(archive: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}
