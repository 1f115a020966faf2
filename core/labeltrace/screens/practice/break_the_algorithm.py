"""Break the algorithm: the student edits until a goal is met."""

from typing import Self

from pydantic import model_validator

from labeltrace.base.caching import fingerprint
from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import checked_shape
from labeltrace.chains.judging.comparison import compare
from labeltrace.display.trees.scene import SceneOptions, scene_json
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.scenarios.grade_scenario import GradeScenario, table_fields
from labeltrace.scenarios.links import read_link, view_token
from labeltrace.scenarios.tree_scenario import TreeScenario, table_scenario
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button, Select
from labeltrace.screens.common.screen import NEW, Context, Query, Screen, State
from labeltrace.screens.common.view import Cue, Group, Prompt, Stage, View
from labeltrace.screens.common.work import Content, Item, ItemDraft
from labeltrace.screens.intervals import board
from labeltrace.screens.practice.links import link_for_a_class
from labeltrace.screens.trees.own_tree import edge_edited
from labeltrace.teaching.practice import interval_goal
from labeltrace.teaching.practice.tree_goals import TREE_GOALS

_INTERVALS = "intervals"
_GOALS = {name: goal.title for name, goal in TREE_GOALS.items()} | {_INTERVALS: interval_goal.TITLE}


class BreakState(State):
    goal: str
    tree: TreeScenario | None = None
    table: GradeScenario | None = None
    """For the goal on intervals, in place of a tree."""
    hinted: bool = False

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.goal not in _GOALS:
            raise InputError(f"The link's goal cannot be {quote(self.goal)}.")
        if self.goal == _INTERVALS:
            shape = _shape(self.table.table) if self.table and not self.tree else None
            fits = shape == _shape(interval_goal.START)
        else:
            labels = self.tree.labels if self.tree and self.tree.tree and not self.table else None
            fits = labels == TREE_GOALS[self.goal].start().labels
        if not fits:
            raise InputError("Only the probabilities can be changed in this exercise.")
        return self


class BreakTheAlgorithmScreen(Screen[BreakState]):
    name, page, title, noun = "break", "practice", "Break the algorithm", "Attempt"
    state_type = BreakState
    navigation_actions = frozenset({"goal"})
    skipped_by_undo = frozenset({"hint"})

    def start(self, context: Context) -> BreakState:
        return self._resumed(next(iter(_GOALS)), context)

    def act(self, state: BreakState, action: Action, context: Context) -> BreakState:
        match action.name:
            case "goal":
                return self._resumed(action.read(str), context)
            case "hint":
                return state.but(hinted=True)
            case "restart" | "reset":
                return _fresh(state.goal)
            case "edge" if state.tree:
                edited = state.but(tree=table_scenario(edge_edited(state.tree.table, action)))
            case name if state.table and name in board.ACTIONS:
                edited = state.but(table=board.edited(state.table, action, context.rng))
            case _:
                return state
        if self.to_item(edited) == self.to_item(state):
            return edited
        return edited.but(hinted=False, work=state.work or NEW)

    def view(self, state: BreakState, context: Context) -> View:
        has_changed = self._has_changed(state)
        if state.table:
            stage = _board_stage(state, state.table, has_changed)
        else:
            stage = _tree_stage(state, has_changed)
        link = link_for_a_class(self.name, {"goal": state.goal}, context)
        return View([Select("Goal", "goal", state.goal, _GOALS), link], stage)

    def address(self, state: BreakState, context: Context) -> Query:
        edited = state.tree or state.table
        token = view_token(edited) if edited and self._has_changed(state) else None
        return {"goal": state.goal, "edited": token} if token else {"goal": state.goal}

    def from_address(self, query: Query, present: BreakState, context: Context) -> BreakState:
        if "edited" not in query:
            return self._resumed(query["goal"], context) if "goal" in query else present
        edited = read_link({"view": query["edited"]})
        field = "tree" if isinstance(edited, TreeScenario) else "table"
        state = checked_shape({"goal": query.get("goal", ""), field: edited}, BreakState)
        return state.but(work=context.work.find(self.name, self.to_item(state).content))

    def to_item(self, state: BreakState) -> ItemDraft:
        content: Content = {"goal": state.goal}
        if state.tree:
            content["tree"] = state.tree.written()
        if state.table:
            content["table"] = board.numbers_of(state.table).written()
        return ItemDraft(f"Break it: {_GOALS[state.goal]}", content)

    def from_item(self, id_: str, item: Item, present: BreakState, context: Context) -> BreakState:
        return checked_shape(item.content | {"work": id_}, BreakState)

    def check(self, content: Content) -> None:
        checked_shape(content, BreakState)

    def _resumed(self, goal: str, context: Context) -> BreakState:
        for id_, item in context.work.items(self.name).items():
            if item.content["goal"] == goal:
                return checked_shape(item.content | {"work": id_}, BreakState)
        return _fresh(goal)

    def _has_changed(self, state: BreakState) -> bool:
        return self.to_item(state) != self.to_item(_fresh(state.goal))


def _shape(table: GradeTable) -> tuple[int, tuple[str, ...]]:
    return len(table.labels), table.grades


def _fresh(goal: str) -> BreakState:
    if goal in TREE_GOALS:
        return BreakState(goal=goal, tree=table_scenario(TREE_GOALS[goal].start()))
    return checked_shape({"goal": goal, "table": table_fields(interval_goal.START)}, BreakState)


def _tree_stage(state: BreakState, has_changed: bool) -> Stage:
    assert state.tree, "the state's check has seen to that"
    goal, tree = TREE_GOALS[state.goal], state.tree.table
    scene = scene_json(
        compare(tree, goal.methods),
        SceneOptions(goal.title, editable=True, unfolded=True, close_up=True),
    )
    is_met, numbers = goal.judge(tree)
    hint = goal.hint(tree) if state.hinted and not is_met else ""
    task = f"{goal.task} Click an edge to change it."
    prompt = _prompt(goal.title, task, numbers, hint, is_met=is_met, has_changed=has_changed)
    return Stage(TreeScenario.KIND, scene, Cue(fingerprint(scene), {"step": "end"}), prompt)


def _board_stage(state: BreakState, scenario: GradeScenario, has_changed: bool) -> Stage:
    scene = board.scene_of(scenario, scenario.compare(), can_reset=has_changed)
    is_met, numbers = interval_goal.judge(scenario.table)
    hint = interval_goal.hint(scenario.table) if state.hinted and not is_met else ""
    prompt = _prompt(
        interval_goal.TITLE,
        interval_goal.TASK,
        numbers,
        hint,
        is_met=is_met,
        has_changed=has_changed,
    )
    return Stage(GradeScenario.KIND, scene, prompt=prompt)


def _prompt(
    title: str, task: str, numbers: str, hint: str, *, is_met: bool, has_changed: bool
) -> Prompt:
    status = f"Done! {numbers}" if is_met else f"Not yet. {numbers}"
    if hint:
        status += f" Hint: {hint}"
    buttons = [
        Button("Start again", "restart", enabled=has_changed),
        Button("Hint", "hint", look="primary", enabled=not is_met),
    ]
    return Prompt(f"{title}.", task, status, [Group("", buttons)], "right" if is_met else "")
