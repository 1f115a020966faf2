"""The error for bad input, and the warning about a bad model."""

_LONGEST_QUOTE = 60


class InputError(ValueError):
    """Input that labeltrace cannot use. The message names the cause and the place."""


class ModelWarning(UserWarning):
    """A model was fitted, but should not be trusted."""


def quote(value: object) -> str:
    """Show a user's value in a message, cut short so that the message stays readable."""
    text = f'"{value}"' if isinstance(value, str) else str(value)
    text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:200])
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
