"""What one step of a recorded search shows. The player's `replay.js` reads a scene likewise."""

import math
from functools import cached_property

from labeltrace.display.pictures.parts import Options
from labeltrace.display.trees.panel import Json


class TreeFrame:
    def __init__(self, scene: Json, panel: Json, options: Options, explains_miss: bool) -> None:
        self._scene, self._panel, self._options = scene, panel, options
        self._nodes: list[Json] = scene["nodes"]
        self.replay: Json = panel["replay"]
        self.colour: str = panel["colour"]
        self.explains_miss = explains_miss and bool(self.replay["miss"]) and not options.veiled
        frames = self.replay["frames"]
        if options.step is None or self.explains_miss:
            self.step = len(frames) - 1
        elif options.by_evaluations:
            self.step = sum(frame["evaluations"] <= options.step for frame in frames) - 1
        else:
            self.step = min(options.step, len(frames) - 1)
        self.moment: Json = frames[self.step]
        self.is_finished = self.step == len(frames) - 1 and not self.replay.get("unanswered")
        self.focus: int = self.moment["best" if self.is_finished else "node"]
        """The node just taken or, at the end, the answer."""
        self._met: dict[int, Json] = {
            met["node"]: met
            for met in self.replay["met"]
            if met["open"] <= self.step < met.get("gone", math.inf)
        }

    @property
    def sentence(self) -> str:
        if self.explains_miss:
            miss = self.replay["miss"]
            return f"{miss['sentence']} Probability lost: {miss['cost']}."
        return str(self.moment["sentence"])

    @property
    def answer_state(self) -> str:
        """Return "best" where that is known and may be shown, or else "answer"."""
        is_judged = not (self._options.veiled or self.replay.get("byHand"))
        return "best" if is_judged and self._panel["result"]["optimal"] else "answer"

    @property
    def optimum(self) -> int:
        """Return the best known leaf if the finished search missed it, or else -1."""
        is_shown = self.is_finished and self.replay["miss"] and not self._options.veiled
        return int(self.replay["miss"]["optimum"]) if is_shown else -1

    @cached_property
    def states(self) -> list[str]:
        if self._options.blank:
            return ["blank"] * len(self._nodes)
        states = ["unseen"] * len(self._nodes)
        for index, met in self._met.items():
            states[index] = self._resting_state(met)
        if self.focus >= 0:
            states[self.focus] = self.answer_state if self.is_finished else "current"
        if self.optimum >= 0:
            states[self.optimum] = "optimum" if self.replay["miss"]["isProved"] else "better"
        return states

    @cached_property
    def bounds(self) -> dict[int, str]:
        """Return the bounds of the open and the cut nodes, where they differ from g."""
        return {
            index: self.replay["boundSign"] + met["priority"]
            for index, met in self._met.items()
            if self.states[index] in ("open", "cut")
            and met.get("priority") not in (None, self._nodes[index]["g"])
        }

    def node(self, index: int) -> Json:
        """Return a node of the scene. A stub stands for the children that this search has left."""
        return {**self._nodes[index], **self._met.get(index, {}).get("more", {})}

    def essential(self) -> list[int]:
        """Return the nodes whose numbers this step uses, the most important first."""
        wanted = [max(self.focus, 0), self.optimum, *self._scene["lit"]]
        if self.optimum >= 0:
            wanted += [self.replay["miss"]["lost"], self.replay["miss"]["rival"]]
        children = (at for at, node in enumerate(self._nodes) if node["parent"] == self.focus)
        wanted += [at for at in children if self.states[at] != "unseen"][:4]
        return [at for at in dict.fromkeys([*wanted, self.moment["best"]]) if at >= 0]

    def path_to(self, index: int) -> list[int]:
        path = []
        while index > 0:
            path.append(index)
            index = self._nodes[index]["parent"]
        return path[::-1]

    def _resting_state(self, met: Json) -> str:
        def has(event: str) -> bool:
            return bool(self.step >= met.get(event, math.inf))

        if has("cut"):
            return "cut"
        if has("parked") and not has("resumed"):
            return "parked"
        if has("explored"):
            return "explored"
        return "held" if has("held") else "open"
