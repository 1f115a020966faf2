"""Installs labeltrace into .venv, then runs it. Needs nothing but Python 3.11 or later.

python start.py [--classroom] […]       run the app, with the options of `labeltrace app`
python start.py test [pytest options]   run the tests; --thorough adds the slow ones
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
SIDE_BY_SIDE = ("--numprocesses=logical", "--maxprocesses=4", "--dist=loadfile")


def run(*arguments: str) -> int:
    return subprocess.call([str(PYTHON), *arguments], cwd=HERE)


def make_venv() -> None:
    if PYTHON.exists() and run("-c", "import pip") == 0:
        return
    print("Creating .venv", flush=True)
    try:
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not create .venv: {error}\nOn Debian or Ubuntu, install python3-venv.")


def install(requirements: str, *options: str) -> None:
    """Install once for each state of the requirements, so that later starts work offline."""
    sources = [HERE / name for name in ("pyproject.toml", "requirements.txt", requirements)]
    state = hashlib.sha256(b"".join([bytes(HERE), *map(Path.read_bytes, sources)])).hexdigest()
    stamp = VENV / f"{requirements}.installed"
    if stamp.exists() and stamp.read_text() == state:
        return
    print("Installing; the first time takes a minute or two", flush=True)
    quietly = ("--quiet", "--disable-pip-version-check")
    if run("-m", "pip", "install", *quietly, *options, "-r", requirements, "-e", ".") != 0:
        sys.exit("The installation failed; see pip's message above. It needs a network once.")
    stamp.write_text(state)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"labeltrace needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    make_venv()
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt", "--no-compile")  # most of it is never imported
        return run("-m", "tests.browser.install", *arguments[1:]) or run(
            "-m", "pytest", *(arguments[1:] or SIDE_BY_SIDE)
        )
    install("requirements.txt")
    command = [str(PYTHON), "-m", "labeltrace", "app", *arguments]
    if os.name == "nt":
        return subprocess.call(command, cwd=HERE)
    os.chdir(HERE)
    return os.execv(PYTHON, command)  # so that stopping this process stops the server


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
