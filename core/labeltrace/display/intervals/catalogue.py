"""One record for each interval search: all that `display` needs to know of it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from labeltrace.base.phrases import counted
from labeltrace.display.intervals.interval_words import amount
from labeltrace.display.look import Look
from labeltrace.grades.searching.methods import coverage_in
from labeltrace.grades.searching.trace import IntervalTrace

_IN_THE_PAPER = "its name in Lastra, Luaces and Bahamonde's paper on interval prediction."
_ND = "nd is nondeterministic: it may answer with several grades."


class Choice(NamedTuple):
    """The interval that a `Chosen` event gives to a label."""

    label: str
    span: str
    width: int
    mass: float


@dataclass(frozen=True, kw_only=True)
class IntervalWords:
    """No part has a default, so a new search cannot speak like another by oversight."""

    look: Look
    """In its title and rule, `{}` stands for the setting."""
    marker: str
    """Plotly's name for its symbol."""
    has_steps: bool
    """Without any, it gets a lane on the board only when it is alone."""
    why_chosen: Callable[[IntervalTrace, Choice], str] | None
    """None if it yields no `Chosen`. Every other event explains itself."""


def _best_on_its_own(trace: IntervalTrace, choice: Choice) -> str:
    square = trace.beta**2
    own_f = (1 + square) * choice.mass / (choice.width + square)
    return (
        f"On its own, {choice.label} does best with {choice.span}: its F is "
        f"{1 + square:g} × {amount(choice.mass)} / ({choice.width} + {square:g}) = {amount(own_f)}."
    )


def _best_split(trace: IntervalTrace, choice: Choice) -> str:
    return (
        f"The best split of {counted(trace.size, 'grade')} gives {choice.label} a width of "
        f"{choice.width} ({choice.span}), which holds {amount(choice.mass)}."
    )


SEARCH_WORDS = {
    "point": IntervalWords(
        look=Look("Point", "one grade each", "#8C8C8C", "Takes each label's most probable grade."),
        marker="pentagon",
        has_steps=False,
        why_chosen=None,
    ),
    "br": IntervalWords(
        look=Look(
            "Each label alone",
            "BR_nd",
            "#3A9BD9",
            "Gives each label the best F of its own.",
            f"BR_nd is {_IN_THE_PAPER} BR is binary relevance, one label at a time; {_ND}",
        ),
        marker="square",
        has_steps=True,
        why_chosen=_best_on_its_own,
    ),
    "greedy": IntervalWords(
        look=Look(
            "Greedy",
            "GML_nd",
            "#E69F00",
            "Sells one grade at a time to the highest bid.",
            f"GML_nd is {_IN_THE_PAPER} GML is graded multi-label; {_ND}",
        ),
        marker="circle",
        has_steps=True,
        why_chosen=None,
    ),
    "exact": IntervalWords(
        look=Look("Optimal", "always best", "#009E73", "Puts a price on a grade."),
        marker="diamond",
        has_steps=True,
        why_chosen=None,
    ),
    "budget": IntervalWords(
        look=Look(
            "Budget {}", "grades in all", "#CC79A7", "Holds the most probability in {} grades."
        ),
        marker="x",
        has_steps=True,
        why_chosen=_best_split,
    ),
}


def words_of(method: str) -> IntervalWords:
    return SEARCH_WORDS[method.partition(":")[0]]


def look_of(method: str) -> Look:
    if (coverage := coverage_in(method)) is not None:
        rule = "Takes every grade that is not too surprising."
        return Look(f"{100 * coverage:g}% sure", "a promise", "#A58FE0", rule)
    look, setting = words_of(method).look, method.partition(":")[2]
    return look._replace(title=look.title.format(setting), rule=look.rule.format(setting))
