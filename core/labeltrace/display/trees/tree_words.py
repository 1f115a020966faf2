"""What tree searches are called on screen, and each one's colour."""

from labeltrace.chains.searching.methods import parse_method
from labeltrace.display.look import Look
from labeltrace.display.trees.searches.catalogue import SEARCH_WORDS
from labeltrace.display.trees.searches.record import SearchChoice

__all__ = ["SearchChoice", "look_of", "search_choices"]


def look_of(method: str) -> Look:
    parsed = parse_method(method)
    return SEARCH_WORDS[parsed.name].look(parsed)


def search_choices() -> dict[str, SearchChoice]:
    """By method name, in the order of a menu."""
    return {name: words.choice for name, words in SEARCH_WORDS.items()}
