"""What one step of a recorded search shows. The player's `replay.js` reads a scene likewise."""

import math
from dataclasses import dataclass
from functools import cached_property

from labeltrace.display.trees.panel import Json

_NOTED_OPEN_NODES = 4


@dataclass(frozen=True)
class TreeFrame:
    nodes: list[Json]
    replay: Json
    step: int
    explains_miss: bool = False

    @property
    def is_finished(self) -> bool:
        return self.step == len(self.replay["frames"]) - 1 and not self.replay.get("unanswered")

    @property
    def focus(self) -> int:
        """Return the node just taken or, at the end, the answer."""
        return int(self.replay["frames"][self.step]["best" if self.is_finished else "node"])

    @property
    def sentence(self) -> str:
        if self.explains_miss:
            miss = self.replay["miss"]
            return f"{miss['sentence']} Probability lost: {miss['cost']}."
        return str(self.replay["frames"][self.step]["sentence"])

    @cached_property
    def states(self) -> list[str]:
        states = ["unseen"] * len(self.nodes)
        for met in self.replay["met"]:
            states[met["node"]] = self._resting_state(met)
        if self.focus >= 0:
            states[self.focus] = "answer" if self.is_finished else "current"
        if self.explains_miss:
            states[self.replay["miss"]["optimum"]] = "most probable"
        return states

    @cached_property
    def bounds(self) -> dict[int, str]:
        """Return the bounds of the open and the cut nodes, where they differ from g."""
        return {
            met["node"]: met["priority"]
            for met in self.replay["met"]
            if self.states[met["node"]] in ("open", "cut")
            and met.get("priority") not in (None, self.nodes[met["node"]]["g"])
        }

    def noted(self) -> list[int]:
        """Return the nodes whose numbers this step uses, the most important first."""
        wanted = [self.focus, self.replay["frames"][self.step]["best"]]
        if self.explains_miss:
            wanted += [self.replay["miss"][part] for part in ("optimum", "lost", "rival")]
        children = (at for at, node in enumerate(self.nodes) if node["parent"] == self.focus)
        wanted += [at for at in children if self.states[at] != "unseen"]
        waiting = [met["node"] for met in self.replay["met"] if self.states[met["node"]] == "open"]
        return [at for at in dict.fromkeys(wanted + waiting[:_NOTED_OPEN_NODES]) if at >= 0]

    def path_to(self, index: int) -> list[int]:
        path = []
        while index > 0:
            path.append(index)
            index = self.nodes[index]["parent"]
        return path[::-1]

    def _resting_state(self, met: Json) -> str:
        def has(event: str) -> bool:
            return bool(self.step >= met.get(event, math.inf))

        if not has("open"):
            return "unseen"
        if has("cut"):
            return "cut"
        if has("parked") and not has("resumed"):
            return "parked"
        if has("explored"):
            return "explored"
        return "parked" if has("held") else "open"
