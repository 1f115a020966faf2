"""Runs a transformers model on many prefixes at once, and reuses their keys and values."""

import inspect
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoModelForSeq2SeqLM,
    DynamicCache,
    EncoderDecoderCache,
)
from transformers.cache_utils import DynamicLayer, DynamicSlidingWindowLayer
from transformers.modeling_outputs import BaseModelOutput
from transformers.utils import logging

from labeltrace.base.errors import InputError
from labeltrace.chains.trees.node import Prefix

_MOST_KEPT_BYTES = 128_000_000
"""For each prompt, the keys and values of the most recent tokens are kept up to this size."""
_MOST_BATCH_BYTES = 128_000_000


class Network:
    """A causal or an encoder-decoder model, in single precision on the processor."""

    def __init__(self, folder: Path) -> None:
        config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
        # A model's settings can name a pickle as its weights, or code on the hub as its attention.
        config.transformers_weights = config._attn_implementation = None
        self.has_encoder: bool = config.is_encoder_decoder
        self.model = _load(folder, config)
        self.context: int | None = getattr(
            config.get_text_config(), "max_position_embeddings", None
        )
        settings = self.model.generation_config
        self.start_token: int | None = settings.bos_token_id
        if self.has_encoder and settings.decoder_start_token_id is not None:
            self.start_token = settings.decoder_start_token_id
        self.end_tokens = _tokens(settings.eos_token_id)
        self.forced_first = _tokens(settings.forced_bos_token_id)
        self.forced_last = _tokens(settings.forced_eos_token_id)
        # A recurrent layer, as in Mamba, has a state that cannot be cut into tokens.
        layers = {type(layer) for layer in DynamicCache(config=config).layers}
        takes = inspect.signature(self.model.forward).parameters
        is_attention = layers <= {DynamicLayer, DynamicSlidingWindowLayer}
        self.reuses_keys = is_attention and "cache" in takes
        self.options = {"logits_to_keep": 1} if "logits_to_keep" in takes else {}
        if not self.has_encoder and self._sees_later_tokens():
            raise InputError("its tokens see those after them, so it does not write left to right")

    def _sees_later_tokens(self) -> bool:
        with torch.inference_mode():
            first, second = self.model(torch.tensor([[5, 6], [5, 7]]), use_cache=False).logits[:, 0]
        return not torch.allclose(first, second, atol=1e-3)


