"""Puts pydantic's errors into our own words."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from labeltrace.base.errors import InputError, quote

_FAULTS = {
    "too_long": "it has {length:,} entries, and the limit is {max_length:,}",
    "too_short": "it has {length:,} entries, and needs at least {min_length:,}",
    "string_too_long": "it has {length:,} characters, and the limit is {max_length:,}",
    "string_too_short": "it has {length:,} characters, and needs at least {min_length:,}",
    "greater_than": "it must be above {gt}, not {given}",
    "greater_than_equal": "it must be {ge} or more, not {given}",
    "less_than": "it must be below {lt}, not {given}",
    "less_than_equal": "it must be {le} or less, not {given}",
    "finite_number": "it must be a finite number, not {given}",
    "literal_error": "it must be {expected}, not {given}",
    "union_tag_invalid": "its {discriminator} must be one of {expected_tags}",
    "union_tag_not_found": "it lacks {discriminator}",
    "extra_forbidden": "there is no such field",
}
_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "string": "text in double quotes",
    "list": "a list in [ ]",
    "tuple": "a list in [ ]",
    "dict": "an object in { }",
    "model": "an object in { }",
}
"""By the first word of an error's type, as in `int_parsing`."""


def plain_error(
    error: ValidationError, document: object = None, *, is_file: bool = False
) -> InputError:
    """Return an error that names the first fault, and its place in the `document` that failed."""
    first = error.errors()[0]
    if isinstance(cause := first.get("ctx", {}).get("error"), InputError):
        return cause
    if first["type"] == "missing":
        place = quote(".".join(map(str, [*_place(first["loc"][:-1], document), first["loc"][-1]])))
        return InputError(f"The file lacks {place}." if is_file else f"{place} is missing.")
    if path := _place(first["loc"], document):
        subject = quote(".".join(map(str, path))) + (" in the file" if is_file else "")
    else:
        subject = "The file" if is_file else "The value"
    return InputError(f"{subject} is wrong: {_fault(first)}.")


def _place(location: tuple[int | str, ...], document: Any) -> list[int | str]:
    """Return the keys of a location, without the names that pydantic gives a union's members."""
    if document is None:
        return list(location[:1])
    keys = []
    for key in location:
        is_key = isinstance(document, Mapping) and key in document
        if is_key or (isinstance(document, list | tuple) and key in range(len(document))):
            keys.append(key)
            document = document[key]
    return keys


def _fault(details: Mapping[str, Any]) -> str:
    kind, given = details["type"], details["input"]
    limits = {
        name: int(limit) if isinstance(limit, float) and limit.is_integer() else limit
        for name, limit in details.get("ctx", {}).items()
    }
    length = len(given) if hasattr(given, "__len__") else 0
    if kind in _FAULTS:
        return _FAULTS[kind].format(**limits, length=length, given=quote(given))
    wanted = _TYPES.get(kind.partition("_")[0])
    if wanted and kind.endswith(("_type", "_parsing", "_from_float")):
        return f"it must be {wanted}, not {quote(given)}"
    return f"it cannot be {quote(given)}"
