"""The answers of a survey: their order, and those that are no answer."""

import re
from collections.abc import Sequence

from labeltrace.base.numbers import read_number
from labeltrace.data.formats.words import folded

_SCALES = [
    scale.split(", ")
    for scale in (
        "none, very low, low, medium, mid, moderate, high, very high",
        "none, absent, minimal, mild, moderate, severe, very severe",
        "never, almost never, rarely, seldom, occasionally, sometimes, often, frequently, usually, "
        "very often, almost always, always",
        "terrible, very poor, very bad, poor, bad, fair, ok, average, "
        "good, very good, great, excellent",
        "strongly disagree, disagree, somewhat disagree, slightly disagree, neutral, undecided, "
        "neither agree nor disagree, neither disagree nor agree, slightly agree, somewhat agree, "
        "agree, strongly agree",
        "extremely dissatisfied, very dissatisfied, dissatisfied, somewhat dissatisfied, neutral, "
        "neither satisfied nor dissatisfied, somewhat satisfied, satisfied, very satisfied, "
        "extremely satisfied",
        "extremely unlikely, very unlikely, unlikely, somewhat unlikely, neutral, "
        "neither likely nor unlikely, somewhat likely, likely, very likely, extremely likely",
        "not at all important, not important, slightly important, moderately important, "
        "important, very important, extremely important",
        "very difficult, difficult, neutral, easy, very easy",
        "not at all, slightly, a little, somewhat, moderately, quite a bit, very, extremely",
        "no, maybe, partly, partially, yes",
    )
]
_NO_ANSWER = re.compile(
    r"(i )?(don'?t|do not) know.*|(i )?prefer not to (say|answer)|(i'?d )?rather not say|dk"
    r"|not sure|unsure|no (opinion|answer|response)|not applicable|does(n'?t| not) apply|refused"
    r"|can('?t|not) (say|judge)|weiss nicht|keine angabe|no sabe|ns/nc|(je )?ne sais pas"
)
_NUMBERED = re.compile(
    r"[(\[]?(?P<before>[+-]?\d{1,2}) ?(?P<mark>[-–—=:.)(\]]?) ?(?P<text>[^\W\d].*)"
    r"|(?P<start>[^\W\d].*?) ?[(\[](?P<after>[+-]?\d{1,2})[)\]]"
)


def is_no_answer(word: str) -> bool:
    """Such as "Don't know", which has no place on a scale."""
    key = folded(word).replace("’", "'").rstrip(".")
    if numbered := _NUMBERED.fullmatch(key):
        key = (numbered["text"] or numbered["start"]).rstrip(")")
    return _NO_ANSWER.fullmatch(key) is not None


def is_numbered(word: str) -> bool:
    """As "1 - Never" and "Never (1)" are, and "12 kg" is not."""
    found = _NUMBERED.fullmatch(word[:200])
    return bool(found and (found["mark"] or found["after"]))


def number_on_scale(word: str) -> float | None:
    found = _NUMBERED.fullmatch(word[:200])
    number = read_number(word)
    return int(found["before"] or found["after"]) if found and number is None else number


def common_scale(words: Sequence[str]) -> list[str] | None:
    """A well-known scale that has all these words, folded and lowest first."""
    keys = set(map(folded, words))
    return next((scale for scale in _SCALES if keys <= set(scale)), None)


def known_order(words: Sequence[str]) -> list[str] | None:
    """Lowest first, where the words' numbers or a well-known scale say so."""
    if scale := common_scale(words):
        return sorted(words, key=lambda word: scale.index(folded(word)))
    numbers = {word: number for word in words if (number := number_on_scale(word)) is not None}
    if len(numbers) < len(words):
        return None
    ordered = sorted(words, key=numbers.__getitem__)
    # "2 days" and "1 week" have numbers too.
    counts_up = len(words) > 3 and [numbers[word] for word in ordered] == [
        *range(1, len(words) + 1)
    ]
    are_marked = all(is_numbered(word) or read_number(word) is not None for word in words)
    return ordered if are_marked or counts_up else None
