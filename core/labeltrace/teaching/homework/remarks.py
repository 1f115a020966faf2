"""Parts an answer from what students write around it: the question, a label, numbers of steps,
remarks. Whatever could change its meaning is left in, so that the answer is not understood, and
whatever is left out is a doubt unless it is known to be harmless."""

import re
from typing import NamedTuple

from labeltrace.base.errors import quote
from labeltrace.teaching.homework.question import Question

_FILLERS = (
    "the|my|it|its|is|are|was|we|i|in|of|to|order|nodes?|steps?|then|and|next|first|finally|"
    "explored?s?|visit(?:ed|s)?|takes?|widen(?:ed|s)?|optimal|intervals?|answer|search|tree|"
    "stops?|ends?|done|finished"
)
_METHODS = r"greedy|beam|width|epsilon|ε|astar|a\*|exact|uniform"
_METHOD_ASIDE = re.compile(rf"^\((?:{_METHODS})[^()\n]{{0,30}}\) ?:?")
_CHANGES_MEANING = re.compile(
    r"\b(?:or|actually|correction|instead|oops|ignore|meant?|swap\w*|reverse\w*|except|without|"
    r"cut|prun\w+|park\w*|skip\w*|discard\w*|reject\w*|refus\w+|continu\w+|attach\w+|photo\w*|"
    r"picture|image|page|file|same|etc)\b"
)
_DENIAL = re.compile(r"\b(?:not?|never)\b|n't")
_WORD = re.compile(r"[^\W\d_]+")
_COMMENT = re.compile(r"(?:(?<!\S)#(?!\d)|//).*")
_MARKUP = re.compile(r"^ ?```.*|^ ?(?:[-*•·>] )+|(?<!a)\*+|[$`✓✔]|(?<!\w)_+|_+(?!\w)", re.M)
_ARROW = re.compile(r"\\(?:to|rightarrow)\b|-{1,3}>|=>|⇒|⟶|➔")
_ANSWER_LABEL = re.compile(r"\b(?:answer|ans|solution) ?[:=]")
_LIST = re.compile(r"\d(?:[ ,;→\n]+\d|[ ,;→\n]*[a-z] ?\d|-\d| ?= ?[\d.])")
_STEP = re.compile(r"\b(?:step|level|depth|round|iteration) ?\d{1,2} ?[:.)](?!\d)")
_NUMBERINGS = (
    re.compile(r"^ ?\(?(\d{1,2})[.):](?!\d)", re.M),
    re.compile(r"(?<!\S)(?:\(?(\d{1,2})[.)](?!\d)|#(\d{1,2}):?)"),
)
_CHECK = re.compile(r"\W*(?:check|proof|verif\w+|because|since|reason\w*|explanation|working)\b")
_SCORE = re.compile(
    r"(?:^|[,;] ?| )(?:with (?:an )?)?(?:expected )?"
    r"(?:e\[f\]|f1?|score) ?(?:[=:≈]|of|is) ?[\d.,]+%?$"
)
_OUTCOME = re.compile(
    r"\W*(?:so|thus|hence|therefore|result|prediction|(?:final )?answer|best leaf)\b\D*\d+\W*"
    r"(?:\D*\d[.,]\d+\W*)?"
)
_NODE = re.compile(r"(?<![\d.])[01]+(?!\d|\.\d)")
_INLINE_OUTCOME = re.compile(
    r"(?<=[\d)])[ ,;.→]+(?:and )?(?:(?:so|thus|hence|therefore),? )?(?:the |my |its )?"
    r"(?:(?:final )?(?:answer|result|prediction|best leaf)(?: is| ?[:=])|it answers) ?([01]+)\.?$"
)
_BRACKETED_WORKING = re.compile(r"[(\[][^()\[\]]{0,80}(?:\d?\.\d|0,\d|%)[^()\[\]]{0,80}[)\]]")
_HEDGE = (
    r"(?:i(?: am|'m| was)? )?(?:not (?:quite |very )?sure|unsure)(?: (?:about|of) this(?: one)?)?|"
    r"i (?:think|guess|hope)|maybe|probably|checked"
)
_FAREWELL = re.compile(
    r"^(?:thank(?:s| you)|cheers|(?:kind |best )?regards|sent from)\b\D*\Z", re.M
)
_WORKING_WORDS = (
    r"so|thus|hence|therefore|final|result|prediction|best|leaf|check|gain|mass|expected|score|"
    r"prob\w*|[efgp]"
)
_HARMLESS = re.compile(
    rf"(?:\b(?:{_HEDGE}|{_FILLERS}|{_METHODS}|{_WORKING_WORDS})(?!\w)|"
    r"(?:\b[01]{3,} ?= ?)?\d*[.,]\d+|\d+ ?%|[\s.,;:!?=≈+*×·/#()\[\]'’→–—-])*+"
)
"""Words and working that say nothing about which entries count."""


class Bare(NamedTuple):
    text: str
    doubt: str = ""
    """About something left out that might have been part of the answer."""


