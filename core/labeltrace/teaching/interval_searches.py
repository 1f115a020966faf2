"""One record for each interval search: all that `teaching` needs to know of it."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class TaughtIntervalSearch:
    name: str
    """As it reads in a sentence."""
    rule: tuple[str, ...] | None
    """Its steps, as a worksheet lists them. None if no question asks to carry it out by hand."""


TAUGHT_INTERVAL_SEARCHES = {
    "point": TaughtIntervalSearch(name="point prediction", rule=None),
    "br": TaughtIntervalSearch(name="binary relevance", rule=None),
    "greedy": TaughtIntervalSearch(
        name="greedy interval search",
        rule=(
            "Start from each label's most probable grade.",
            "For each label, find its most probable interval of one more grade, which need not "
            "contain the present one. The label's gain is how much more that interval holds.",
            "If the largest gain is above the price, widen that label, work out the new price, "
            "and go back to 2. Otherwise stop.",
        ),
    ),
    "exact": TaughtIntervalSearch(
        name="optimal interval search",
        rule=(
            "Start from any intervals, such as greedy search's, and work out their price.",
            "Give each label the interval with the most mass − price × width.",
            "If F rose, work out the new price and go back to 2. Otherwise stop.",
        ),
    ),
    "budget": TaughtIntervalSearch(name="search with a fixed budget", rule=None),
}
