"""What a user did. Its value comes from a browser, so it is checked as it is read."""

from base64 import b64decode
from functools import cache
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import read_number

Value = TypeVar("Value")


class Action(BaseModel):
    name: str
    value: Any = None
    item: str | int = 0
    gesture: str = ""
    """Actions of one gesture, such as key presses on one bar, are one step to undo."""
    screen: str = ""
    """Where it was done, if the user has moved on since."""

    def read(self, shape: type[Value]) -> Value:
        hashable: Any = shape
        try:
            value: Value = _adapter(hashable).validate_python(self.value)
        except ValidationError as error:
            raise InputError(f"{quote(self.value)} cannot be used here.") from error
        return value

    def whole_number(self, what: str, low: int, high: int) -> int:
        number = read_number(str(self.value))
        if number is None or not number.is_integer() or not low <= number <= high:
            raise InputError(
                f"{what} must be a whole number from {low:,} to {high:,}, not {quote(self.value)}."
            )
        return int(number)

    def file(self, limit_mb: int) -> bytes:
        try:
            content = b64decode(self.read(str), validate=True)
        except ValueError as error:
            raise InputError("The file did not arrive whole. Try it again.") from error
        if len(content) > limit_mb * 1_000_000:
            raise InputError(f"The file is larger than the limit of {limit_mb} MB.")
        return content


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)
