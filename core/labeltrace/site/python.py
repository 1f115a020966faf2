"""The Python that a site runs: Pyodide, the wheels and this library, with their bytecode."""

import hashlib
from contextlib import suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from labeltrace.base.locations import PACKAGE_DIR, SAMPLE_DIR
from labeltrace.base.writing import write_whole, zipped
from labeltrace.display.assets import standalone_module
from labeltrace.site.archives import Files, bundled, unzipped
from labeltrace.site.browser.files import LAZY_PACKAGES
from labeltrace.site.runtime import Log, Runtime, cache_folder, pins
from labeltrace.site.tools import node_program, run

SHIPPED_SAMPLE_DIR = "labeltrace/_app/sample_data"
"""`SAMPLE_DIR`, as the browser sees it."""

_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
APP_ONLY = (
    "_app/",
    "cli/",
    "screens/your_data/",
    "server/",
    "screens/experiments/",
    "screens/homework/",
    "teaching/homework/",
)
_UNUSED_FOLDERS = {"tests", "include", "f2py", "_examples", "_pyinstaller", "v1"}


def python_files(runtime: Runtime, log: Log) -> Files:
    """Return the Python runtime's files, by the names that `web/site/worker.js` asks for."""
    wheels = {name: _needed(runtime[name]) for name, pin in pins().items() if pin.is_wheel}
    lazy = {name: wheels.pop(name) for name in LAZY_PACKAGES}
    packages = {path: file for wheel in wheels.values() for path, file in wheel.items()}
    library, standard = _library(), unzipped(runtime["pyodide"]["python_stdlib.zip"])
    bytecode = _bytecode(runtime["pyodide"], packages | library, log)
    return {
        **{name: runtime["pyodide"][name] for name in _PYODIDE_FILES},
        "python_stdlib.zip": zipped(_compiled(standard, bytecode)),
        "packages": bundled(_compiled(packages, bytecode)),
        "library": bundled(_compiled(library, bytecode)),
        **{name: bundled(files) for name, files in lazy.items()},
    }


def _needed(wheel: Files) -> Files:
    paths = map(PurePosixPath, wheel)
    code = (path for path in paths if path.suffix in (".py", ".so", ".bin"))  # chardet's models
    return {str(path): wheel[str(path)] for path in code if _UNUSED_FOLDERS.isdisjoint(path.parts)}


def _library() -> Files:
    """Return labeltrace's own files. JavaScript and CSS are included for saving a replay."""
    files = {}
    for path in PACKAGE_DIR.rglob("*"):
        name = path.relative_to(PACKAGE_DIR).as_posix()
        if path.suffix in (".py", ".pyi", ".js", ".css") and not name.startswith(APP_ONLY):
            files[f"labeltrace/{name}"] = path.read_bytes()
    for folder in ("trees", "posteriors", "lessons", "programs", "recordings"):
        for path in (SAMPLE_DIR / folder).glob("*.*"):
            files[f"{SHIPPED_SAMPLE_DIR}/{folder}/{path.name}"] = path.read_bytes()
    return files


def _compiled(files: Files, bytecode: Files) -> Files:
    """Return the files, with each source replaced by its bytecode where there is any."""
    names = (f"{name}c" if f"{name}c" in bytecode else name for name in files)
    return {name: bytecode.get(name) or files[name] for name in names}


def _bytecode(pyodide: Files, packages: Files, log: Log) -> Files:
    """Return the packages' bytecode, from a cache if the sources have not changed."""
    sources = bundled(packages)
    key = hashlib.sha256(sources + pins()["pyodide"].sha256.encode()).digest()
    cached = cache_folder() / "bytecode"
    if cached.is_file() and (content := cached.read_bytes()).startswith(key):
        return unzipped(content.removeprefix(key))
    log("Compiling the Python…")
    bytecode = _compile(pyodide, sources)
    with suppress(OSError):  # a build can do without a cache
        cached.parent.mkdir(parents=True, exist_ok=True)
        write_whole(cached, key + zipped(bytecode))
    return bytecode


def _compile(pyodide: Files, sources: bytes) -> Files:
    """Return bytecode for Pyodide's version of Python, by running Pyodide under Node.js."""
    with TemporaryDirectory() as name:
        scratch, output = Path(name), Path(name, "bytecode")
        output.mkdir()
        script = standalone_module("site/precompile.js").encode()
        inputs = {"sources.bin": sources, "precompile.mjs": script}
        for path, content in (pyodide | inputs).items():
            (scratch / path).write_bytes(content)
        failure = "Node.js could not compile the site's Python. It must be version 20 or later."
        run([node_program("node"), "precompile.mjs"], scratch, failure)
        return {
            path.relative_to(output).as_posix(): path.read_bytes() for path in output.rglob("*.pyc")
        }
