"""A language model from transformers, and the tree of what it can write after a prompt."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from labeltrace.base.caching import LruCache
from labeltrace.base.errors import InputError, quote
from labeltrace.chains.language.model_files import ModelName, check_extra, model_folder
from labeltrace.chains.trees.distribution import Distribution
from labeltrace.chains.trees.edge_cache import EdgeCache
from labeltrace.chains.trees.node import Prefix, Token
from labeltrace.chains.trees.sequence_tree import SequenceTree

if TYPE_CHECKING:
    from labeltrace.chains.language.network import Network

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M"
_MOST_KEPT_PROMPTS = 4
_MOST_CHARACTERS = 1_000_000


class LanguageModel:
    """A causal or encoder-decoder model from transformers. It needs the extra `models`.

    Parameters
    ----------
    name : str or path
        A name on the Hugging Face hub, or a folder. A model that is not on this computer is
        downloaded, once. Only safetensors weights are read, and no code of the model's is run.

    Examples
    --------
    ::

        tree = LanguageModel("distilbert/distilgpt2").tree("I went to the", max_length=3)
        search(tree, "exact").text  # " grocery store and"
    """

    def __init__(self, name: ModelName = DEFAULT_MODEL) -> None:
        check_extra()
        folder = model_folder(name)
        # These import PyTorch, which takes seconds.
        from labeltrace.chains.language.network import Network
        from labeltrace.chains.language.vocabulary import Vocabulary

        self.name = str(name)
        try:
            self._network, self._vocabulary = Network(folder), Vocabulary(folder)
        except Exception as error:  # transformers and its parsers raise many kinds
            cause = str(error).strip().partition("\n")[0]
            if "trust_remote_code" in str(error):
                cause = "it needs code of its own, which labeltrace never runs"
            raise InputError(f"Cannot load {name} as a language model: {cause}") from error
        self._caches: LruCache[EdgeCache] = LruCache(_MOST_KEPT_PROMPTS)

    def __repr__(self) -> str:
        return f"LanguageModel({self.name!r})"

    def tree(self, prompt: str, max_length: int, *, chat: bool = False) -> SequenceTree:
        """Return the tree of what the model can write. Trees of one prompt share model calls.

        Parameters
        ----------
        prompt : str
            The text that a causal model continues, or that an encoder-decoder model reads.
        max_length : int
            The most tokens to write, not counting the prompt: transformers' `max_new_tokens`.
        chat : bool
            Whether to send the prompt as a user's message, in the model's chat template.
        """
        return _LanguageTree(self, prompt, max_length, chat)

    def _encode(self, prompt: str, max_length: int, chat: bool) -> list[int]:
        """Return the prompt's tokens, if they leave the model room to write."""
        if not isinstance(prompt, str):
            raise InputError(f"The prompt must be text, not {quote(prompt)}.")
        if len(prompt) > _MOST_CHARACTERS:
            raise InputError(f"The prompt is longer than {_MOST_CHARACTERS:,} characters.")
        if any("\ud800" <= letter <= "\udfff" for letter in prompt):
            raise InputError("The prompt holds half of a character, as in \\ud83d.")
        network, tokens = self._network, self._vocabulary.encode(prompt, chat=chat)
        if not tokens:
            if network.has_encoder or network.start_token is None:
                raise InputError(f"{self.name} cannot start from nothing. Give it a prompt.")
            tokens = [network.start_token]
        context = network.context or self._vocabulary.longest_input
        if len(tokens) > context:
            raise InputError(
                f"The prompt has {len(tokens):,} tokens, and {self.name} reads at most {context:,}."
            )
        room = context if network.has_encoder else context - len(tokens) + 1
        if max_length > room:
            raise InputError(
                f"{self.name} reads at most {context:,} tokens, so after this prompt max_length "
                f"can be at most {room:,}."
            )
        return tokens

    def _cache_for(self, tokens: list[int]) -> EdgeCache:
        cache = self._caches.find(tuple(tokens)) or _new_cache(self._network, tokens)
        self._caches.put(tuple(tokens), cache, weight=1)
        return cache


class _LanguageTree(SequenceTree):
    can_look_ahead = False
    max_seconds = 60.0

    def __init__(self, model: LanguageModel, prompt: str, max_length: int, chat: bool) -> None:
        self.end, self.prompt, self.separator = None, prompt, ""
        self._network, self._vocabulary = model._network, model._vocabulary
        self._start(max_length)
        tokens = model._encode(prompt, max_length, chat)
        self._continues_prompt = bool(prompt) and not chat and not self._network.has_encoder
        # As in `generate`, a token can be forced only at the very start of the output.
        is_at_start = self._network.has_encoder or len(tokens) == 1
        self._forced = {0: self._network.forced_first if is_at_start else []}
        if self._network.forced_last:
            self._forced[max_length - 1] = self._network.forced_last
        self._shared = model._cache_for(tokens)
        if not any(self._forced.values()):
            self._cache = self._shared

    def token_text(self, token: Token) -> str:
        return self._vocabulary.token_text(token)

    def text(self, prefix: Sequence[Token]) -> str:
        written = prefix[1:] if self._forced[0] else prefix
        tokens = [token for token in written if not self.is_end(token)]
        if self._continues_prompt:
            return self._vocabulary.continuation(tokens)
        return self._vocabulary.text(tokens)

    def is_end(self, token: Token) -> bool:
        return token in self._network.end_tokens

    def _ask(self, prefixes: Sequence[Prefix]) -> list[Distribution]:
        self._shared.prefetch([prefix for prefix in prefixes if not self._forced.get(len(prefix))])
        return [self._children_of(prefix) for prefix in prefixes]

    def _children_of(self, prefix: Prefix) -> Distribution:
        if forced := self._forced.get(len(prefix)):
            return Distribution(forced, np.full(len(forced), math.log(1 / len(forced))))
        return self._shared.distribution(prefix)

    def _stops_at(self, prefix: Prefix) -> bool:
        return self.is_end(prefix[-1])


def _new_cache(network: Network, prompt: list[int]) -> EdgeCache:
    from labeltrace.chains.language.network import PromptedNetwork

    prompted = PromptedNetwork(network, prompt)

    def ask(prefixes: Sequence[Prefix]) -> list[Distribution]:
        return [Distribution(range(len(row)), row) for row in prompted.log_edges(prefixes)]

    return EdgeCache(ask)
