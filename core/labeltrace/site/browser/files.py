"""The files that a site loads on demand.

Python cannot wait for a download. So it gives up, `web/site/worker.js` fetches and unpacks the
archive, and the request is repeated.
"""

from pathlib import Path
from typing import Any

from labeltrace.base.locations import SAMPLE_DIR

PRETRAINED_DIR = SAMPLE_DIR / "pretrained"
COURSE_FILE = SAMPLE_DIR / "course.json"
LATER_PACKAGES = ("networkx", "chardet")


class NotLoaded(BaseException):
    """Its argument names the archive. As no `Exception`, it is never taken for a fault."""


def loaded_text(path: Path, archive: str) -> str:
    if not path.exists():
        raise NotLoaded(archive)
    return path.read_text(encoding="utf-8")


class LaterPackages:
    """The last of Python's module finders."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        if name in LATER_PACKAGES:
            raise NotLoaded(name)
