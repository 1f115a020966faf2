"""What the users of the load benchmark do."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from benchmarks.size import size
from labeltrace.scenarios.links import link_query
from labeltrace.scenarios.tree_scenario import RandomChain, TreeScenario

Change = tuple[str, Callable[[], object]]

_TREES = ("Tags for a photo", "Emotions", "Yeast", "Digits", "Your own tree")
_TABLES = ("rates a hotel", "Personality")


class Student:
    """Each change is one that few others make, so caches of results hardly help."""

    def __init__(self, tab: Any, number: int) -> None:
        """The tab is an `HttpTab`, or a `Tab` that calls `answer` itself."""
        self.tab, self._rng, self._number = tab, Random(number), number

    def arrive(self) -> None:
        self.tab.go("grade_intervals" if self._number % 2 else "")

    def next_change(self) -> Change:
        """Return the name of a change, and the function that makes it."""
        tab, dice = self.tab, self._rng.random()
        on_trees = tab.reply["screen"] == "trees"
        if dice < 0.05:
            tab.ui["comparing"] = False
            return "another page", partial(tab.go, "grade_intervals" if on_trees else "")
        if dice < (0.55 if tab.ui["comparing"] else 0.1):
            tab.ui["comparing"] = not tab.ui["comparing"]
            return "to or from the charts", partial(tab.do, "look")
        if dice > 0.85:
            box, options = ("Tree", _TREES) if on_trees else ("Example", _TABLES)
            return "another source", partial(tab.use, box, self._rng.choice(options))
        return self._change_tree() if on_trees else self._change_table()

    def _change_tree(self) -> Change:
        rng, tab = self._rng, self.tab
        if rng.random() < 0.25:
            return "a beam's width", partial(tab.use, "Setting of search 2", str(rng.randint(1, 5)))
        if row := tab.find("Held-out"):
            return "another row", partial(tab.use, "Held-out", rng.randint(1, row["high"]))
        prefix = rng.choice(["", "0", "1", "10"])
        edge = {"prefix": prefix, "value": 1, "text": f"{rng.random():.3f}"}
        return "an edge", partial(tab.do, "edge", edge)

    def _change_table(self) -> Change:
        rng, tab = self._rng, self.tab
        if rng.random() < 0.25:
            return "β", partial(tab.use, "β", rng.randint(0, 40) / 10)
        label, grade, value = rng.randrange(3), rng.randrange(5), round(rng.random(), 2)
        return "a bar", partial(tab.do, "bar", {"label": label, "grade": grade, "value": value})


def hardest_search(seed: int) -> str:
    """Return the query of a link to the hardest chain that the page offers."""
    chain = RandomChain(n_labels=size(100, 8), uncertainty=1, seed=seed)
    return link_query(TreeScenario(random_chain=chain)) or ""
