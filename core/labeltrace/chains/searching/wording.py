"""What a trace of tokens needs to write them out without its tree."""

from dataclasses import dataclass

from labeltrace.chains.trees.node import Token


@dataclass(frozen=True)
class Wording:
    prompt: str
    separator: str
    end_tokens: frozenset[Token]
    answer: str
