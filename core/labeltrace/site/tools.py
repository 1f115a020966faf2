"""Runs the programs that a build needs."""

import os
import shutil
import subprocess
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from labeltrace.base.errors import InputError

_QUOTED_LINES = 4
_NO_NODE = (
    "Python for the browser is prepared with Node.js, and there is no {}. Install Node.js 20 or "
    'later, or run pip install ".[site]" in labeltrace\'s folder, which brings it.'
)


def node_program(name: str) -> str:
    """Return the path of node or npm. The extra "site" installs them beside Python's scripts."""
    places = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    if (found := shutil.which(name, path=places)) is None:
        raise InputError(_NO_NODE.format(name))
    return found


def run(command: Sequence[str], folder: Path, failure: str) -> None:
    """Run a command. If it fails, raise `failure` with the last lines of its output."""
    log = folder / "log.txt"
    with log.open("wb") as output:
        process = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    if process.returncode:
        lines = log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
        raise InputError("\n".join([failure, *(line[:200] for line in lines[-_QUOTED_LINES:])]))
