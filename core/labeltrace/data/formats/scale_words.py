"""The answers of a survey: their order, and those that are no answer."""

import re
from collections.abc import Sequence

from labeltrace.base.numbers import read_number
from labeltrace.data.formats.words import GAPS, folded

_DEGREES = ("extremely ", "strongly ", "very ", "", "somewhat ", "slightly ")
_OPPOSITES = ("disagree agree", "dissatisfied satisfied", "unlikely likely", "difficult easy")
_TWO_SIDED = [
    [*(degree + low for degree in _DEGREES), "neutral", *(d + high for d in reversed(_DEGREES))]
    for low, high in map(str.split, _OPPOSITES)
]
# A star marks the steps of a scale's usual form.
_ONE_SIDED = (
    "none, *very low, *low, *medium, mid, moderate, *high, *very high",
    "*none, absent, minimal, *mild, *moderate, *severe, *very severe",
    "*never, almost never, *rarely, seldom, occasionally, *sometimes, *often, frequently, usually, "
    "very often, almost always, *always",
    "terrible, *very poor, very bad, *poor, bad, *fair, ok, average, *good, *very good, great, "
    "excellent",
    "*not at all important, not important, *slightly important, *moderately important, "
    "important, *very important, *extremely important",
    "*not at all, *slightly, a little, somewhat, *moderately, quite a bit, *very, *extremely",
    "no, maybe, partly, partially, yes",
)
_SCALES = [*(scale.replace("*", "").split(", ") for scale in _ONE_SIDED), *_TWO_SIDED]
_NO_ANSWER = re.compile(
    r"(i )?(don'?t|do not) know.*|(i )?prefer not to (say|answer)|(i'?d )?rather not say|dk"
    r"|not sure|unsure|no (opinion|answer|response)|not applicable|does(n'?t| not) apply|refused"
    r"|(can('?t|not)|unable to) \w+|weiss nicht|keine angabe|no sabe|ns/nc|(je )?ne sais pas"
)
_NUMBERED = re.compile(
    r"[(\[]?(?P<before>[+-]?\d{1,2}) ?(?P<mark>[-–—=:.)(\]]?) ?(?P<text>[^\W\d].*)"
    r"|(?P<start>[^\W\d].*?) ?[(\[](?P<after>[+-]?\d{1,2})[)\]]"
)


def is_no_answer(word: str) -> bool:
    """Return whether an answer has no place on a scale, as "Don't know" has none."""
    key = folded(word).replace("’", "'").rstrip(".")
    text = without_number(key)
    return bool(_NO_ANSWER.fullmatch(text)) or (text != key and text in GAPS | {"n.a", "k.a"})


def is_numbered(word: str) -> bool:
    """Return whether a word is like "1 - Never" or "Never (1)", and not like "12 kg"."""
    found = _NUMBERED.fullmatch(word[:200])
    return bool(found and (found["mark"] or found["after"]))


def number_on_scale(word: str) -> float | None:
    found = _NUMBERED.fullmatch(word[:200])
    number = read_number(word)
    return int(found["before"] or found["after"]) if found and number is None else number


def common_scale(words: Sequence[str]) -> list[str] | None:
    """Return a well-known scale that has all these words, in lower case and lowest first."""
    keys = set(map(_step, words))
    return next((scale for scale in _SCALES if keys <= set(scale)), None)


def known_order(words: Sequence[str]) -> list[str] | None:
    """Return the words lowest first, if their numbers or a well-known scale order them."""
    if scale := common_scale(words):
        return sorted(words, key=lambda word: scale.index(_step(word)))
    numbers = {word: number for word in words if (number := number_on_scale(word)) is not None}
    if len(numbers) < len(words):
        return None
    ordered = sorted(words, key=numbers.__getitem__)
    # "2 days" and "1 week" have numbers too.
    counts_up = len(words) > 3 and sorted(numbers.values()) == [*range(1, len(words) + 1)]
    are_marked = all(is_numbered(word) or read_number(word) is not None for word in words)
    return ordered if are_marked or counts_up else None


def with_opposites(order: list[str]) -> list[str]:
    """Return a two-sided scale with the grades added whose opposite somebody gave."""
    scale, words = common_scale(order), {_step(word): word for word in order}
    if scale not in _TWO_SIDED or scale is None or len(words) < 4:
        return order
    pairs = zip(scale, reversed(scale), strict=True)
    steps = [step for step, opposite in pairs if step in words or opposite in words]
    if len(steps) > len(words) + 1:  # the two sides are worded differently
        return order
    return [words.get(step, step if order[0].islower() else step.capitalize()) for step in steps]


def with_usual_step(order: list[str]) -> list[str]:
    """Return a one-sided scale in its usual form, if it lacks just one of the inner steps."""
    words = {_step(word): word for word in order}
    for steps in (re.findall(r"\*([^,]+)", scale) for scale in _ONE_SIDED):
        if len(words) == 4 and {*steps[:1], *steps[-1:]} < set(words) < set(steps):
            return [words.get(step, step.capitalize()) for step in steps]
    return order


def outsiders(words: Sequence[str]) -> list[str]:
    """Return the few words that do not belong to the well-known scale of all the others."""
    odd = min(([word for word in words if _step(word) not in scale] for scale in _SCALES), key=len)
    return odd if len(words) - len(odd) >= max(3, 2 * len(odd)) else []


def _step(word: str) -> str:
    """Return the word as the scales above spell it. A midpoint has many wordings."""
    key = folded(word).rstrip(".")
    return "neutral" if key.startswith(("neither", "undecided")) else key


def without_number(word: str) -> str:
    """Return "Never" for "1 - Never" or "Never (1)", and any other word as it is."""
    found = _NUMBERED.fullmatch(word[:200])
    return (found["text"] or found["start"]).rstrip(")") if found else word
