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
        self.tab, self._luck, self._number = SocketTab(address), Random(number), number
        self._edits, self._scrolled = 0, False

    async def arrive(self) -> None:
        await self.tab.open("grade_intervals" if self._number % 2 else "")

    def change_something(self) -> tuple[str, Awaitable[None]]:
        on_trees, dice = self.tab.find("source") is not None, self._luck.random()
        if dice < 0.05:
            self._scrolled = False
            return "another page", self.tab.visit("Grade intervals" if on_trees else "Search trees")
        if dice < (0.55 if self._scrolled else 0.1):
            self._scrolled = not self._scrolled
            sight = "comparison_sight" if on_trees else "grades_sight"
            return "to or from the charts", self.tab.scroll(sight, reached=self._scrolled)
        if dice > 0.85:
            box, options = ("source", _TREES) if on_trees else ("grade_source", _TABLES)
            return "another source", self.tab.choose(box, self._luck.choice(options))
        return self._change_tree() if on_trees else self._change_table()

    def _change_tree(self) -> tuple[str, Awaitable[None]]:
        luck, tab = self._luck, self.tab
        if luck.random() < 0.25:
            return "a beam's width", tab.change(
                "Setting of search 2", string_value=str(luck.randint(1, 5))
            )
        if row := tab.find("Held-out"):
            return "another row", tab.change(
                "Held-out", double_value=luck.randint(1, int(row.element.max))
            )
        edge = {
            "prefix": luck.choice(["", "0", "1", "10"]),
            "value": 1,
            "text": f"{luck.random():.3f}",
        }
        return "an edge", tab.send("main_tree_player", "edit", {"id": str(luck.random()), **edge})

    def _change_table(self) -> tuple[str, Awaitable[None]]:
        luck, tab = self._luck, self.tab
        if luck.random() < 0.25:
            return "β", tab.change("beta", double_array_value={"data": [luck.randint(0, 40) / 10]})
        self._edits += 1
        bar = {
            "label": luck.randrange(3),
            "grade": luck.randrange(5),
            "value": round(luck.random(), 2),
        }
        message = {"sender": "tab", "actions": [{"number": self._edits, "action": "bar", **bar}]}
        return "a bar", tab.send("main_intervals_player", "edit", message)


async def experiment(address: str, seed: int) -> None:
    """The paper's protocol on yeast, again and again, until the task is cancelled."""
    tab = SocketTab(address)
    await tab.open("experiments")
    try:
        await tab.choose("chains_data", "Yeast")
        await tab.choose("protocol", "paper")
        for turn in range(10):
            await tab.change("study_seed", double_value=10 * seed + turn)
            await tab.click("Run the experiment")
            while tab.find("Cancel"):
                await asyncio.sleep(0.5)
                await tab.poll("Cancel")
    finally:
        await tab.close()
