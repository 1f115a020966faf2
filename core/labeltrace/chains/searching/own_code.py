"""Calls a user's function, and says where it went wrong."""

import inspect
import traceback
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from labeltrace.base.errors import InputError
from labeltrace.base.locations import PACKAGE_DIR


class Stopped(BaseException):
    """Ends a user's function from within a question. `except Exception` does not catch it."""


def called(what: str, function: Callable[..., Any], *arguments: object) -> Any:
    """`what` opens the message, as in "Your search"."""
    try:
        return function(*arguments)
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, InputError) else _named(error)
        raise InputError(f"{what} failed{_place_of(error, function)}: {cause}") from error


def takes_two(function: Callable[..., Any]) -> bool:
    """Whether it is a heuristic of a tree and a prefix."""
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        return True
    except ValueError:  # a built-in function, which does not say
        return False
    return False


def _named(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def _place_of(error: BaseException, function: Callable[..., Any]) -> str:
    """The last line in the user's own file, or else the last that is not ours."""
    frames = traceback.extract_tb(error.__traceback__)
    own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = [frame for frame in frames if frame.filename == own_file]
    own = own or [frame for frame in frames[1:] if not frame.filename.startswith(str(PACKAGE_DIR))]
    if not own:
        return ""
    frame = own[-1]
    text = f", `{frame.line}`" if frame.line else ""
    return f" at line {frame.lineno} of {PurePath(frame.filename).name}{text}"
