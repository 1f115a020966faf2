"""ε-approximate search on screen."""

from labeltrace.chains.searching.events import Cut
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.node import Prefix, spell
from labeltrace.display.look import Look
from labeltrace.display.trees.numbers import show, show_pair
from labeltrace.display.trees.searches.record import Coaching, LostBranch, SearchChoice, SearchWords
from labeltrace.display.trees.step_phrases import StepPhrases, yes_or_no
from labeltrace.display.trees.steps import Step
from labeltrace.display.trees.turn import Turn


def _look(method: Method) -> Look:
    title = "Uniform cost" if method.parameter == 0 else f"Cut-off {method.setting}"
    rule = f"Takes the most probable open node, but queues only those above ε = {method.setting}."
    return Look(title, "ε-A", "#A9713B", rule)


class _Narrator(StepPhrases):
    def consequence(self, step: Step) -> str:
        no, yes = step.explored.children
        bar = f"ε = {self.method.setting}"
        if step.parked:
            values = [show_pair(child.log_g, step.parked.log_bar)[0] for child in (yes, no)]
            return f"neither child ({', '.join(values)}) is above {bar}, so it parks the node"
        if not step.cuts:
            both = f"{show(yes.log_g)}, {show(no.log_g)}"
            return f"both children ({both}) are above {bar}, so it queues them"
        cut = step.cuts[0]
        kept = no if cut.node.value else yes
        passed, failed = (show_pair(child.log_g, cut.log_bar)[0] for child in (kept, cut.node))
        return (
            f"{self.for_next_label(step)}, it queues {yes_or_no(kept.value)} ({passed}) and cuts "
            f"{yes_or_no(cut.node.value)} ({failed}), which is not above {bar}"
        )


def _why_lost(lost: LostBranch) -> str:
    mine, bar = show_pair(lost.node.log_priority, lost.log_bar)
    return f"{lost.name} ({mine}) was cut for not being above ε = {bar}"


def _reason(turn: Turn) -> str:
    return turn.best_one("in the queue")


def _too_early(turn: Turn, taken: Prefix) -> str:
    if taken[:-1] in turn.parked:
        bar = f"ε = {turn.method.setting}"
        return f"Node {spell(taken)} is not above {bar}, and its parent is parked. {_reason(turn)}"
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
        "park": "  if neither passes: park node",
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
