"""A scenario's searches as slides, each in SVG."""

import json
from typing import Any

from labeltrace.base.errors import InputError, quote
from labeltrace.display.slides.alone_slide import alone_slide
from labeltrace.display.slides.board_slide import board_slide
from labeltrace.display.slides.tree_frame import TreeFrame
from labeltrace.display.slides.tree_slide import tree_slide
from labeltrace.scenarios.grade_scenario import GradeScenario
from labeltrace.scenarios.scenario import Scenario, check_fits_page
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.sharing.fixed_scenes import board_of, fixed_scene

MAX_SLIDES = 200


def slides(
    scenario: Scenario, method: str | None, step: int | None = None, *, every_step: bool = False
) -> dict[int, str]:
    """Return one search's slides, by step. The default is the step where the scenario stands."""
    if isinstance(scenario, GradeScenario):
        board, lane = _board_and_lane(scenario, method or scenario.replay)
        steps = _steps(len(lane["steps"]), scenario.step, step, every_step)
        return {at: board_slide(board, lane, at) for at in steps}
    own = [scenario.own_search.method] if scenario.own_search else []
    methods = [*scenario.methods, *own]
    shown = methods[min(max(scenario.miss or scenario.enlarged, 1), len(methods)) - 1]
    wanted = method or shown
    alone = scenario.but(methods=["greedy" if wanted in own else wanted], order=None)
    check_fits_page(alone)
    scene = json.loads(fixed_scene(alone))
    panel = scene["panels"][1 if wanted in own else 0]
    if "replay" not in panel:
        raise InputError(panel["notice"])
    explains = bool(scenario.miss) and wanted == shown and step is None and not every_step
    present = _present_step(scenario, panel["replay"])
    steps = _steps(len(panel["replay"]["frames"]) - 1, present, step, every_step)
    return {at: _tree_slide(scene, panel, at, explains, veiled=False) for at in steps}


def view_slides(scenario: Scenario, *, veiled: bool) -> list[str]:
    """Return a slide for each panel, at the step where the scenario stands."""
    if isinstance(scenario, GradeScenario):
        board, lane = _board_and_lane(scenario, scenario.replay)
        (step,) = _steps(len(lane["steps"]), scenario.step, None, every_step=False)
        return [board_slide(board, lane, step, veiled=veiled)]
    scene, drawn = json.loads(fixed_scene(scenario, named=True)), []
    for number, panel in enumerate(scene["panels"], start=1):
        if "replay" in panel:
            step = _present_step(scenario, panel["replay"])
            drawn.append(_tree_slide(scene, panel, step, scenario.miss == number, veiled=veiled))
        elif "alone" in panel:
            drawn.insert(0, alone_slide(scene, panel, veiled=veiled))
    return drawn


def _tree_slide(
    scene: dict[str, Any], panel: dict[str, Any], step: int, explains: bool, *, veiled: bool
) -> str:
    replay = panel["replay"]
    explains = explains and bool(replay["miss"])
    shown_step = len(replay["frames"]) - 1 if explains else step
    frame = TreeFrame(scene["nodes"], replay, shown_step, explains)
    return tree_slide(scene, panel, frame, veiled=veiled)


def _present_step(scenario: TreeScenario, replay: dict[str, Any]) -> int:
    frames = replay["frames"]
    if isinstance(scenario.step, str):
        return len(frames) - 1
    if scenario.clock == "evaluations":
        return sum(frame["evaluations"] <= scenario.step for frame in frames) - 1
    return min(scenario.step, len(frames) - 1)


def _board_and_lane(scenario: GradeScenario, method: str) -> tuple[dict[str, Any], dict[str, Any]]:
    check_fits_page(scenario)
    name, _, budget = method.strip().lower().partition(":")
    if name == "budget" and budget:
        scenario = scenario.but(budget=budget)
    board = board_of(scenario.but(with_point=True) if name == "point" else scenario)
    lanes = {lane["name"]: lane for lane in board["lanes"]}
    if name not in lanes:
        raise InputError(
            f"Posteriors have no search {quote(method)}. Use point, br, greedy, exact or budget:N."
        )
    return board, lanes[name]


def _steps(last: int, present: int | str, step: int | None, every_step: bool) -> range:
    if every_step:
        if last >= MAX_SLIDES:
            raise InputError(
                f"This search has {last:,} steps, and up to {MAX_SLIDES} slides are made at once. "
                "Choose one step."
            )
        return range(last + 1)
    if step is None:
        step = last if isinstance(present, str) else min(present, last)
    if not 0 <= step <= last:
        raise InputError(f"This search has the steps 0 to {last}, not {step}.")
    return range(step, step + 1)
