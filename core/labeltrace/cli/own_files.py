"""`--method FILE.py:NAME` and `--model FILE.py:NAME`. Only the commands run a user's file."""

import sys
from importlib.util import decode_source
from inspect import isfunction
from pathlib import Path
from typing import Any

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import read_bytes
from labeltrace.base.phrases import listing
from labeltrace.chains.searching.methods import method_from
from labeltrace.chains.searching.own_source import names_in
from labeltrace.chains.searching.settings import Method

_LIMIT_MB = 5


def with_own_functions(texts: tuple[str, ...]) -> list[str | Method]:
    """Replace each FILE.py:NAME by its function, titled with its file too if two share a name."""
    wanted = {
        text: parts for text in texts if (parts := file_and_name(text, "function", "my_search"))
    }
    names = [name for _, name in wanted.values()]
    own = {
        text: _load_method(file, name, title=text if names.count(name) > 1 else name)
        for text, (file, name) in wanted.items()
    }
    return [own.get(text, text) for text in texts]


def file_and_name(text: str, what: str, example: str) -> tuple[str, str] | None:
    """Return the two parts of FILE.py:NAME, or None if the text names no Python file."""
    if text.lower().endswith(".py"):
        raise InputError(f"Name the {what} too, as in {text}:{example}.")
    file, _, name = text.rpartition(":")
    return (file, name) if file.lower().endswith(".py") else None


def run_file(file: str) -> dict[str, Any]:
    """Run a user's Python file, and return what it defines."""
    try:
        source = decode_source(read_bytes(file, _LIMIT_MB))
    except (SyntaxError, UnicodeError) as error:
        raise InputError(f"Python cannot read {file}. Save it as UTF-8.") from error
    sys.path.append(str(Path(file).resolve().parent))  # for the modules beside it
    return names_in(source, file)


def _load_method(file: str, name: str, title: str) -> Method:
    functions = {each: value for each, value in run_file(file).items() if callable(value)}
    if name not in functions:
        own = [
            each
            for each, function in functions.items()
            if isfunction(function) and function.__code__.co_filename == file
        ]
        found = f"It has {listing(own)}." if own else "It has none."
        raise InputError(f"{file} has no function {quote(name)}. {found}")
    return method_from(functions[name], title)
