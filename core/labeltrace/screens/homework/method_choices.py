"""The choice of the searches to ask about."""

from collections.abc import Sequence

from labeltrace.base.errors import InputError
from labeltrace.chains.judging.referee import check_has_one_order
from labeltrace.chains.searching.methods import parse_method
from labeltrace.scenarios.scenario import MAX_PANELS
from labeltrace.screens.common.controls import Part, Picks, Text
from labeltrace.screens.homework.state import HomeworkState
from labeltrace.teaching.homework.setting import DEFAULT_METHODS
from labeltrace.teaching.tree_searches import method_name

_OFFERED = (*DEFAULT_METHODS, "beam:3", "epsilon:0.25", "astar:1", "exact", "exhaustive")


def methods_of(state: HomeworkState) -> tuple[str, ...]:
    return _read(state.methods)


def with_methods(state: HomeworkState, typed: Sequence[str]) -> HomeworkState:
    methods = _read(" ".join(typed))
    if len(methods) > MAX_PANELS:
        raise InputError(f"A worksheet asks about up to {MAX_PANELS} searches.")
    for method in methods:
        check_has_one_order(method)
    return state.but(methods=", ".join(methods))


def method_choices(state: HomeworkState) -> list[Part]:
    chosen = methods_of(state)
    titles = {method: method_name(method) for method in (*_OFFERED, *chosen)}
    return [
        Picks("Searches to ask about", "methods", chosen, titles, most=MAX_PANELS),
        Text("Type to add another, as in beam:4", "add_method"),
    ]


def _read(typed: str) -> tuple[str, ...]:
    words = typed.replace(",", " ").split()
    return tuple(dict.fromkeys(str(parse_method(word)) for word in words))
