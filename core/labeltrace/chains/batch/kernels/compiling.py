"""How every kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile a kernel that runs without the GIL, and cache it on disk if that is possible."""
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
    try:
        return cast(Function, numba.njit(function, cache=True, **options))
    except RuntimeError:  # no folder can be written to
        return cast(Function, numba.njit(function, **options))


def helper(function: Function) -> Function:
    """Compile a function that only kernels call. It has no Python entry, and is cached in them."""
    return _internal(function)


def inlined(function: Function) -> Function:
    """Compile a helper inline: counting references to arrays costs more than a small body."""
    return _internal(function, forceinline=True)


def vectorised(function: Function) -> Function:
    """Compile a helper whose numbers are finite, and may be added or multiplied in any order."""
    return _internal(function, fastmath=True)


def _internal(function: Function, **options: Any) -> Function:
    options |= {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(function, error_model="numpy", **options))
