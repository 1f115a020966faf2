"""What the users of the load benchmark do."""

import asyncio
from collections.abc import Awaitable
from random import Random

from tests.browser.socket_tab import SocketTab

_TREES = ("paper's tree", "Emotions", "Yeast", "Digits", "Your own tree")
_TABLES = ("share a budget", "Personality")


class Student:
    """Each change is one that few others make, so caches of results hardly help."""

    def __init__(self, address: str, number: int) -> None:
        self.tab, self._rng, self._number = SocketTab(address), Random(number), number

    async def arrive(self) -> None:
        await self.tab.open("grade_intervals" if self._number % 2 else "")

    def change_something(self) -> tuple[str, Awaitable[None]]:
        tab, dice = self.tab, self._rng.random()
        on_trees = tab.reply["screen"] == "trees"
        if dice < 0.05:
            tab.ui["comparing"] = False
            return "another page", tab.visit("Grade intervals" if on_trees else "Search trees")
        if dice < (0.55 if tab.ui["comparing"] else 0.1):
            tab.ui["comparing"] = not tab.ui["comparing"]
            return "to or from the charts", tab.do("look")
        if dice > 0.85:
            box, options = ("Tree", _TREES) if on_trees else ("Posteriors", _TABLES)
            return "another source", tab.use(box, self._rng.choice(options))
        return self._change_tree() if on_trees else self._change_table()

    def _change_tree(self) -> tuple[str, Awaitable[None]]:
        rng, tab = self._rng, self.tab
        if rng.random() < 0.25:
            return "a beam's width", tab.use("Setting of search 2", str(rng.randint(1, 5)))
        if row := tab.find("Held-out"):
            return "another row", tab.use("Held-out", rng.randint(1, row["high"]))
        edge = {
            "prefix": rng.choice(["", "0", "1", "10"]),
            "value": 1,
            "text": f"{rng.random():.3f}",
        }
        return "an edge", tab.do("edge", edge)

    def _change_table(self) -> tuple[str, Awaitable[None]]:
        rng, tab = self._rng, self.tab
        if rng.random() < 0.25:
            return "β", tab.use("β", rng.randint(0, 40) / 10)
        bar = {
            "label": rng.randrange(3),
            "grade": rng.randrange(5),
            "value": round(rng.random(), 2),
        }
        return "a bar", tab.do("bar", bar)


async def experiment(address: str, seed: int) -> None:
    """The paper's protocol on yeast, again and again, until the task is cancelled."""
    tab = SocketTab(address)
    await tab.open("experiments")
    try:
        await tab.use("Data", "Yeast")
        await tab.use("Protocol", "paper")
        for turn in range(10):
            await tab.use("Seed", 10 * seed + turn)
            await tab.use("Run the experiment")
            while tab.find("Cancel"):
                await asyncio.sleep(0.5)
                await tab.do("poll")
    finally:
        await tab.close()
