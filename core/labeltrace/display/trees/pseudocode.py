"""Each search in a few lines, and the line that decides a given step."""

from labeltrace.chains.searching.settings import Method
from labeltrace.display.trees.steps import Step

_LISTINGS = {
    "greedy": {
        "start": "node ← root",
        "loop": "while node is not a leaf:",
        "expand": "  keep the likelier child, cut the other",
        "move": "  node ← that child",
        "leaf": "return node",
    },
    "beam": {
        "start": "beam ← [root]",
        "loop": "for each label:",
        "expand": "  expand each node of the beam, best first",
        "cut": "  beam ← the best {} children; cut the rest",
        "leaf": "return the best leaf of the beam",
    },
    "epsilon": {
        "start": "queue ← [root]",
        "loop": "while the queue is not empty:",
        "take": "  node ← take the largest g",
        "leaf": "  if node is a leaf: return it",
        "expand": "  queue each child with g > {}",
        "park": "  if neither passes: park node",
        "complete": "complete each parked node greedily",
        "return": "return the best leaf",
    },
    "astar": {
        "start": "queue ← [root]",
        "loop": "repeat:",
        "take": "  node ← take the largest g × ĥ",
        "leaf": "  if node is a leaf: return it",
        "expand": "  find ĥ of both children; queue them",
    },
    "sample": {
        "start": "repeat {} times:",
        "loop": "  node ← root",
        "expand": "  go to a random child, by its edge, until",
        "leaf": "  node is a leaf: note it",
        "return": "return the best of the leaves noted",
    },
    "exhaustive": {
        "start": "stack ← [root]",
        "loop": "while the stack is not empty:",
        "take": "  node ← take the top",
        "leaf": "  if node is a leaf: remember it if best",
        "expand": "  else push both children, no on top",
        "return": "return the best leaf",
    },
    "exact": {
        "start": "stack ← [root]",
        "loop": "while the stack is not empty:",
        "take": "  node ← take the top",
        "cut": "  if g × ĥ ≤ the best leaf: cut node",
        "leaf": "  else if node is a leaf: it is the best",
        "expand": "  else push both children, likelier on top",
        "return": "return the best leaf",
    },
}
_OUT_OF_BUDGET = "out of budget: complete the best open node"


class Pseudocode:
    def __init__(self, method: Method, steps: list[Step]) -> None:
        listing = dict(_LISTINGS[method.name])
        spent = (s.number for s in steps if s.resumed and s.resumed.reason == "budget")
        self._budget_step = next(spent, None)
        if self._budget_step is not None:
            listing["budget"] = _OUT_OF_BUDGET
        self._last_step = len(steps)
        self._keys = list(listing)
        self.lines = [line.format(method.setting) for line in listing.values()]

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