def bare_answer(written: str, question: Question) -> Bare:
    """In lower case. Its text is empty if the student wrote only words."""
    vocabulary = _Vocabulary(question)
    text = "\n".join(" ".join(line.split()) for line in written.casefold().splitlines())
    left_out, unsure = _COMMENT.findall(text), []
    text = _ARROW.sub(" → ", _MARKUP.sub("", _COMMENT.sub("", text)))
    text = _without_question(text, question).strip()
    text = _STEP.sub(" ", _METHOD_ASIDE.sub("", text))
    label, text = _split_label(text, vocabulary)
    lines = [line.strip() for line in _without_numbering(text.strip()).splitlines()]
    lines = list(filter(None, lines))
    kept = [at for at, line in enumerate(lines) if not vocabulary.is_remark(line)]
    if kept and kept[-1] - kept[0] >= len(kept):
        unsure.append("a remark between its lines")
    remarks = "\n".join(line for at, line in enumerate(lines) if at not in kept)
    text, afterwords = _split_afterwords([lines[at] for at in kept])
    opening, text, ending = _split_ends(_SCORE.sub("", text), vocabulary)
    left_out += [_FAREWELL.sub("", remarks), opening, ending, *afterwords]
    left_out += _BRACKETED_WORKING.findall(text)
    if aside := next((each for each in left_out if not _HARMLESS.fullmatch(each)), ""):
        return Bare(text, f"It is not clear whether {quote(aside)} changes the answer.")
    if not re.search(_METHODS, label) and re.search(r"\d", label):
        unsure.append(label)
    return Bare(text, "It is not clear which of the text is the answer." if unsure else "")


def holds_a_list(text: str) -> bool:
    return bool(_LIST.search(text.casefold()))


class _Vocabulary:
    def __init__(self, question: Question) -> None:
        self.words = {word for name in question.words for word in _WORD.findall(name.casefold())}

    def is_remark(self, text: str) -> bool:
        """Words without a digit. A label such as "A" is also a word of prose."""
        words = set(_WORD.findall(text))
        return (
            bool(words - self.words)
            and all(len(word) == 1 for word in words & self.words)
            and not re.search(r"\d", text)
            and not _CHANGES_MEANING.search(text)
        )


def _without_question(text: str, question: Question) -> str:
    asked = _MARKUP.sub("", question.text.casefold())
    copy = r"\s+".join(map(re.escape, asked.split()))
    # Sheets that were printed with 0.1.0 have the paper's name.
    text = re.sub(copy.replace(r"cut\-off\s+search", r"(?:cut-off\s+search|ε-a)"), "", text)
    before, *after = _ANSWER_LABEL.split(text, maxsplit=1)
    if not after:
        before, *after = text.split("?\n", maxsplit=1)
    is_question = len(re.findall(r"[^\W\d_]{2,}", before)) > 3 and not _LIST.search(before)
    return after[0] if after and is_question else text


def _split_label(text: str, vocabulary: _Vocabulary) -> tuple[str, str]:
    """As in "greedy: …" and "(beam 2): …"."""
    found = re.match(r"(\([^()\n]{1,60}\)|[^\W\d][^:\n]{0,120}(?::(?:[\d.]+|inf))?) ?:(?!\d)", text)
    words = _WORD.findall(found[1].replace("a*", "astar")) if found else []
    if not found or not words or words[-1] in vocabulary.words or "root" in words:
        return "", text
    is_label = not (_LIST.search(found[1]) or _CHANGES_MEANING.search(found[1]))
    return (found[1], text[found.end() :]) if is_label else ("", text)


def _without_numbering(text: str) -> str:
    for numbering in _NUMBERINGS:
        numbers = [int(found[found.lastindex or 0]) for found in numbering.finditer(text)]
        counts_up = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
        if counts_up and numbering.match(text):
            return numbering.sub(" ", text)
    return text


def _split_afterwords(lines: list[str]) -> tuple[str, list[str]]:
    """The answer, and the lines that follow it, less a score or a node that is only said again."""
    end = len(lines)
    while end > 1 and _is_afterword(lines[end - 1]):
        end -= 1
    text = "\n".join(lines[:end])
    found = _INLINE_OUTCOME.search(text)
    if found and found[1] in _NODE.findall(text[: found.start()]):
        text = text[: found.start()]
    listed = set(_NODE.findall(text))
    afterwords = [line for line in lines[end:] if not _SCORE.fullmatch(line)]
    return text, [
        _NODE.sub(lambda node: "" if node[0] in listed else node[0], line)
        if _OUTCOME.fullmatch(line)
        else line
        for line in afterwords
    ]


def _is_afterword(line: str) -> bool:
    is_known = _CHECK.match(line) or _OUTCOME.fullmatch(line) or _SCORE.fullmatch(line)
    return bool(is_known) and not _CHANGES_MEANING.search(line)


def _split_ends(text: str, vocabulary: _Vocabulary) -> tuple[str, str, str]:
    """The words before the answer, the answer, and the words after it."""
    names = [rf"\b{re.escape(word)}\b" for word in vocabulary.words]
    first = re.search("|".join([r"""[^\W\d]?\d|[(\[{"']|\.\d""", *names]), text)
    start = first.start() if first else 0
    if not vocabulary.is_remark(text[:start]) or _DENIAL.search(text[:start]):
        start = 0
    ends = [found.end() for found in re.finditer(r"""\d%?[)\]}"' ,]*""", text)]
    end = ends[-1] if ends and vocabulary.is_remark(text[ends[-1] :]) else len(text)
    return text[:start], text[start:end], text[end:]
