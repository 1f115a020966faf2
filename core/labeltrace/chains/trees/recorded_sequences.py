"""As much of a tree of tokens as was written down. It says so where a search needs more."""

from collections.abc import Collection, Mapping, Sequence

from labeltrace.chains.trees.distribution import Distribution
from labeltrace.chains.trees.node import Prefix, Token
from labeltrace.chains.trees.sequence_tree import SequenceTree


class RecordedSequences(SequenceTree):
    can_look_ahead = False

    def __init__(
        self,
        rows: Mapping[Prefix, Distribution],
        max_length: int,
        *,
        texts: Mapping[Token, str],
        end_tokens: Collection[Token],
        prompt: str,
        separator: str,
        other_leaves: Collection[Prefix] = (),
    ) -> None:
        self.end, self.prompt, self.separator = None, prompt, separator
        self.rows, self._texts = rows, texts
        self._end_tokens, self._other_leaves = end_tokens, other_leaves
        self._start(max_length)

    def token_text(self, token: Token) -> str:
        return self._texts[token]

    def is_end(self, token: Token) -> bool:
        return token in self._end_tokens

    def _ask(self, prefixes: Sequence[Prefix]) -> list[Distribution]:
        for prefix in prefixes:
            if prefix not in self.rows:
                raise self._not_recorded(prefix)
        return [self.rows[prefix] for prefix in prefixes]

    def _stops_at(self, prefix: Prefix) -> bool:
        return self.is_end(prefix[-1]) or prefix in self._other_leaves
