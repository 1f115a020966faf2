"""The language models that a scenario may name, and their trees.

A scenario comes from anyone. So its name is only looked up among those on offer, and is never
taken for a folder or a download.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.language import loaded_models
from labeltrace.chains.language.language_model import DEFAULT_MODEL
from labeltrace.chains.language.model_files import has_extra
from labeltrace.chains.trees.distribution import Distribution
from labeltrace.chains.trees.node import Prefix, Token
from labeltrace.chains.trees.sequence_tree import SequenceTree

MAX_SECONDS = 10
"""For one search."""


class Offer(NamedTuple):
    location: str
    """A name on the hub, or a folder."""
    title: str
    megabytes: int = 0
    """0 for a model that the app does not download."""
    prompt: str = "Once upon a"
    max_length: int = 3


_USUAL = (
    Offer(DEFAULT_MODEL, "SmolLM2", 272, "I went to the"),
    Offer("distilbert/distilgpt2", "DistilGPT2", 356, "I went to the"),
    Offer("google/flan-t5-small", "FLAN-T5 small", 311, "Translate to German: Good morning.", 6),
)


@dataclass
class Setup:
    """What a server sets in each of its workers."""

    chosen: str = ""
    """The location of a model, from whoever started the server."""
    offers_usual: bool = True
    call: Callable[..., Any] = lambda function, *arguments: function(*arguments)
    """Runs a function of `loaded_models` in the process that holds the models."""


setup = Setup()


def offers(*, chosen_only: bool = False) -> dict[str, Offer]:
    """Return the models on offer by name, the chosen one first. A folder's name hides its path."""
    usual = {offer.location: offer for offer in _USUAL}
    found = {}
    if chosen := setup.chosen:
        path = Path(chosen)
        name = path.name if path.is_absolute() else chosen
        found[name] = usual.get(chosen, Offer(chosen, path.name))
    if setup.offers_usual and not chosen_only:
        found |= usual
    return found if found and has_extra() else {}


def offer_of(name: str) -> Offer:
    if offer := offers().get(name):
        return offer
    if not has_extra():
        raise InputError(
            "This tree needs a language model, which runs only in the app, after "
            'pip install ".[models]".'
        )
    raise InputError(
        f"The model {quote(name)} is not on offer here. Whoever starts the app can choose it, "
        "with --model."
    )


def status_of(name: str) -> loaded_models.Status:
    """Return how far the model is from being ready. One that is on this computer starts to load."""
    status: loaded_models.Status = setup.call(loaded_models.status, offer_of(name).location)
    return status


def prepare(name: str) -> None:
    """Start to download a model, or to load it again. Only a user's click may lead here."""
    offer = offer_of(name)
    setup.call(loaded_models.prepare, offer.location, bool(offer.megabytes))


class OfferedTree(SequenceTree):
    """The tree of a model on offer, which may run in another process."""

    can_look_ahead = False
    max_seconds = MAX_SECONDS

    def __init__(self, name: str, prompt: str, max_length: int) -> None:
        self.end, self.prompt, self.separator = None, prompt, ""
        self._start(max_length)
        self._key = offer_of(name).location, prompt, max_length
        self._texts: dict[Token, str] = {}
        self._end_tokens = setup.call(loaded_models.end_tokens, *self._key)

    def token_text(self, token: Token) -> str:
        if token not in self._texts:
            self._texts[token] = self._call_tree("token_text", token)
        return self._texts[token]

    def text(self, prefix: Sequence[Token]) -> str:
        return str(self._call_tree("text", prefix))

    def is_end(self, token: Token) -> bool:
        return token in self._end_tokens

    def _ask(self, prefixes: Sequence[Prefix]) -> list[Distribution]:
        return list(self._call_tree("_ask", prefixes))

    def _call_tree(self, method: str, argument: object) -> Any:
        return setup.call(loaded_models.call_tree, *self._key, method, argument)
