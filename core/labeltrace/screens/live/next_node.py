"""The class votes on which node a paused search takes next."""

from dataclasses import dataclass

from labeltrace.base.caching import Cache
from labeltrace.base.errors import InputError
from labeltrace.base.phrases import counted, listing
from labeltrace.base.ties import log_above, log_tied
from labeltrace.chains.judging.referee import Ruling, judge_order, open_nodes
from labeltrace.chains.searching.events import Explored, NodeRecord
from labeltrace.chains.searching.methods import recorded_method, search_of
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.tree import Tree
from labeltrace.display.trees.feedback import Feedback
from labeltrace.display.trees.names import names_of
from labeltrace.display.trees.numbers import show
from labeltrace.display.trees.panel import MAX_DRAWN_NODES
from labeltrace.display.trees.scene import ALWAYS_UNFOLDED_LABELS, SceneOptions
from labeltrace.display.trees.searches.catalogue import look_of
from labeltrace.scenarios.examples import compare_trees, example_of
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Button
from labeltrace.screens.common.live_class import Question
from labeltrace.screens.common.screen import Context
from labeltrace.screens.common.view import Group, Prompt, Stage
from labeltrace.screens.common.voting import CLICKER, with_vote
from labeltrace.screens.live.state import LiveState
from labeltrace.screens.live.tree_votes import choice_for, last_counts, offered_nodes, voting_stage

_MOST_SMALL_LABELS = 4
_Searches = tuple[Tree, dict[int, Trace]]
"""A tree, and by panel the searches of it that can be drawn."""
_SEARCHES = Cache[_Searches]("searches to vote on", 4)


@dataclass(frozen=True)
class _Turn:
    tree: Tree
    trace: Trace
    n_explored: int

    @property
    def done(self) -> tuple[Prefix, ...]:
        """The explored nodes after the root."""
        return self.trace.explored[1 : self.n_explored]

    @property
    def due(self) -> Prefix:
        return self.trace.explored[self.n_explored]

    @property
    def has_rule(self) -> bool:
        """Whether the referee can judge other moves. It cannot for chance or a user's code."""
        if recorded_method(self.trace.method).name in ("own", "heuristic"):
            return False
        return not (search_of(self.trace.method).is_random or self.trace.budget_reached)

    def records(self) -> dict[Prefix, NodeRecord]:
        return {self.trace.prefix(node): node for node in self.trace.nodes}

    def name(self, node: Prefix) -> str:
        return names_of(self.tree).node(node)

    def choices(self, nodes: list[Prefix]) -> tuple[str, ...]:
        """Return the nodes' names. A large picture has no room for their numbers, so add those."""
        if self.tree.is_yes_no and self.tree.n_labels <= _MOST_SMALL_LABELS:
            return tuple(choice_for(node, self.tree) for node in nodes)
        records, names = self.records(), []
        for node in nodes:
            record = records[node]
            bound = f", ≤ {show(record.log_priority)}" if record.log_h else ""
            names.append(f"{choice_for(node, self.tree)} ({show(record.log_g)}{bound})")
        return tuple(names)

    def ruling(self, *move: Prefix) -> Ruling:
        return judge_order(self.tree, self.trace.method, [*self.done, *move])

    def right_nodes(self, nodes: list[Prefix]) -> list[Prefix]:
        """Return the node that is due, and those that a tie makes just as right."""
        records = self.records()
        due = records[self.due]

        def is_right(node: Prefix) -> bool:
            mine = records[node]
            may_tie = log_tied(mine.log_g, due.log_g)
            may_tie |= log_tied(mine.log_priority, due.log_priority)
            return self.has_rule and may_tie and self.ruling(node).n_right > len(self.done)

        return [node for node in nodes if node == self.due or is_right(node)]


def started(state: LiveState, chosen: int | None = None) -> LiveState:
    """Return the state at the scenario's step, in the chosen or enlarged search, else the first
    unfinished one."""
    assert state.scenario is not None
    traces = _searches(state.scenario)[1]
    wanted = state.scenario.enlarged - 1 if chosen is None else chosen
    for panel in [wanted] if wanted in traces else traces:
        if (n_explored := _n_explored(traces[panel], state.scenario)) < traces[panel].n_explored:
            return state.but(panel=panel, n_explored=n_explored)
    raise InputError("No search here has a next node. Step back, and ask again.")


def act(state: LiveState, action: Action, context: Context) -> LiveState:
    assert state.scenario is not None
    if action.name == "panel":
        panel = action.whole_number("The search", 0, len(state.scenario.methods))
        return started(state.but(is_revealed=False), panel)
    if action.name != "next":
        return state
    if not state.is_revealed:
        return state.but(is_revealed=True)
    if _is_last(state):
        return state
    return state.but(n_explored=state.n_explored + 1, is_revealed=False)


