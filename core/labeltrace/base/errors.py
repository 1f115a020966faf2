"""The errors for bad or ambiguous input, and the warning about a bad model."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

_LONGEST_QUOTE = 60


class InputError(ValueError):
    """Input that labeltrace cannot use. The message names the cause and the place."""


class Answer(NamedTuple):
    """One way to settle an `AmbiguousInputError`: `text` in plain words, and the keyword argument
    that says so."""

    text: str
    option: str
    value: Any

    def added_to(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """Return the keyword arguments with this answer among them. Earlier answers are kept."""
        earlier, value = options.get(self.option), self.value
        if earlier and isinstance(value, Mapping):  # a decimal mark for the whole file is under ""
            value = {**(earlier if isinstance(earlier, Mapping) else {"": earlier}), **value}
        elif earlier and self.option in ("missing", "ignore", "keep", "text", "skip"):
            value = [*(earlier if isinstance(earlier, list | tuple) else [earlier]), *value]
        return {**options, self.option: value}


class AmbiguousInputError(InputError):
    """Input that can be read in several ways. Repeat the call with one of the `answers`."""

    def __init__(self, question: str, answers: Sequence[Answer]) -> None:
        super().__init__(question, answers)  # so that it can be pickled
        self.question = question
        self.answers = tuple(answers)

    @property
    def option(self) -> str:
        """Return the option of the first answer, which is the likeliest."""
        return self.answers[0].option

    def __str__(self) -> str:
        ways = (f"{answer.text}: {answer.option}={answer.value!r}." for answer in self.answers)
        return " ".join([self.question, *ways])


class ModelWarning(UserWarning):
    """A model was fitted, but should not be trusted."""


def quote(value: object) -> str:
    """Return a user's value as text for a message, cut short to keep that readable."""
    text = f'"{value}"' if isinstance(value, str) else str(value)
    text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:200])
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