class PromptedNetwork:
    """A network that has been given a prompt.

    Each token's keys and values, of all layers, are one vector. Prefixes share the vectors of
    their common start, so memory grows with the nodes of the tree and not with their depth.
    """

    def __init__(self, network: Network, prompt: list[int]) -> None:
        self._network, self._prompt = network, prompt
        self._start = [network.start_token] if network.has_encoder else prompt
        self._encoded: Any = None
        self._cross: list[Any] = []
        """Each layer's keys and values of the encoder's output."""
        self._start_vectors: Any = None
        self._vectors: OrderedDict[Prefix, Any] = OrderedDict()
        self._shapes: list[tuple[int, int]] = []
        """The heads and their size, for each part of a vector."""

    def log_edges(self, prefixes: Sequence[Prefix]) -> list[NDArray[np.float64]]:
        """Return the log probability of every token after each prefix."""
        found = {}
        with torch.inference_mode():
            for batch in self._batches(prefixes):
                for prefix, logits in zip(batch, self._logits(batch), strict=True):
                    found[prefix] = logits.double().log_softmax(-1).numpy()
        if any(np.isnan(row[0]) for row in found.values()):  # one NaN spreads to the whole row
            raise InputError("The model gave NaN for a probability. Its weights may be damaged.")
        return [found[prefix] for prefix in prefixes]

    def _batches(self, prefixes: Sequence[Prefix]) -> Iterator[list[Prefix]]:
        """Yield prefixes of one length, as many at once as fit in memory."""
        for length, group in groupby(sorted(prefixes, key=len), len):
            waiting = list(group)
            while waiting:
                count = self._batch_size(length)
                yield waiting[:count]
                del waiting[:count]

    def _batch_size(self, length: int) -> int:
        if self._start_vectors is None:
            return 1
        each = self._start_vectors[0].nbytes * (len(self._prompt) + length)
        return int(max(1, _MOST_BATCH_BYTES // each))

    def _logits(self, batch: list[Prefix]) -> Any:
        if not self._network.reuses_keys:
            return self._forward([[*self._start, *prefix] for prefix in batch], None)
        if self._start_vectors is None or not batch[0]:
            known, cache = 0, DynamicCache()
            tokens = [[*self._start, *prefix] for prefix in batch]
        else:
            known = min(map(self._n_known, batch))
            cache = self._cache_of([prefix[:known] for prefix in batch])
            tokens = [list(prefix[known:]) for prefix in batch]
        logits = self._forward(tokens, cache)
        self._keep(batch, known, cache)
        return logits

    def _forward(self, tokens: list[list[Any]], cache: Any) -> Any:
        model, ids = self._network.model, torch.tensor(tokens)
        inputs = {"use_cache": cache is not None, **self._network.options}
        if not self._network.has_encoder:
            past = {} if cache is None else {"cache": cache}
            return model(input_ids=ids, **past, **inputs).logits[:, -1]
        if self._encoded is None:
            self._encoded = model.get_encoder()(input_ids=torch.tensor([self._prompt]))[0]
        cross = DynamicCache(
            [[part.expand(len(ids), -1, -1, -1) for part in layer] for layer in self._cross]
        )
        output = model(
            encoder_outputs=BaseModelOutput(self._encoded.expand(len(ids), -1, -1)),
            decoder_input_ids=ids,
            cache=None if cache is None else EncoderDecoderCache(cache, cross),
            **inputs,
        )
        self._cross = self._cross or [(each.keys[:1], each.values[:1]) for each in cross.layers]
        return output.logits[:, -1]

    def _n_known(self, prefix: Prefix) -> int:
        """Return how many of the first tokens have a vector. The last must be run in any case."""
        count = 0
        while count < len(prefix) - 1 and prefix[: count + 1] in self._vectors:
            count += 1
        return count

    def _cache_of(self, prefixes: list[Prefix]) -> Any:
        """Return transformers' cache for the prompt followed by each of these prefixes."""
        rows = []
        for prefix in prefixes:
            path = [prefix[: at + 1] for at in range(len(prefix))]
            for step in reversed(path):  # so that a token is dropped before those that it follows
                self._vectors.move_to_end(step)
            rows += [self._start_vectors, *(self._vectors[step] for step in path)]
        vectors = torch.cat(rows).unflatten(0, (len(prefixes), -1))
        flat = vectors.split([heads * size for heads, size in self._shapes], dim=-1)
        parts = [
            part.unflatten(-1, shape).transpose(1, 2)
            for part, shape in zip(flat, self._shapes, strict=True)
        ]
        return DynamicCache(zip(parts[::2], parts[1::2], strict=True))

    def _keep(self, batch: list[Prefix], known: int, cache: Any) -> None:
        """Keep the vectors of the tokens that were just run."""
        parts = [part for layer in cache.layers for part in (layer.keys, layer.values)]

        def vectors_of(tokens: slice) -> Any:
            return torch.cat([part[:, :, tokens].transpose(1, 2).flatten(2) for part in parts], -1)

        if self._start_vectors is None:
            self._shapes = [(part.shape[1], part.shape[3]) for part in parts]
            self._start_vectors = vectors_of(slice(len(self._start)))[0]
        for prefix, row in zip(
            batch, vectors_of(slice(len(self._start) + known, None)), strict=True
        ):
            for length, vector in enumerate(row, known + 1):
                self._vectors[prefix[:length]] = vector[None].clone()  # a view keeps its batch
        while len(self._vectors) * self._start_vectors[0].nbytes > _MOST_KEPT_BYTES:
            self._vectors.popitem(last=False)


def _load(folder: Path, config: Any) -> Any:
    """Load the weights quietly: the one warning that matters becomes an error here."""
    loader = AutoModelForSeq2SeqLM if config.is_encoder_decoder else AutoModelForCausalLM
    had_bars, verbosity = logging.is_progress_bar_enabled(), logging.get_verbosity()
    logging.disable_progress_bar()
    logging.set_verbosity_error()
    try:
        model, report = loader.from_pretrained(
            folder,
            config=config,
            dtype=torch.float32,  # half precision makes many tokens tie
            trust_remote_code=False,
            use_safetensors=True,
            output_loading_info=True,
        )
    finally:
        logging.set_verbosity(verbosity)
        if had_bars:
            logging.enable_progress_bar()
    if report["missing_keys"]:  # transformers has filled them with random numbers
        raise InputError(f"its weights lack {min(report['missing_keys'])}")
    return model


def _tokens(setting: int | list[int] | None) -> list[int]:
    return [setting] if isinstance(setting, int) else list(setting or ())
