"""What tree searches are called on screen, and each one's colour."""

from labeltrace.chains.searching.methods import recorded_method
from labeltrace.display.look import Look
from labeltrace.display.trees.searches.catalogue import SEARCH_WORDS, words_of
from labeltrace.display.trees.searches.record import SearchChoice


def look_of(method: str) -> Look:
    return words_of(method).look(recorded_method(method))


def search_choices() -> dict[str, SearchChoice]:
    """Return each search's menu entry by method name, in the menu's order."""
    return {name: words.choice for name, words in SEARCH_WORDS.items()}
