"""A* with the counting bound on screen."""

from dataclasses import replace

from labeltrace.chains.searching.settings import Method
from labeltrace.display.look import Look
from labeltrace.display.trees.searches import astar
from labeltrace.display.trees.searches.record import SearchChoice


def _look(method: Method) -> Look:
    rule = (
        "A* with a tighter guess at the rest: a label helps later ones only if it has paid for "
        "its own yes."
    )
    return Look(f"A* counting to {method.setting}", "", "#999933", rule)


WORDS = replace(astar.WORDS, choice=SearchChoice("A*, counting to", "8"), look=_look)
