"""Pyodide, its wheels and the font: fetched once with npm and pip, as `pins.json` says.

NumPy must stay, since old links depend on its seeded numbers. For this Pyodide it exists only as
a release candidate.
"""

import hashlib
import json
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from platformdirs import user_cache_path

from labeltrace.base.errors import InputError
from labeltrace.base.writing import write_whole
from labeltrace.site.archives import Files, untarred, unzipped
from labeltrace.site.tools import node_program, run

Runtime = dict[str, Files]
"""Each package's files, by its name in `pins.json`."""
Log = Callable[[str], object]

_FOR_PYODIDE = (
    *("--no-deps", "--only-binary", ":all:", "--disable-pip-version-check"),
    *("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"),
)
_OFFLINE = "With no network, give --runtime a folder that an earlier build has filled."


class Pin(NamedTuple):
    requirement: str
    file: str
    sha256: str

    @property
    def is_wheel(self) -> bool:
        return self.file.endswith(".whl")

    def is_in(self, folder: Path) -> bool:
        path = folder / self.file
        return path.is_file() and _sha256(path, path.stat().st_mtime_ns) == self.sha256


@cache
def _sha256(path: Path, modified: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def pins() -> dict[str, Pin]:
    written = json.loads(Path(__file__).with_name("pins.json").read_bytes())
    return {name: Pin(**fields) for name, fields in written.items()}


def cache_folder() -> Path:
    return user_cache_path("labeltrace")


def load_runtime(folder: Path | None, log: Log) -> Runtime:
    """Return the runtime's files from a folder, after downloading any missing or damaged one."""
    folder = folder or cache_folder() / "runtime"
    if missing := [pin for pin in pins().values() if not pin.is_in(folder)]:
        log(f"Downloading {len(missing)} of the runtime's {len(pins())} files into {folder}…")
        folder.mkdir(parents=True, exist_ok=True)
        _download(missing, folder)
    return {name: _unpacked(pin, folder) for name, pin in pins().items()}


def is_downloaded() -> bool:
    """Return whether the cache holds the whole runtime, so that `load_runtime` needs no network."""
    return all(pin.is_in(cache_folder() / "runtime") for pin in pins().values())


def _download(wanted: list[Pin], folder: Path) -> None:
    wheels = [pin.requirement for pin in wanted if pin.is_wheel]
    packages = [pin.requirement for pin in wanted if not pin.is_wheel]
    with TemporaryDirectory() as name:
        scratch = Path(name)
        if packages:
            npm = [node_program("npm"), "pack", "--ignore-scripts", "--fetch-retries=0", *packages]
            run(npm, scratch, f"npm could not download {', '.join(packages)}. {_OFFLINE}")
        if wheels:
            pip = [sys.executable, "-m", "pip", "download", *_FOR_PYODIDE, *wheels]
            run(pip, scratch, f"pip could not download {', '.join(wheels)}. {_OFFLINE}")
        for pin in wanted:
            if not pin.is_in(scratch):
                raise InputError(f"{pin.file} arrived with other content than is pinned.")
            write_whole(folder / pin.file, (scratch / pin.file).read_bytes())


def _unpacked(pin: Pin, folder: Path) -> Files:
    archive = (folder / pin.file).read_bytes()
    if pin.is_wheel:
        return unzipped(archive)
    return {name.removeprefix("package/"): file for name, file in untarred(archive).items()}
