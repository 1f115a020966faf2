"""Which searches to show: between one and six, each with its own setting."""

from dataclasses import replace

from pydantic import BaseModel

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.judging.orders import read_order, write_order
from labeltrace.chains.judging.recorded_tree import is_tree_of
from labeltrace.chains.searching.methods import recorded_method
from labeltrace.chains.searching.run import DEFAULT_MAX_NODES, search
from labeltrace.chains.searching.trace import Trace
from labeltrace.display.trees.scene import ALWAYS_UNFOLDED_LABELS, MOST_UNFOLDED_LABELS
from labeltrace.display.trees.searches.catalogue import look_of, search_choices
from labeltrace.scenarios.examples import example_of, n_labels_of
from labeltrace.scenarios.own_search import OwnSearch
from labeltrace.scenarios.scenario import LIMIT_MB, MAX_PANELS
from labeltrace.scenarios.tree_scenario import DEFAULT_METHODS, TreeScenario
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import (
    Button,
    Fold,
    Form,
    Note,
    Number,
    Part,
    Row,
    Select,
    Text,
    Toggle,
)
from labeltrace.screens.common.screen import Context
from labeltrace.screens.trees.state import TreeState

_WORTH_ADDING = (*DEFAULT_METHODS, "astar:1", "beam:3")
_WORTH_ADDING_TO_WORDS = ("greedy", "beam:2", "astar:0", "beam:4", "beam:3", "exact")
_LONGEST_SETTING = 40
_DEPTH = "How many labels A* looks ahead to guess at the rest of a path: a number, or all."
_BEST_FIRST, _PENALTY = "astar:0", ":penalty="


class _StudentOrder(BaseModel):
    name: str = ""
    method: str
    nodes: str


def act(state: TreeState, action: Action, context: Context) -> TreeState:
    searches, scenario = list(state.searches), state.scenario
    match action.name, action.item:
        case "add_search", _ if len(searches) < MAX_PANELS:
            worth = _WORTH_ADDING_TO_WORDS if scenario.words else _WORTH_ADDING
            searches.append(next(method for method in worth if method not in searches))
        case "search" | "setting" | "remove_search", int(at) if at in range(len(searches)):
            searches[at : at + 1] = _changed(searches[at], action, scenario)
        case "max_nodes", _:
            most = action.whole_number("The budget", 1, DEFAULT_MAX_NODES)
            return state.but(scenario=scenario.but(max_nodes=most))
        case "unfolded" | "show_evaluations" | "show_costs" as setting, _:
            return state.but(scenario=scenario.but(**{setting: action.read(bool)}))
        case "order", _:
            context.opening = _with_order(scenario, action.read(_StudentOrder))
            return state.but(scenario=context.opening)
        case "remove_order", _:
            return state.but(scenario=scenario.but(order=None))
        case "open_trace", _:
            context.opening = _with_trace(scenario, Trace.from_json(action.file(LIMIT_MB)))
            return state
        case "remove_own_search", _:
            return state.but(scenario=scenario.but(own_search=None))
        case _:
            return state
    # Searches that were set up for words would not suit the next tree of labels.
    kept = state.own_searches if scenario.words else None
    return state.searching(tuple(searches), kept) if searches else state


def controls(state: TreeState) -> list[Part]:
    count = len(state.searches)
    removal = Button("Remove the student's order", "remove_order")
    own_removal = Button(
        "Remove the saved trace", "remove_own_search", help="So does any change to the tree."
    )
    return [
        *([removal] if state.scenario.order else []),
        *([own_removal] if state.scenario.own_search else []),
        Note("Searches", "label"),
        *(
            _row(at, method, removable=count > 1, has_words=bool(state.scenario.words))
            for at, method in enumerate(state.searches)
        ),
        Button("Add a search", "add_search", enabled=count < MAX_PANELS, repeats=True),
    ]


