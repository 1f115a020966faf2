"""The class is a search: its majority chooses each node to explore, and when to stop."""

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import counted
from labeltrace.chains.judging.referee import open_nodes
from labeltrace.chains.searching.run import search
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Prefix, spell
from labeltrace.chains.trees.tree import Tree, read_prefix
from labeltrace.display.trees.layout import Drawing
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
from labeltrace.screens.live.tree_votes import choice_for, last_counts, voting_stage

_RIVALS = ("greedy", "astar:inf")
_STOP = "Stop at the best leaf"


def act(state: LiveState, action: Action, context: Context) -> LiveState:
    tree = _example(state).tree
    choices = _choices(tree, state)
    if action.name == "pick":  # the lecturer's own click, as to break a tie
        choice = choices.get(read_prefix(str(action.read(dict[str, object]).get("move"))))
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
    if len(node) < tree.n_labels:
        return state.but(taken=(*state.taken, spell(node)))
    assert state.scenario is not None
    context.opening = state.scenario.but(
        **state.scenario.PLACE().model_dump() | {"step": "end"},
        methods=_RIVALS,
        own_search=OwnSearch.of(_trace(tree, state, node)),
        order=None,
    )
    return LiveState()


def view(state: LiveState, context: Context) -> Stage:
    tree = _example(state).tree
    choices, n_explored = _choices(tree, state), len(state.taken) + 1
    names = {
        number: choice_for(prefix, tree) if len(prefix) < tree.n_labels else _STOP
        for prefix, number in choices.items()
    }
    text = f"Find the most probable leaf. So far you have explored {counted(n_explored, 'node')}."
    text += " Which next, or is it time to stop?" if _STOP in names.values() else " Which next?"
    question = Question(
        key=_key(state), text=text, about=_example(state).title, choices=tuple(names.values())
    )
    context.live.ask(question, takes_votes=True)
    counts, answer = last_counts(question.key, context.live), ""
    if counts and context.live.shows_tally(question.key):
        is_tied = counts.count(max(counts)) > 1
        winner = names[counts.index(max(counts))]
        answer = (
            f"A tie. Click a node, or go on with {winner}." if is_tied else f"Most votes: {winner}."
        )
    moves = [Button("Give up", "leave", 0), Button("Go on", "next", look="primary")]
    clicker = {"step": Button("", "next", CLICKER)}
    prompt = Prompt("You are the search.", text, answer, [Group("", moves)], clicker=clicker)
    prompt = with_vote(prompt, question, False, context.live)
    # Any leaf will do, since the scene ends before it.
    last = read_prefix(state.taken[-1]) if state.taken else ()
    trace = _trace(tree, state, (*last, *[0] * (tree.n_labels - len(last))))
    options = SceneOptions(named=True, until=n_explored)
    return voting_stage(tree, trace, options, prompt, choices, counts)


def _example(state: LiveState) -> Example:
    assert state.scenario is not None
    return example_of(state.scenario)


def _key(state: LiveState) -> str:
    return f"search {state.run} {len(state.taken)}"


def _choices(tree: Tree, state: LiveState) -> dict[Prefix, int]:
    """Return each open node's choice. All leaves mean "stop", and the best of them comes first."""
    nodes = open_nodes(tree, [read_prefix(code) for code in state.taken])
    inner = [node for node in nodes if len(node) < tree.n_labels]
    leaves, drawing = [node for node in nodes if node not in inner], Drawing(tree)
    leaves.sort(key=lambda leaf: -drawing.nodes[drawing.add_path(leaf)].log_g)
    return {node: at for at, node in enumerate(inner)} | dict.fromkeys(leaves, len(inner))


def _trace(tree: Tree, state: LiveState, answer: Prefix) -> Trace:
    def follow_the_class(asked: Tree) -> Prefix:
        for code in ("", *state.taken):
            asked.probability(read_prefix(code))
        return answer

    return search(tree, follow_the_class, name="The class")
