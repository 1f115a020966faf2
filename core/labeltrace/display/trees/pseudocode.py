"""Each search in a few lines, and the line that decides a given step."""

from labeltrace.chains.searching.settings import Method
from labeltrace.display.trees.numbers import Probabilities
from labeltrace.display.trees.searches.catalogue import words_of
from labeltrace.display.trees.steps import Step

_OUT_OF_BUDGET = "out of budget: complete the best open node"


class Pseudocode:
    def __init__(self, method: Method, steps: list[Step], numbers: Probabilities) -> None:
        listing = dict(words_of(str(method)).pseudocode)
        spent = (s.number for s in steps if s.resumed and s.resumed.reason == "budget")
        self._budget_step = next(spent, None)
        if self._budget_step is not None:
            listing["budget"] = _OUT_OF_BUDGET
        self._last_step = len(steps)
        self._keys = list(listing)
        self.lines = [numbers.reworded(line).format(method.setting) for line in listing.values()]

    def line_of(self, step: Step) -> int:
        return self._keys.index(self._key(step))

    def _key(self, step: Step) -> str:
        if self._budget_step is not None and step.number >= self._budget_step:
            return "budget"
        if step.completing:
            return "return" if step.number == self._last_step else "complete"
        if step.parked:
            return "park"
        if not step.explored.children:
            return "leaf"
        return "cut" if step.cuts and "cut" in self._keys else "expand"
