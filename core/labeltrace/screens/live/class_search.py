"""The class is a search: its majority chooses each node to explore, and when to stop."""

from typing import Any

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import counted
from labeltrace.chains.searching.run import search
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.tree import Tree
from labeltrace.display.trees.names import names_of
from labeltrace.display.trees.scene import SceneOptions
from labeltrace.scenarios.examples import Example, example_of
from labeltrace.scenarios.own_search import OwnSearch
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button
from labeltrace.screens.common.live_class import Question
from labeltrace.screens.common.screen import Context
from labeltrace.screens.common.view import Group, Prompt, Stage
from labeltrace.screens.common.voting import CLICKER, with_vote
from labeltrace.screens.live.state import LiveState
from labeltrace.screens.live.tree_votes import choice_for, last_counts, offered_nodes, voting_stage

_RIVALS, _RIVALS_ON_WORDS = ("greedy", "astar:inf"), ("greedy", "astar:0")
_STOP = "Stop at the best leaf"


def act(state: LiveState, action: Action, context: Context) -> LiveState:
    tree = _example(state).tree
    choices, leaves = _choices(_trace(tree, state.taken), state)
    if action.name == "pick":  # the lecturer's own click, as to break a tie
        by_code = {names_of(tree).code(prefix): choice for prefix, choice in choices.items()}
        choice = by_code.get(str(action.read(dict[str, object]).get("move")))
    elif action.name == "next":
        context.live.close()
        if not (counts := last_counts(_key(state), context.live)):
            raise InputError("Nobody has voted yet. To choose a node yourself, click it.")
        choice = counts.index(max(counts))
    else:
        return state
    if choice is None:
        return state
    node = next(prefix for prefix, number in choices.items() if number == choice)
    if node not in leaves:
        _trace(tree, (*state.taken, node))  # which refuses a node that was not recorded
        return state.but(taken=(*state.taken, node))
    assert state.scenario is not None
    context.opening = state.scenario.but(
        **state.scenario.PLACE().model_dump() | {"step": "end"},
        methods=_RIVALS if tree.is_yes_no else _RIVALS_ON_WORDS,
        own_search=OwnSearch.of(_trace(tree, state.taken, node)),
        order=None,
    )
    return LiveState()


def view(state: LiveState, context: Context) -> Stage:
    tree = _example(state).tree
    trace, n_explored = _trace(tree, state.taken), len(state.taken) + 1
    choices, leaves = _choices(trace, state)
    names = {
        number: _STOP if prefix in leaves else choice_for(prefix, tree)
        for prefix, number in choices.items()
    }
    text = f"Find the most probable leaf. So far you have explored {counted(n_explored, 'node')}."
    text += " Which next, or is it time to stop?" if leaves else " Which next?"
    question = Question(
        key=_key(state), text=text, about=_example(state).title, choices=tuple(names.values())
    )
    context.live.ask(question, takes_votes=True)
    counts, answer = last_counts(question.key, context.live), ""
    if counts and context.live.shows_tally(question.key):
        is_tied = counts.count(max(counts)) > 1
        winner = names[counts.index(max(counts))]
        answer = (
            f"A tie. Click a node, or go on with “{winner}”."
            if is_tied
            else f"Most votes: {winner}."
        )
    moves = [Button("Leave the activity", "leave", 0), Button("Go on", "next", look="primary")]
    clicker = {"step": Button("", "next", CLICKER)}
    prompt = Prompt("You are the search.", text, answer, [Group("", moves)], clicker=clicker)
    prompt = with_vote(prompt, question, False, context.live)
    options = SceneOptions(close_up=True, until=n_explored)
    return voting_stage(tree, trace, options, prompt, choices, counts)


def _example(state: LiveState) -> Example:
    assert state.scenario is not None
    return example_of(state.scenario)


def _key(state: LiveState) -> str:
    return f"search {state.run} {len(state.taken)}"


def _choices(trace: Trace, state: LiveState) -> tuple[dict[Prefix, int], list[Prefix]]:
    """Return each open node's choice, and the leaves. Those all mean "stop", the best first."""
    records = {trace.prefix(node): node for node in trace.nodes}
    nodes = offered_nodes(trace, len(state.taken) + 1)
    leaves = [node for node in nodes if trace.is_leaf(records[node])]
    leaves.sort(key=lambda leaf: -records[leaf].log_g)
    inner = {node: at for at, node in enumerate(node for node in nodes if node not in leaves)}
    return inner | dict.fromkeys(leaves, len(inner)), leaves


def _trace(tree: Tree, taken: tuple[Prefix, ...], answer: Prefix | None = None) -> Trace:
    """Return the class's search. Until it has an answer any leaf will do: no scene shows it."""

    def follow_the_class(asked: Any) -> Prefix:
        for prefix in ((), *taken):
            (asked.probability if tree.is_yes_no else asked.next_tokens)(prefix)
        return answer or search(tree, "greedy", progress=False).prediction

    return search(tree, follow_the_class, name="The class", progress=False)