def advanced_controls(scenario: TreeScenario, *, is_editable: bool) -> list[Part]:
    parts: list[Part] = []
    always_unfolded = ALWAYS_UNFOLDED_LABELS + (1 if is_editable else 0)
    if not scenario.words and always_unfolded < n_labels_of(scenario) <= MOST_UNFOLDED_LABELS:
        parts.append(Toggle("Draw every branch", "unfolded", scenario.unfolded))
    what = "How often a search asks a classifier. The replay can then keep time by them."
    why = "A search that gets this far completes its best open node greedily and stops."
    costs = "Costs add up along a path, and A* takes the lowest f = g + h."
    most = scenario.max_nodes
    if not scenario.always_counts_calls:
        parts.append(
            Toggle("Count model calls", "show_evaluations", scenario.show_evaluations, help=what)
        )
    return [
        *parts,
        Toggle("Show costs, −log p", "show_costs", scenario.show_costs, help=costs),
        Number("Most nodes for one search", "max_nodes", most, 1, DEFAULT_MAX_NODES, help=why),
        *([] if scenario.words else [Fold("Add a student's order", [_order_form(scenario)])]),
    ]


def _order_form(scenario: TreeScenario) -> Form:
    titles = {method: look_of(method).title for method in scenario.methods}
    fields = [
        Text("The nodes, in order", "nodes", most=5_000, placeholder="1, 10, 101"),
        Select("Meant as", "method", scenario.methods[0], titles),
        Text("Whose", "name", most=60, placeholder="Student"),
    ]
    return Form("Show it as a panel", "order", fields)


def _changed(method: str, action: Action, scenario: TreeScenario) -> list[str]:
    """Return the searches that replace this one after an action: one, or none if it is removed."""
    if action.name == "remove_search":
        return []
    choices, text = search_choices(), action.read(str)
    if action.name == "setting":
        name, colon, _ = method.partition(":")
        text = text.replace("all", "inf") if name == "astar" else text
        penalty = (
            "".join(method.partition(_PENALTY)[1:]) if scenario.words and ":" not in text else ""
        )
        return [f"{name}:{text[:_LONGEST_SETTING]}{penalty}" if colon else method]
    if text == _BEST_FIRST:
        return [text]
    if text not in choices:
        raise InputError(f"There is no search {quote(text)}.")
    setting = choices[text].first_setting
    if text == "astar" and scenario.words and not scenario.words.tree.can_look_ahead:
        setting = "0"
    return [f"{text}:{setting}" if setting else text]


def _row(at: int, method: str, *, removable: bool, has_words: bool) -> Row:
    name, colon, setting = (method, "", "") if method == _BEST_FIRST else method.partition(":")
    titles = {name: choice.title for name, choice in search_choices().items()}
    if has_words or method == _BEST_FIRST:
        titles[_BEST_FIRST] = look_of(_BEST_FIRST).title
        setting = setting.partition(_PENALTY)[0]  # which has a slider
    parts: list[Part] = [
        Select(f"Search {at + 1}", "search", name, titles, item=at, look="unlabelled")
    ]
    if colon:
        label = f"Setting of search {at + 1}"
        shown, why = (setting.replace("inf", "all"), _DEPTH) if name == "astar" else (setting, "")
        parts.append(
            Text(label, "setting", shown, _LONGEST_SETTING, item=at, look="short", help=why)
        )
    label = f"Remove search {at + 1}"
    parts.append(Button(label, "remove_search", item=at, enabled=removable, face="✕", look="quiet"))
    return Row(parts, wraps=False)


def _with_order(scenario: TreeScenario, typed: _StudentOrder) -> TreeScenario:
    if not (nodes := read_order(typed.nodes)):
        raise InputError("Write at least one node, as in 1, 10, 101.")
    order = {
        "name": typed.name.strip() or "Student",
        "method": typed.method,
        "nodes": write_order(nodes),
    }
    ordered = scenario.but(order=order)
    example_of(ordered)  # which refuses an order that it cannot judge
    return ordered


def _with_trace(scenario: TreeScenario, trace: Trace) -> TreeScenario:
    """Add a saved trace as a panel. If it is of a built-in search, that is simply run again."""
    tree = example_of(scenario).tree
    renamed = replace(trace, labels=tree.labels)  # a tree in a program often has no names
    if len(trace.labels) != tree.n_labels or not is_tree_of([renamed], tree):
        raise InputError("This trace is of another tree. Open that tree first, and then the trace.")
    if recorded_method(trace.method).title:
        return scenario.but(own_search=OwnSearch.of(trace))
    if search(tree, trace.method, max_nodes=scenario.max_nodes).explored != trace.explored:
        raise InputError(
            f"This is not what {quote(trace.method)} does on this tree. It may have had another "
            "budget, or another rule for ties."
        )
    others = [method for method in scenario.methods if method != trace.method]
    return scenario.but(methods=(*others[: MAX_PANELS - 1], trace.method))
