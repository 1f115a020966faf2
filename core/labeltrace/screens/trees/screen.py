"""The page "Search trees"."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from labeltrace.base.errors import InputError
from labeltrace.base.files import checked_shape
from labeltrace.display.trees.searches.catalogue import search_choices
from labeltrace.scenarios.examples import example_of
from labeltrace.scenarios.language_models import offer_of
from labeltrace.scenarios.links import address_token
from labeltrace.scenarios.scenario import MAX_PANELS, check_fits_page
from labeltrace.scenarios.tree_scenario import TreePlace, TreeScenario
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Fold, Select
from labeltrace.screens.common.own_data import GONE
from labeltrace.screens.common.screen import WORK_SOURCE, Context, Query, ScenarioScreen
from labeltrace.screens.common.view import Stage, View
from labeltrace.screens.common.work import Content, Item, ItemDraft
from labeltrace.screens.trees import (
    deep_chain,
    model_trees,
    own_tree,
    panels,
    sources,
    trained_rows,
    word_trees,
)
from labeltrace.screens.trees.comparison import comparison, steps_page
from labeltrace.screens.trees.data_rows import rows_behind, terms_behind, text_behind
from labeltrace.screens.trees.presets import preset
from labeltrace.screens.trees.results import Results, run_searches
from labeltrace.screens.trees.state import TreeState, is_method

_BETWEEN_SEARCHES = "|"


class TreeScreen(ScenarioScreen[TreeState]):
    name, page, title, noun = "trees", "", "Search trees", "Tree"
    state_type, file_kind = TreeState, TreeScenario.KIND
    navigation_actions = frozenset({"source"})

    def start(self, context: Context) -> TreeState:
        return TreeState(scenario=preset("paper"))

    def act(self, state: TreeState, action: Action, context: Context) -> TreeState:
        if action.name == "source":
            if (source := action.read(str)).startswith(WORK_SOURCE):
                return self.from_work_source(source, state, context)
            return sources.chosen(state, source, context)
        if state.scenario.words and action.name in word_trees.ACTIONS:
            return word_trees.act(state, action)
        if action.name in model_trees.ACTIONS:
            return model_trees.act(state, action, context)
        if action.name in own_tree.ACTIONS:
            return own_tree.act(state, action, self.saved_name(state, context))
        if action.name in deep_chain.ACTIONS:
            return deep_chain.act(state, action)
        if action.name in trained_rows.ACTIONS:
            if (rows := rows_behind(state, context)) is None:
                raise InputError(GONE)
            return rows.act(state, action, context)
        if action.name == "save_steps":
            context.downloads.append(steps_page(self._results(state, context)))
            return state
        return panels.act(state, action, context)

    def view(self, state: TreeState, context: Context) -> View:
        is_saved = bool(self.saved_name(state, context))
        choice = sources.controls(state, self.work_sources(context), is_saved, context)
        model = state.scenario.language_model
        if model and (waiting := model_trees.waiting_view(model, context)):
            return replace(waiting, sidebar=[part for part in choice if isinstance(part, Select)])
        results = self._results(state, context)
        main, charts = comparison(results, context.ui)
        stage = Stage(TreeScenario.KIND, results.scene_json)
        rows = rows_behind(state, context)
        advanced = [
            *(rows.advanced_controls() if rows else []),
            *panels.advanced_controls(
                state.scenario, is_editable=own_tree.is_editable(state.scenario)
            ),
        ]
        alone = [rows.alone_toggle()] if rows else []
        sidebar = [*choice, *panels.controls(state), *alone, Fold("Advanced", advanced)]
        return View(sidebar, stage, main, charts, long_wait=model_trees.LONG_WAIT if model else "")

    def scenario(
        self, state: TreeState, context: Context, place: Mapping[str, Any]
    ) -> TreeScenario:
        """Return the view as a scenario. A mistyped search has no panel, so the others move up."""
        known = checked_shape(place, TreePlace).model_dump()
        shown = [number for number, text in enumerate(state.searches, start=1) if is_method(text)]
        after = len(state.searches) + 1  # a user's search and a student's order come last
        numbers = {old: new for new, old in enumerate([*shown, after, after + 1], start=1)}
        panel_fields = {name: numbers.get(known[name], 0) for name in ("enlarged", "miss")}
        return self._titled(state, context).but(**known | panel_fields)

    def private_text(self, state: TreeState, context: Context) -> str:
        return text_behind(state, context)

    def address(self, state: TreeState, context: Context) -> Query | None:
        if (token := address_token(self._titled(state, context))) is None:
            return None
        if all(map(is_method, state.searches)):
            return {"view": token}
        return {"searches": _BETWEEN_SEARCHES.join(state.searches), "view": token}

    def from_scenario(
        self, scenario: TreeScenario, query: Query, present: TreeState, context: Context
    ) -> TreeState:
        if scenario == present.scenario and "searches" not in query:
            return present
        if model := scenario.language_model:
            offer_of(model)  # which refuses any other; one on offer may still need its download
        else:
            example_of(scenario)  # which refuses a row that its sample lacks
        state = present.showing(scenario).but(scenario=scenario)
        own_searches = present.own_searches or (present.searches if present.work else None)
        state = state.searching(scenario.methods, own_searches)
        typed = tuple(query.get("searches", "").split(_BETWEEN_SEARCHES)[:MAX_PANELS])
        if all(text.partition(":")[0] in search_choices() for text in typed):
            state = state.searching(typed, own_searches)
        is_own_table = scenario.tree and scenario.lesson == own_tree.LESSON
        if is_own_table or (scenario.words and scenario.lesson == word_trees.LESSON):
            work = context.work.find(self.name, self.to_item(state).content)
            return state.but(work=work, own_searches=None if work else own_searches)
        return state

    def to_item(self, state: TreeState) -> ItemDraft:
        if words := state.scenario.words:
            return ItemDraft(state.scenario.title, {"words": words.written()})
        table = state.scenario.table
        return ItemDraft(
            state.scenario.title, {"labels": list(table.labels), "tree": table.to_dict()}
        )

    def from_item(self, id_: str, item: Item, present: TreeState, context: Context) -> TreeState:
        state = present.searching(present.own_searches or present.searches)
        saved = _scenario_in(item.content)
        if saved.words:
            state = state.searching(preset("textbook").methods, own_searches=state.searches)
            return word_trees.own(state, saved.words, id_, item.name)
        return own_tree.own(state, saved.table, id_, item.name)

    def check(self, content: Content) -> None:
        _scenario_in(content)

    def _titled(self, state: TreeState, context: Context) -> TreeScenario:
        name = self.saved_name(state, context)
        return state.scenario.but(title=name) if name else state.scenario

    def _results(self, state: TreeState, context: Context) -> Results:
        scenario = self._titled(state, context)
        scenario = scenario.but(text=scenario.text or self.private_text(state, context))
        terms = terms_behind(state, context)
        is_editable = own_tree.is_editable(scenario) or word_trees.is_editable(scenario)
        return run_searches(scenario, state.searches, is_editable, terms)


def _scenario_in(content: Content) -> TreeScenario:
    fields = {name: content.get(name) for name in ("labels", "tree", "words")}
    scenario = checked_shape(fields, TreeScenario)
    check_fits_page(scenario)
    return scenario
