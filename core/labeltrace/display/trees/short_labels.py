"""The labels' names for narrow columns."""

import re
from collections import Counter
from string import digits

_ALWAYS_SHOWN = 6
"""The letters that are left of a name in the narrowest column."""
_BEFORE_A_WORD = re.compile(r"[\s_./:-]+(?=[^\s_./:-])")


def short_labels(labels: tuple[str, ...]) -> tuple[str, ...]:
    """Return names that differ in their first letters, so that a column may cut them off.

    >>> short_labels(("Class1", "Class2", "Class3"))
    ('Class1', '2', '3')
    >>> short_labels(("Unhappy with price", "Unhappy with staff", "microbiology", "microbiome"))
    ('…price', '…staff', '3. microbiology', '4. microbiome')
    """
    stem = labels[0].rstrip(digits)
    if all(label.startswith(stem) and label.removeprefix(stem).isdecimal() for label in labels):
        return (labels[0], *(label.removeprefix(stem) for label in labels[1:]))
    uses = Counter(start for label in labels for start in _starts(label))
    names = []
    for label in labels:
        shared = [start for start in _starts(label) if uses[start] > 1]
        names.append("…" + label.removeprefix(shared[-1]) if shared else label)
    alike = Counter(name[:_ALWAYS_SHOWN] for name in names)
    # One name that starts with a number could look like another after numbering.
    numbers_all = max(alike.values()) > 1 and any(name[0].isdecimal() for name in names)
    return tuple(
        f"{number}. {name}" if numbers_all or alike[name[:_ALWAYS_SHOWN]] > 1 else name
        for number, name in enumerate(names, start=1)
    )


def _starts(label: str) -> list[str]:
    """Return the name's first word, its first two and so on, where that is worth leaving out."""
    ends = (gap.end() for gap in _BEFORE_A_WORD.finditer(label))
    return [label[:end] for end in ends if end >= _ALWAYS_SHOWN]
