"""After any actions, reloads, Undos and Redos, a screen shows and keeps what a simple model does.

The model is a list of views that Undo steps back in, and a list of what the user has made.
"""

import json
from copy import deepcopy
from dataclasses import dataclass
from random import Random

import pytest

from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.screens.intervals.presets import PRESETS, preset
from labeltrace.teaching.lessons.lesson import built_in_lessons
from tests.screens.tab import Tab


@dataclass
class World:
    shown: object
    setting: object = None
    mine: int | None = None
    """Its place among what is kept."""

    def edit(self, shown, kept):
        if shown != self.shown:
            if self.mine is None:
                self.mine = len(kept)
                kept.append(None)
            self.shown = kept[self.mine] = shown


class Trees:
    page = ""

    def first(self):
        return World(self.worked("paper")["tree"], "2")

    def worked(self, name):
        return json.loads((SAMPLE_DIR / "trees" / f"{name}.json").read_text(encoding="utf-8"))

    def change(self, tab, world, kept, rng):
        match rng.choice(["edge", "edge", "width", "worked", "refused"]):
            case "edge":
                prefix, yes = rng.choice(list(world.shown)), rng.randint(0, 4) / 4
                tab.do("edge", {"prefix": prefix, "value": 1, "text": str(yes)})
                world.edit(world.shown | {prefix: yes}, kept)
            case "width":
                world.setting = rng.choice(["1", "2", "3", "x"])
                tab.use("Setting of search 2", world.setting)
            case "worked":
                worked = self.worked(rng.choice(["paper", "greedy_worst"]))
                tab.use("Tree", worked["title"])
                world.shown, world.mine = worked["tree"], None
            case "refused":
                assert tab.do("edge", {"prefix": "", "value": 1, "text": "7"}).refusal

    def seen(self, tab):
        codes, tree = [""], {}
        for node in tab.scene["nodes"][1:]:
            codes.append(codes[node["parent"]] + str(node["value"]))
            if node["value"]:
                tree[codes[-1][:-1]] = float(node["typedEdge"])
        return tree, tab.shows("Setting of search 2")

    def agrees(self, seen, world):
        """A large tree is drawn only where it was searched."""
        return seen[0].items() <= world.shown.items() and seen[1] == world.setting

    def content(self, content):
        return content["tree"]


class Intervals:
    page = "grade_intervals"

    def first(self):
        return World(self.rounded(preset("shared_budget").table.rows), 1)

    def rounded(self, rows):
        return [[round(value, 9) for value in row] for row in rows]

    def change(self, tab, world, kept, rng):
        match rng.choice(["bar", "bar", "beta", "worked"]):
            case "bar":
                rows, grade = deepcopy(world.shown), rng.randrange(len(world.shown[0]))
                label = rng.randrange(len(rows))
                tab.do("bar", {"label": label, "grade": grade, "value": 1})
                rows[label] = [float(at == grade) for at in range(len(rows[label]))]
                world.edit(rows, kept)
            case "beta":
                world.setting += 0.5
                tab.use("β", world.setting)
            case "worked":
                name = rng.choice(["shared_budget", "two_peaks"])
                if world.mine is not None or world.shown != self.rounded(preset(name).table.rows):
                    tab.use("Example", PRESETS[name].title)
                world.shown, world.mine = self.rounded(preset(name).table.rows), None

    def seen(self, tab):
        return self.rounded(tab.scene["rows"]), tab.shows("β")

    def agrees(self, seen, world):
        return seen == (world.shown, world.setting)

    def content(self, content):
        return self.rounded(content["posteriors"])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("model", [Trees(), Intervals()], ids=["trees", "intervals"])
