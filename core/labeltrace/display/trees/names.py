"""What nodes, edges and answers are called, in a tree of labels or of words."""

import re
import unicodedata
from collections.abc import Callable
from urllib.parse import quote

from labeltrace.base.phrases import clipped, labels_on
from labeltrace.chains.searching.events import NodeRecord
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Prefix, Token, spell
from labeltrace.chains.trees.sequence_tree import SequenceTree
from labeltrace.chains.trees.tree import Tree

_MOST_SPELLED_LABELS = 4
_LONGEST_TOKEN, _LONGEST_PHRASE = 18, 36
_VISIBLE = str.maketrans({"\n": "↵", "\t": "⇥"})
_SPECIAL_TOKEN = re.compile(r"<.*>|\[.*\]")
_BYTES = re.compile(r"(\\x[0-9a-f]{2})+")
END, _EMPTY = "⟨end⟩", "(empty)"


class LabelNames:
    """Calls a node by what it means, as in “beach, not sunset”."""

    def __init__(self, labels: tuple[str, ...]) -> None:
        self.labels = labels

    def code(self, prefix: Prefix) -> str:
        """Return the text by which a page or a file identifies the node."""
        return spell(prefix)

    def listed(self, prefix: Prefix) -> str:
        """Return the node as a table lists it."""
        return spell(prefix) or "root"

    def edge(self, token: Token) -> str:
        return "yes" if token else "no"

    def decision(self, depth: int, token: Token) -> str:
        return f"{self.labels[depth - 1]} = {self.edge(token)}"

    def node(self, prefix: Prefix) -> str:
        """Return a name that tells the node from all others."""
        return f"“{self.phrase(prefix)}”" if prefix else "the root"

    def phrase(self, prefix: Prefix) -> str:
        """Return the node's decisions. Of many, only the yeses and the last are named."""
        is_short = len(prefix) <= _MOST_SPELLED_LABELS
        named = [
            label if value else f"not {label}"
            for depth, (label, value) in enumerate(zip(self.labels, prefix, strict=False), start=1)
            if value or is_short or depth == len(prefix)
        ]
        if len(named) > _MOST_SPELLED_LABELS:
            named = ["…", *named[1 - _MOST_SPELLED_LABELS :]]
        return ", ".join(map(_isolated, named))

    def answer(self, prefix: Prefix) -> str:
        return labels_on(prefix, self.labels)

    def quoted_answer(self, prefix: Prefix) -> str:
        answer = self.answer(prefix)
        return "no words at all" if answer == _EMPTY else f"“{answer}”"

    def in_step(self, node: NodeRecord, trace: Trace) -> str:
        """Return a short name for a node that the picture points out."""
        if node.depth <= _MOST_SPELLED_LABELS:
            name = self.node(trace.prefix(node))
            if len(name) <= _LONGEST_PHRASE or node.depth <= 1:
                return name
        return f"“…, {self.decision(node.depth, node.value)}”"


class CodeNames(LabelNames):
    """Calls a node by the digits that a student types for it."""

    def node(self, prefix: Prefix) -> str:
        return f"node {spell(prefix)}" if prefix else "the root"


class WordNames(LabelNames):
    def __init__(
        self,
        labels: tuple[str, ...],
        token_text: Callable[[Token], str],
        is_end: Callable[[Token], bool],
        separator: str,
    ) -> None:
        super().__init__(labels)
        self._token_text, self._is_end, self._separator = token_text, is_end, separator

    def code(self, prefix: Prefix) -> str:
        return "/".join(quote(str(token), safe="") for token in prefix)

    def listed(self, prefix: Prefix) -> str:
        return self._phrase(prefix) if prefix else "root"

    def edge(self, token: Token) -> str:
        """Return the token with its spaces and line ends made visible."""
        text = self._text(token)
        return _isolated(clipped(visible(text).replace(" ", "␣"), _LONGEST_TOKEN)) or "∅"

    def decision(self, depth: int, token: Token) -> str:
        return f"“{self.phrase((token,))}”"

    def phrase(self, prefix: Prefix) -> str:
        text = self._phrase(prefix)
        return _isolated(text if len(text) <= _LONGEST_PHRASE else f"…{text[-_LONGEST_PHRASE:]}")

    def answer(self, prefix: Prefix) -> str:
        words = tuple(token for token in prefix if not self._is_end(token))
        return _isolated(self._phrase(words)) if words else _EMPTY

    def in_step(self, node: NodeRecord, trace: Trace) -> str:
        if not node.n_unmet:
            return self.node(trace.prefix(node))
        parent = trace.prefix(node)[:-1]
        return f"the best of {node.n_unmet:,} more" + (
            f" after {self.node(parent)}" if parent else ""
        )

    def _text(self, token: Token) -> str:
        text = self._token_text(token)
        return END if self._is_end(token) and _SPECIAL_TOKEN.fullmatch(text) else text

    def _phrase(self, prefix: Prefix) -> str:
        joined = self._separator.join(map(self._text, prefix))
        text = visible(_BYTES.sub(_decoded, joined))
        return text.strip(" ") or text.replace(" ", "␣") or "∅"


def names_of(source: Tree | Trace) -> LabelNames:
    if isinstance(source, SequenceTree):
        return WordNames(source.labels, source.token_text, source.is_end, source.separator)
    if isinstance(source, Trace) and (wording := source.wording):
        texts, ends = source.token_texts, wording.end_tokens
        return WordNames(source.labels, texts.__getitem__, ends.__contains__, wording.separator)
    return LabelNames(source.labels)


def visible(text: str) -> str:
    """Return the text with a sign for each line end, tab and other character that shows nothing."""
    signed = text.translate(_VISIBLE)
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in signed)


def _decoded(found: re.Match[str]) -> str:
    """Return the character that several tokens spell byte by byte, once it is whole."""
    return bytes.fromhex(found[0].replace("\\x", "")).decode(errors="backslashreplace")


def _isolated(text: str) -> str:
    """Return right-to-left text in Unicode's isolates, or it would move its neighbours."""
    is_reversed = any(unicodedata.bidirectional(char) in ("R", "AL") for char in text)
    return f"\u2068{text}\u2069" if is_reversed else text


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]
