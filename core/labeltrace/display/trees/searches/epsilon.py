"""ε-approximate search on screen."""

from labeltrace.base.numbers import log
from labeltrace.chains.searching.events import Cut
from labeltrace.chains.searching.methods import recorded_method
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.node import Prefix
from labeltrace.display.look import Look
from labeltrace.display.trees.numbers import show_pair
from labeltrace.display.trees.searches.record import (
    IN_THE_PAPER,
    Coaching,
    LostBranch,
    SearchChoice,
    SearchWords,
)
from labeltrace.display.trees.step_phrases import StepPhrases
from labeltrace.display.trees.steps import Step
from labeltrace.display.trees.turn import Turn


def _look(method: Method) -> Look:
    title = "Uniform cost" if method.parameter == 0 else f"Cut-off {method.setting}"
    rule = f"Takes the most probable open node, but queues only those above ε = {method.setting}."
    about = f"ε-A stands for ε-approximate search, where ε is the cut-off, {IN_THE_PAPER}"
    return Look(title, "ε-A", "#A9713B", rule, about)


class _Narrator(StepPhrases):
    def consequence(self, step: Step) -> str:
        children, above = self.in_drawn_order(step), self.numbers.above_epsilon(self.method.setting)
        width = self.width(step.explored.children)
        log_bar = log(self.method.number)
        values = [self.numbers.pair(child.log_g, log_bar)[0] for child in children]
        if step.parked:
            which = (
                f"neither child ({', '.join(values)})"
                if width == 2
                else f"no child (best {values[0]})"
            )
            return f"{which} is {above}, so it parks the node"
        cut = next((cut.node for cut in step.cuts if cut.node in step.explored.children), None)
        if cut is None and width == 2:
            return f"both children ({', '.join(values)}) are {above}, so it queues them"
        if cut is None or width > 2:
            first = f"{self.edge(children[0])} ({values[0]})"
            return f"it queues each child that is {above}, first {first}"
        at = children.index(cut)
        return (
            f"{self.for_next_label(step)}, it queues {self.edge(children[1 - at])} "
            f"({values[1 - at]}) and cuts {self.edge(cut)} ({values[at]}), which is not {above}"
        )


def _why_lost(lost: LostBranch) -> str:
    mine, _ = lost.numbers.pair(lost.node.log_priority, lost.log_bar)
    above = lost.numbers.above_epsilon(recorded_method(lost.trace.method).setting)
    return f"{lost.name} ({mine}) was cut for not being {above}"


def _reason(turn: Turn) -> str:
    return turn.best_one("in the queue")


def _too_early(turn: Turn, taken: Prefix) -> str:
    if taken[:-1] in turn.parked:
        bar = f"ε = {turn.method.setting}"
        return (
            f"{turn.subject(taken)} is not above {bar}, and its parent is parked. {_reason(turn)}"
        )
    return f"{turn.lower_g(taken)} {_reason(turn)}"


def _why_cut(turn: Turn, cut: Cut) -> str:
    mine, _ = show_pair(cut.node.log_priority, cut.log_bar)
    return f"its g ({mine}) is not above ε = {turn.method.setting}"


WORDS = SearchWords(
    choice=SearchChoice("Cut-off, at ε", "0.25"),
    look=_look,
    pseudocode={
        "start": "queue ← [root]",
        "loop": "while the queue is not empty:",
        "take": "  node ← take the largest g",
        "leaf": "  if node is a leaf: return it",
        "expand": "  queue each child with g > {}",
        "park": "  if none passes: park node",
        "complete": "complete each parked node greedily",
        "return": "return the best leaf",
    },
    ranks_within_levels=False,
    narrator=_Narrator,
    why_lost=_why_lost,
    coaching=Coaching(
        ranks_by_bound=False,
        reason=_reason,
        numbers=Turn.compare_waiting,
        too_early=_too_early,
        why_cut=_why_cut,
    ),
)