def test_a_main_page(model, seed):
    rng, tab = Random(seed), Tab(model.page)
    worlds, at, kept = [model.first()], 0, []
    for _ in range(60):
        world = deepcopy(worlds[at])
        items = {json.loads(text)["name"]: json.loads(text) for text in tab.work.values()}
        match rng.choice(["change"] * 5 + ["undo", "undo", "redo", "reload", "away", "mine"]):
            case "change":
                model.change(tab, world, kept, rng)
            case "undo":
                tab.do("undo")
                world = worlds[at := max(at - 1, 0)]
            case "redo":
                tab.do("redo")
                world = worlds[at := min(at + 1, len(worlds) - 1)]
            case "reload":
                tab.reload()
            case "away":
                tab.go("lessons").go(model.page)
            case "mine" if kept and kept.count(wanted := rng.choice(kept)) == 1:
                if world.mine != kept.index(wanted):
                    (name,) = (n for n in items if model.content(items[n]["content"]) == wanted)
                    tab.open_dialog("work")
                    tab.do(
                        "open_item",
                        item=next(
                            p["item"] for p in tab.parts() if p.get("label") == f"Open {name}"
                        ),
                    )
                world.shown, world.mine = wanted, kept.index(wanted)
        if world != worlds[at]:
            worlds[at + 1 :], at = [world], at + 1
        if world.mine is not None:
            kept[world.mine] = world.shown
        stored = [model.content(json.loads(text)["content"]) for text in tab.work.values()]
        assert model.agrees(model.seen(tab), world)
        assert sorted(stored, key=repr) == sorted(kept, key=repr)
        assert tab.control("Undo")["enabled"] == (at > 0)
        assert tab.control("Redo")["enabled"] == (at < len(worlds) - 1)


@pytest.mark.parametrize("seed", range(3))
def test_a_lesson_that_is_being_edited(seed):
    rng, tab = Random(seed), Tab("lessons").use("Copy into my lesson")
    asks = [step.ask for step in built_in_lessons()[0].steps]
    versions, at = [asks], 0
    for _ in range(40):
        asks, step = list(versions[at]), int(tab.control("Step")["value"]) - 1
        match rng.choice(["later", "later", "remove", "next", "undo", "redo", "reload"]):
            case "later":
                tab.do("later")
                asks.insert(step + 1, asks.pop(step))
            case "remove" if len(asks) > 2:
                tab.do("remove")
                del asks[step]
            case "next":
                tab.do("next")
            case "undo" if at:
                tab.do("undo")
                asks = versions[at := at - 1]
            case "redo":
                tab.do("redo")
                asks = versions[at := min(at + 1, len(versions) - 1)]
            case "reload":
                prompt = tab.reply["view"]["stage"]["prompt"]
                assert tab.reload().reply["view"]["stage"]["prompt"] == prompt
        if asks != versions[at]:
            versions[at + 1 :], at = [asks], at + 1
        (item,) = map(json.loads, tab.work.values())
        assert [each["ask"] for each in item["content"]["steps"]] == asks


@pytest.mark.parametrize("seed", range(3))
def test_exercises_keep_every_move_and_undo_takes_none_back(seed):
    rng, tab, moves = Random(seed), Tab("practice"), {}
    for _ in range(40):
        exercise = tab.shows("Exercise")
        picks = [part for part in tab.parts() if part.get("action") == "pick"]
        match rng.choice(["pick", "pick", "pick", "exercise", "undo", "redo", "reload"]):
            case "pick" if picks:
                value, made = rng.choice(picks)["value"], moves.setdefault(exercise, [])
                tab.do("pick", value)
                if made[-1:] != [value["move"]]:
                    made.append(value["move"])
            case "exercise":
                tab.use("Exercise", rng.randint(1, 3))
            case "undo" | "redo" as name:
                tab.do(name)
            case "reload":
                tab.reload()
        query = tab.reply["address"]["query"]
        assert query.get("moves", "").split() == moves.get(tab.shows("Exercise"), [])
    kept = [json.loads(text)["content"] for text in tab.work.values()]
    assert {each["seed"]: each["moves"] for each in kept} == moves
