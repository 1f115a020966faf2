"""How every kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Cached on disk where there is a place to write, and without the GIL."""
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
    try:
        return cast(Function, numba.njit(function, cache=True, **options))
    except RuntimeError:  # no folder can be written to
        return cast(Function, numba.njit(function, **options))


def helper(function: Function) -> Function:
    """Called by kernels alone, so it needs no way in from Python, and is cached in them."""
    return _internal(function)


def inlined(function: Function) -> Function:
    """A call that passes arrays counts their references, which costs more than a small body."""
    return _internal(function, forceinline=True)


def vectorised(function: Function) -> Function:
    """For a loop over finite numbers that may be added or multiplied in any order."""
    return _internal(function, fastmath=True)


def _internal(function: Function, **options: Any) -> Function:
    options |= {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(function, error_model="numpy", **options))
