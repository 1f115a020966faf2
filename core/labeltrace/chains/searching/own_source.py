"""From a user's program to its functions. Only the command and a site's own worker use this."""

import linecache
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from labeltrace.base.errors import InputError
from labeltrace.chains.searching.own_code import call_user_code

_MODULE = "labeltrace_users_program"


def functions_in(source: str, file: str) -> dict[str, Callable[..., Any]]:
    """Run the program, and return its functions by name."""
    return {name: value for name, value in names_in(source, file).items() if callable(value)}


def names_in(source: str, file: str) -> dict[str, Any]:
    """Run the program, and return all that it defines. `file` is how messages name it."""
    try:
        code = compile(source, file, "exec", dont_inherit=True, optimize=0)
    except SyntaxError as error:
        line = f", `{error.text.strip()}`" if error.text else ""
        raise InputError(
            f"Python cannot read line {error.lineno} of {file}{line}: {error.msg}."
        ) from error
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    module = sys.modules[_MODULE] = ModuleType(_MODULE)  # where a dataclass looks for itself
    module.__file__ = file
    try:
        call_user_code("Your program", exec, code, vars(module))
    finally:
        del sys.modules[_MODULE]  # so that other processes are sent its functions whole
    return vars(module)
