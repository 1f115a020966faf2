"""A tree of words within a scenario: where it comes from, and how its edges are reshaped."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from labeltrace.base.errors import InputError
from labeltrace.chains.trees.ngram_tree import NgramTree
from labeltrace.chains.trees.outline import read_outline
from labeltrace.chains.trees.sequence_tree import SequenceTree
from labeltrace.scenarios.fields import Record, Title
from labeltrace.scenarios.language_models import OfferedTree
from labeltrace.scenarios.recorded_words import recording

LONGEST_OUTLINE, LONGEST_CORPUS = 8_000, 50_000
MAX_CONTEXT, MAX_WORDS = 3, 12
SHAPE_FIELDS = frozenset({"temperature", "top_k", "top_p"})


class Words(Record):
    outline: Annotated[str, Field(max_length=LONGEST_OUTLINE)] | None = None
    """A typed tree."""
    recording: Title | None = None
    """The name of a tree that was recorded from a real model."""
    model: Annotated[Title, Field(min_length=1)] | None = None
    """The name of a language model, which is given `prompt` and `max_length`."""
    corpus: Annotated[str, Field(max_length=LONGEST_CORPUS)] | None = None
    """The text of an n-gram model, which the next three fields set up."""
    context: Annotated[int, Field(ge=1, le=MAX_CONTEXT)] = 1
    prompt: Title = ""
    max_length: Annotated[int, Field(ge=1, le=MAX_WORDS)] = 4
    temperature: Annotated[float, Field(ge=0.01, le=100)] = 1
    top_k: Annotated[int, Field(ge=1, le=10**6)] | None = None
    top_p: Annotated[float, Field(gt=0, le=1)] = 1

    @cached_property
    def tree(self) -> SequenceTree:
        top_k = self.top_k
        if self.recording and self.is_reshaped:  # it holds too few tokens to reshape them all
            top_k = top_k or recording(self.recording).full_top_k
        return self._unshaped().shaped(self.temperature, top_k, self.top_p)

    @property
    def is_reshaped(self) -> bool:
        return not SHAPE_FIELDS.isdisjoint(self.written())

    def _unshaped(self) -> SequenceTree:
        if self.outline is not None:
            return read_outline(self.outline).tree()
        if self.model:
            return OfferedTree(self.model, self.prompt, self.max_length)
        if self.corpus is not None:
            return NgramTree(self.corpus, self.context, self.prompt, self.max_length)
        return recording(self.recording or "").tree

    @model_validator(mode="after")
    def _check(self) -> Self:
        sources = (self.outline, self.recording, self.corpus, self.model)
        if sum(source is not None for source in sources) != 1:
            raise InputError('"words" has one of "outline", "recording", "corpus" and "model".')
        return self
