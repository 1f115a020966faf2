"""The files that a site loads on demand.

Python cannot wait for a download. So it raises `NotLoaded`, `web/site/worker.js` installs the
archive, and the request is repeated.
"""

from pathlib import Path
from typing import Any

from labeltrace.base.locations import SAMPLE_DIR

PRETRAINED_DIR = SAMPLE_DIR / "pretrained"
COURSE_FILE = SAMPLE_DIR / "course.json"
LAZY_PACKAGES = ("networkx", "chardet")


class NotLoaded(BaseException):
    """Names an archive that must be installed first. `except Exception` does not catch it."""


def loaded_text(path: Path, archive: str) -> str:
    if not path.exists():
        raise NotLoaded(archive)
    return path.read_text(encoding="utf-8")


class LazyPackageFinder:
    """A module finder that raises `NotLoaded` for a package that is not installed yet."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if name in LAZY_PACKAGES:
            raise NotLoaded(name)