def view(state: LiveState, context: Context) -> Stage:
    assert state.scenario is not None
    tree, traces = _searches(state.scenario)
    turn = _Turn(tree, traces[state.panel], state.n_explored)
    nodes = offered_nodes(turn.trace, turn.n_explored, turn.due)
    title = look_of(turn.trace.method).title
    right = turn.right_nodes(nodes)
    question = Question(
        key=f"next {state.run} {state.panel} {state.n_explored}",
        text=f"{title} has explored {counted(state.n_explored, 'node')}. Which node comes next?",
        about=state.scenario.title,
        choices=turn.choices(nodes),
        right=tuple(map(nodes.index, right)),
    )
    context.live.ask(question, not state.is_revealed)  # a reveal closes the vote that it explains
    counts = last_counts(question.key, context.live)
    answer = _explanation(turn, nodes, right, counts) if state.is_revealed else ""
    leave = _leave_button(state)
    onward = Button("Ask again" if state.is_revealed else "Reveal", "next", look="primary")
    is_over = state.is_revealed and _is_last(state)
    groups = [_search_chooser(state, traces), Group("", [leave] if is_over else [leave, onward])]
    clicker = {"step": leave if is_over else Button("", "next", CLICKER), "back": leave}
    prompt = Prompt("Predict.", question.text, answer, groups, clicker=clicker)
    prompt = with_vote(prompt, question, state.is_revealed, context.live)
    unfolded = not tree.is_yes_no or tree.n_labels <= ALWAYS_UNFOLDED_LABELS
    options = SceneOptions(close_up=True, unfolded=unfolded, until=state.n_explored)
    choices = {node: at for at, node in enumerate(nodes)}
    return voting_stage(tree, turn.trace, options, prompt, choices, counts)


def _searches(scenario: TreeScenario) -> _Searches:
    def run() -> _Searches:
        comparison = compare_trees(scenario, example_of(scenario))
        return comparison.tree, {
            panel: outcome
            for panel, outcome in enumerate(comparison.outcomes)
            if isinstance(outcome, Trace) and len(outcome.nodes) <= MAX_DRAWN_NODES
        }

    return _SEARCHES.get(scenario.but(step=0, enlarged=0).model_dump_json(), run)


def _n_explored(trace: Trace, scenario: TreeScenario) -> int:
    """Return how many nodes the search has explored at the scenario's place: the root at least."""
    if isinstance(scenario.step, str):  # "end"
        return trace.n_explored
    if scenario.clock == "nodes":
        return max(scenario.step, 1)
    costs = [event.evaluations for event in trace.events if isinstance(event, Explored)]
    return max(sum(cost <= scenario.step for cost in costs), 1)


def _is_last(state: LiveState) -> bool:
    assert state.scenario is not None
    return state.n_explored + 1 >= _searches(state.scenario)[1][state.panel].n_explored


def _search_chooser(state: LiveState, traces: dict[int, Trace]) -> Group:
    assert state.scenario is not None
    buttons = [
        Button(
            look_of(trace.method).title, "panel", at, look="pressed" if at == state.panel else ""
        )
        for at, trace in traces.items()
        if _n_explored(trace, state.scenario) < trace.n_explored
    ]
    return Group("Search:", buttons) if len(buttons) > 1 else Group("", [])


def _leave_button(state: LiveState) -> Button:
    assert state.scenario is not None
    if state.came_from == "lessons":
        return Button("Back to the lesson", "arrive", {"page": "lessons", "query": ""})
    step = state.n_explored + state.is_revealed
    return Button("Back to the searches", "leave", step)


def _explanation(
    turn: _Turn, nodes: list[Prefix], right: list[Prefix], counts: tuple[int, ...]
) -> str:
    """Return why the due node is next, how many had it, and why the most popular other is not."""
    wrong = {node: count for node, count in zip(nodes, counts, strict=False) if node not in right}
    sentences = [f"{turn.name(turn.due)} comes next."]
    if tied := [turn.name(node) for node in right if node != turn.due]:
        sentences.append(f"By a tie, {listing(tied[:4])} would be right too.")
    if counts:
        sentences.insert(0, f"{sum(counts) - sum(wrong.values())} of {sum(counts)} had it.")
    if turn.has_rule and any(wrong.values()):
        popular = max(wrong, key=wrong.__getitem__)
        votes = counted(wrong[popular], "vote")
        sentences.append(f"{turn.name(popular)} got {votes}{_lure(turn, popular)}.")
        sentences.append(Feedback(turn.ruling(popular)).mistake())
    elif turn.has_rule:
        sentences.append(Feedback(turn.ruling()).reason())
    return " ".join(sentences)


def _lure(turn: _Turn, node: Prefix) -> str:
    """Return what makes a wrong node tempting, where that is its probability so far."""
    records = turn.records()
    mine, due = records[node], records[turn.due]
    if not (log_above(mine.log_g, due.log_g) and log_above(due.log_priority, mine.log_priority)):
        return ""
    others = open_nodes(turn.trace, turn.n_explored)
    is_top = not any(log_above(records[other].log_g, mine.log_g) for other in others)
    return f": {'likeliest' if is_top else 'likelier'} so far, but its bound is lower"
