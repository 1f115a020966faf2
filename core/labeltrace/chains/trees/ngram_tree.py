"""A language model that counts which word follows which in a text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.sequence_tree import SequenceTree

_START, _END = "<start>", "<end>"
_SENTENCE_END = re.compile(r"[.!?]+(?!\w)|[\u3002\uff01\uff1f]|\n\s*\n")
_PUNCTUATION = "\"'`“”‘’«»„()[]{}<>,;:…*_-–—¿¡"


class NgramTree(SequenceTree):
    """Each word's probability is its share of what followed the last `context` words. Where
    the text never has those in a row, fewer are used. Capitals and commas are ignored."""

    can_look_ahead = False

    def __init__(self, text: str, context: int, prompt: str, max_length: int) -> None:
        self._context = context
        self._counts: defaultdict[Prefix, Counter[str]] = defaultdict(Counter)
        for sentence in filter(None, map(_words, _SENTENCE_END.split(text))):
            words = [_START, *sentence, _END]
            for at in range(1, len(words)):
                for before in self._endings(tuple(words[max(at - context, 0) : at])):
                    self._counts[before][words[at]] += 1
        if not self._counts:
            raise InputError("The text has no words. Paste a few sentences.")
        self._opening = (_START, *_words(_SENTENCE_END.split(prompt)[-1]))
        if self._opening[-1:] not in self._counts:
            raise InputError(f"The text never has {quote(self._opening[-1])}, so nothing follows.")
        super().__init__(self._shares, max_length, _END, prompt=prompt)

    def _shares(self, prefix: Prefix) -> dict[str, float]:
        endings = self._endings((*self._opening, *prefix))
        counts = next(self._counts[before] for before in endings if before in self._counts)
        total = counts.total()
        return {word: count / total for word, count in counts.items()}

    def _endings(self, words: Prefix) -> Iterator[Prefix]:
        """Yield the last `context` words, then fewer and fewer of them."""
        return (words[-count:] for count in range(min(self._context, len(words)), 0, -1))


def _words(sentence: str) -> list[str]:
    return [word for each in sentence.lower().split() if (word := each.strip(_PUNCTUATION))]
