"""A language model that counts which word follows which in a text."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator

from labeltrace.base.errors import InputError, quote
from labeltrace.base.phrases import listing
from labeltrace.chains.trees.node import Prefix, Token
from labeltrace.chains.trees.sequence_tree import SequenceTree

_START, _END = "<start>", "<end>"
_FULL_STOP = re.compile(r"[.!?]+(?!\w)|[\u3002\uff01\uff1f\u0964\u0965\u061f\u06d4]")
"""Also of Chinese and Japanese, Indian scripts, and Arabic."""
_UNSPACED = re.compile(
    r"[\u3040-\u30ff\u3400-\u9fff]|[\u0e01-\u0e5b][\u0e31\u0e34-\u0e3a\u0e47-\u0e4e]*"
)
"""One character of Chinese, Japanese or Thai, which have no spaces between words."""


class NgramTree(SequenceTree):
    """Each word's probability is its share of what followed the last `context` words. Where
    the text never has those in a row, fewer are used. Capitals and commas are not counted."""

    can_look_ahead = False

    def __init__(self, text: str, context: int, prompt: str, max_length: int) -> None:
        self._context = context
        self._counts: defaultdict[Prefix, Counter[str]] = defaultdict(Counter)
        self._spellings: dict[str, str] = {}
        for sentence in _sentences(text):
            words = [_START, *map(str.lower, sentence), _END]
            self._spellings.setdefault(words[1], sentence[0])
            self._spellings.update(zip(words[2:], sentence[1:], strict=False))
            for at in range(1, len(words)):
                for before in self._endings(tuple(words[max(at - context, 0) : at])):
                    self._counts[before][words[at]] += 1
        if not self._counts:
            raise InputError("The text has no words. Paste a few sentences.")
        self._opening = (_START, *map(str.lower, _words(_FULL_STOP.split(prompt)[-1])))
        if self._opening[-1:] not in self._counts:
            usual = [
                quote(self.token_text(word)) for word, _ in self._counts[_START,].most_common(3)
            ]
            raise InputError(
                f"The text never has {quote(self._opening[-1])}, so nothing follows. "
                f"Its sentences start with {listing(usual)}."
            )
        super().__init__(self._shares, max_length, _END, prompt=prompt)

    def token_text(self, token: Token) -> str:
        """Return the word as the text last spells it within a sentence."""
        return self._spellings.get(token, str(token))

    def _shares(self, prefix: Prefix) -> dict[str, float]:
        endings = self._endings((*self._opening, *prefix))
        counts = next(self._counts[before] for before in endings if before in self._counts)
        total = counts.total()
        return {word: count / total for word, count in counts.items()}

    def _endings(self, words: Prefix) -> Iterator[Prefix]:
        """Yield the last `context` words, then fewer and fewer of them."""
        return (words[-count:] for count in range(min(self._context, len(words)), 0, -1))


def _sentences(text: str) -> list[list[str]]:
    """Return each sentence's words. With no full stop at all, as in a song, each line is one."""
    blocks = re.split(r"\n\s*\n", text) if _FULL_STOP.search(text) else text.splitlines()
    return [
        words for block in blocks for part in _FULL_STOP.split(block) if (words := _words(part))
    ]


def _words(sentence: str) -> list[str]:
    text = _UNSPACED.sub(r" \g<0> ", unicodedata.normalize("NFC", sentence).replace("’", "'"))
    punctuation = "".join(char for char in set(text) if unicodedata.category(char)[0] == "P")
    return [word for each in text.split() if (word := each.strip(punctuation + "<>`"))]
