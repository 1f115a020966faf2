"""Still pictures of a scenario, or of a scene at several steps."""

import json
from collections.abc import Sequence
from dataclasses import replace

from labeltrace.base.errors import InputError, quote
from labeltrace.display.pictures.parts import Options
from labeltrace.display.pictures.picture import draw_picture, last_step
from labeltrace.display.trees.panel import Json
from labeltrace.scenarios.grade_scenario import GradeScenario
from labeltrace.scenarios.scenario import Scenario, check_fits_page
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.sharing.fixed_scenes import board_of, fixed_scene

MAX_PICTURES = 200


def picture_of(scenario: Scenario, options: Options, *, named: bool = False) -> str:
    """Return all that a scenario shows, at its own step. `named` writes the nodes' codes."""
    return draw_picture(*scene_in_view(scenario, (), options, named=named))


def pictures_by_step(
    scene: Json, options: Options, step: int | None = None, *, every_step: bool = False
) -> dict[int, str]:
    """Return a picture of one step, or of each. The default is the step of the `options`."""
    if step is None and not every_step:
        results = 0 if "lanes" in scene else last_step(scene)
        return {results if options.step is None else options.step: draw_picture(scene, options)}
    last = last_step(scene)
    if every_step and last >= MAX_PICTURES:
        raise InputError(
            f"This has {last:,} steps, and up to {MAX_PICTURES} pictures are made at once. "
            "Choose one step."
        )
    if step is not None and (isinstance(step, bool) or step not in range(last + 1)):
        raise InputError(f"There are the steps 0 to {last}, not {quote(step)}.")
    options = replace(options, by_evaluations=False, miss=0, is_in_series=every_step)
    steps = range(last + 1) if step is None else [int(step)]
    return {at: draw_picture(scene, replace(options, step=at)) for at in steps}


def tree_methods(scenario: TreeScenario) -> list[str]:
    """Return the method of each of a scenario's searches, in the order of their panels."""
    return [*scenario.methods, *([scenario.own_search.method] if scenario.own_search else [])]


def method_in_view(scenario: Scenario) -> str | None:
    """Return the one search that is enlarged or being replayed, if there is one."""
    if isinstance(scenario, GradeScenario):
        return scenario.replay if scenario.step else None
    return dict(enumerate(tree_methods(scenario), 1)).get(scenario.miss or scenario.enlarged)


def scene_in_view(
    scenario: Scenario, methods: Sequence[str], options: Options, *, named: bool = False
) -> tuple[Json, Options]:
    """Return a scene of these searches, or by default of all, and the options with the place at
    which the scenario stands."""
    if isinstance(scenario, GradeScenario):
        board = _board(scenario, methods or ([scenario.replay] if scenario.step else []))
        step = last_step(board) if isinstance(scenario.step, str) else scenario.step
        return board, replace(options, step=min(step, last_step(board)))
    scene, miss = _trees(scenario, methods, named), scenario.miss
    if methods and miss:
        missing = method_in_view(scenario)
        miss = methods.index(missing) + 1 if missing in methods else 0
    by_evaluations = scenario.clock == "evaluations"
    is_finished = isinstance(scenario.step, str) or (
        scenario.step >= last_step(scene, by_evaluations=by_evaluations)
    )
    at = None if is_finished else int(scenario.step)
    return scene, replace(options, step=at, by_evaluations=by_evaluations, miss=miss)


def _trees(scenario: TreeScenario, methods: Sequence[str], named: bool) -> Json:
    own = scenario.own_search.method if scenario.own_search else None
    if methods:
        built_in = [method for method in methods if method != own]
        kept = scenario.own_search if own in methods else None
        scenario = scenario.but(methods=built_in or ["greedy"], own_search=kept, order=None)
    check_fits_page(scenario)
    scene: Json = json.loads(fixed_scene(scenario, named=named))
    if methods:
        panels = dict(zip(tree_methods(scenario), scene["panels"], strict=False))
        scene["panels"] = [panels[method] for method in methods]
        scene["verdict"] = scene["verdict"] if built_in else ""
        for panel in scene["panels"]:
            if "notice" in panel:
                raise InputError(panel["notice"])
    return scene


def _board(scenario: GradeScenario, methods: Sequence[str]) -> Json:
    check_fits_page(scenario)
    names = []
    for method in methods:
        name, _, budget = method.strip().lower().partition(":")
        if name == "budget" and budget:
            scenario = scenario.but(budget=budget)
        names.append(name)
    board = board_of(scenario.but(with_point=True) if "point" in names else scenario)
    lanes = {lane["name"]: lane for lane in board["lanes"]}
    if unknown := [name for name in names if name not in lanes]:
        raise InputError(
            f"Posteriors have no search {quote(unknown[0])}. "
            "Use point, br, greedy, exact or budget:N."
        )
    if not names:
        return board
    verdict = board["verdict"] if "greedy" in names else ""
    return board | {"lanes": [lanes[name] for name in dict.fromkeys(names)], "verdict": verdict}
