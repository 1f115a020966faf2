"""What the scenarios of both pages are made of."""

from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StrictInt,
    StrictStr,
    ValidationError,
    model_validator,
)

from labeltrace.base.validation import plain_error

FORMAT = 1

Title = Annotated[str, Field(max_length=200)]
LONGEST_PARAGRAPH = 1_000
Paragraph = Annotated[str, Field(max_length=LONGEST_PARAGRAPH)]
Tokens = tuple[StrictInt | StrictStr, ...]
Count = Annotated[int, Field(ge=0, le=10**9)]


class Record(BaseModel):
    """Part of a file. A null counts as left out, and a default is not written."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {name: value for name, value in fields.items() if value is not None}

    def written(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def but(self, **changes: Any) -> Self:
        """Return a checked copy. `model_copy` would skip the checks and keep the caches."""
        fields = {name: getattr(self, name) for name in type(self).model_fields}
        try:
            return self.model_validate(fields | changes)
        except ValidationError as error:
            raise plain_error(error, fields | changes) from error


class Place(Record):
    """Where a player stands. The browser knows this, and Python only passes it on."""

    step: Count | Annotated[str, Field(pattern="^end$")] = 0
    hide_controls: bool = False
