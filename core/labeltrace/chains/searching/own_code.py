"""Calls a user's function, and says where it went wrong."""

import inspect
import traceback
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from labeltrace.base.errors import InputError
from labeltrace.base.locations import PACKAGE_DIR
from labeltrace.chains.trees.tree import Tree


class Stopped(BaseException):
    """Ends a user's function from within a question. `except Exception` does not catch it."""


class UsersTree(Tree):
    """The tree that a user's function is given."""

    def __getattr__(self, name: str) -> Any:
        question = "probability" if self.is_yes_no else "next_tokens"
        raise AttributeError(f"A tree has n_labels, labels and {question}(prefix), but no {name}.")


def call_user_code(what: str, function: Callable[..., Any], *arguments: object) -> Any:
    """Call a user's function. If it fails, raise `InputError` with `what` as its subject."""
    try:
        return function(*arguments)
    except (Exception, SystemExit) as error:
        cause = str(error) if isinstance(error, InputError) else _named(error)
        raise InputError(f"{what} failed{_place_of(error, function)}: {cause}") from error


def takes_two_arguments(function: Callable[..., Any]) -> bool:
    """Return whether the function needs two arguments, as a heuristic of a tree and prefix does."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # a built-in function, which does not say
        return False
    positional = (each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD)
    return sum(each.default is each.empty for each in positional) >= 2


def _named(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def _place_of(error: BaseException, function: Callable[..., Any]) -> str:
    """Return a phrase for the last line in the user's file, or else the last that is not ours."""
    frames = traceback.extract_tb(error.__traceback__)
    own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = [frame for frame in frames if frame.filename == own_file]
    own = own or [frame for frame in frames[1:] if not frame.filename.startswith(str(PACKAGE_DIR))]
    if not own:
        return ""
    frame = own[-1]
    text = f", `{frame.line}`" if frame.line else ""
    # Code from a notebook, or sent to another process, has no file.
    file = "" if frame.filename.startswith("<") else f" of {PurePath(frame.filename).name}"
    return f" at line {frame.lineno}{file}{text}"
