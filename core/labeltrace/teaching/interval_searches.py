"""One record for each interval search: all that `teaching` needs to know of it."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class TaughtIntervalSearch:
    name: str
    """As it reads in a sentence."""
    rule: str | None
    """In full, as a worksheet prints it. None if no question asks to carry it out by hand."""


TAUGHT_INTERVAL_SEARCHES = {
    "point": TaughtIntervalSearch(name="point prediction", rule=None),
    "br": TaughtIntervalSearch(name="binary relevance", rule=None),
    "greedy": TaughtIntervalSearch(
        name="greedy interval search",
        rule="GML_nd starts from each label's most probable grade. A label's gain is what its most "
        "probable interval of one more grade holds beyond the present one, which it need not "
        "contain. The label with the largest gain is widened, as long as that gain is above the "
        "price.",
    ),
    "exact": TaughtIntervalSearch(
        name="optimal interval search",
        rule="For the highest F, let each label take the interval with the most mass − price × "
        "width, work out the new price, and repeat until F stops rising.",
    ),
    "budget": TaughtIntervalSearch(name="search with a fixed budget", rule=None),
}
