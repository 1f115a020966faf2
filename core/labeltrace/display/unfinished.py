"""Cuts a scene short, so that it holds nothing of the steps to come or of the answer."""

from collections.abc import Mapping
from typing import Any

Json = dict[str, Any]

_EVENTS = ("explored", "cut", "parked", "held", "resumed", "gone")
_NO_RESULT = {"code": "", "names": "", "probability": "", "explored": 0, "evaluations": 0}


def panel_until(panel: Json, frame: int, is_veiled: bool = True) -> Json:
    """Return a search's panel as far as a frame. A veil also hides how good its answer is."""
    replay = panel["replay"]
    is_finished = frame >= len(replay["frames"]) - 1
    if is_finished and not is_veiled:
        return panel
    met = [
        {name: value for name, value in entry.items() if name not in _EVENTS or value <= frame}
        for entry in replay["met"]
        if entry["open"] <= frame
    ]
    # The frontier's order, and its best bound, would both name the next node.
    unknown = {"unresolved": "", "logUnresolved": None, "certified": False}
    cut = {
        "frames": [each | unknown for each in replay["frames"][: frame + 1]],
        "met": sorted(met, key=lambda entry: entry["node"]),
        "miss": None,
        "unanswered": not is_finished or replay.get("unanswered", False),
    }
    result = (panel["result"] if is_finished else _NO_RESULT) | {"judgement": "", "optimal": False}
    return panel | {"replay": replay | cut, "result": result}


def trees_until(scene: Json, place: Mapping[str, Any], is_veiled: bool) -> Json:
    """Return a scene of trees as far as the player's place."""
    searches = [panel for panel in scene["panels"] if "replay" in panel]
    cut = [panel_until(each, _frame_at(each["replay"], place), is_veiled) for each in searches]
    has_hidden_draws = is_veiled and any("histogram" in panel for panel in scene["panels"])
    if cut == searches and not has_hidden_draws:
        return scene
    met = {entry["node"] for panel in cut for entry in panel["replay"]["met"]}
    panels = [cut.pop(0) if "replay" in each else _unanswered(each) for each in scene["panels"]]
    hidden = {"factors": [], "g": ""} if is_veiled else {"factors": []}
    nodes = [node if at in met else node | hidden for at, node in enumerate(scene["nodes"])]
    no_answer: Json = {"verdict": "", "tags": []}
    if not scene["handwriting"]:  # whose true segments are in view from the start
        no_answer["truth"] = None
    return scene | no_answer | {"panels": panels, "nodes": nodes}


def board_until(board: Json, place: Mapping[str, Any]) -> Json:
    """Return a veiled board of intervals: its bars, and the steps so far of the replayed search."""
    step, lanes = place.get("step", 0), []
    if step:
        named = (each for each in board["lanes"] if each["name"] == place.get("replay", "greedy"))
        lane = next(named, board["lanes"][-1])
        steps = lane["steps"][:step]
        held = {
            f"{label} {last - first + 1}"
            for each in steps
            for label, (first, last) in enumerate(each["intervals"])
        }
        so_far = {
            "steps": steps,
            "intervals": steps[-1]["intervals"] if steps else [],
            "captions": {key: text for key, text in lane["captions"].items() if key in held},
        }
        no_score = {"expected": "", "optimal": False, "size": 0, "claim": "", "scores": None}
        lanes = [lane | so_far | no_score | {"before": {}}]
    no_answer: Json = {"lesson": "", "opening": "", "verdict": ""}
    no_answer |= {"valleys": {}, "changes": [], "notes": []}
    return board | no_answer | {"lanes": lanes, "price": {"value": 0, "text": ""}}


def _unanswered(panel: Json) -> Json:
    """Return a panel that has no replay, without its answer."""
    kept = {name: panel[name] for name in ("title", "aside", "colour")}
    if alone := panel.get("alone"):
        kept["alone"] = alone | {"closing": alone["rule"], "code": "", "names": ""}
    return kept


def _frame_at(replay: Json, place: Mapping[str, Any]) -> int:
    time: int = place.get("step", 0)
    if place.get("clock") != "evaluations":
        return time
    return sum(frame["evaluations"] <= time for frame in replay["frames"]) - 1
