"""Branch and bound on screen."""

from labeltrace.base.phrases import counted
from labeltrace.chains.searching.events import Cut
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.node import Prefix
from labeltrace.display.look import Look
from labeltrace.display.trees.numbers import show_pair
from labeltrace.display.trees.searches.record import (
    Coaching,
    SearchChoice,
    SearchWords,
    never_explored,
)
from labeltrace.display.trees.step_phrases import StepPhrases
from labeltrace.display.trees.steps import Step
from labeltrace.display.trees.turn import Turn


def _look(method: Method) -> Look:
    rule = "Goes down the likelier child first, and cuts whatever cannot beat the best leaf so far."
    return Look("Branch and bound", "", "#D55E00", rule)


class _Narrator(StepPhrases):
    def sentence(self, step: Step) -> str:
        cuts = self._cuts_by_bound(step)
        if not step.explored.children:
            return self.leaf(step) + cuts
        if step.number == self.trace.n_explored:
            return f"Its last node is {self.name(step.node)}{cuts}. No leaf can be more probable"
        return self.takes(step.node) + cuts if cuts else super().sentence(step)

    def _cuts_by_bound(self, step: Step) -> str:
        """Return a clause about the nodes that the bound cut; empty if there are none."""
        cuts = [cut for cut in step.cuts if cut.reason == "bound"]
        if not cuts:
            return ""
        most, bar = self.numbers.pair(max(cut.node.log_priority for cut in cuts), cuts[0].log_bar)
        count = self.width(cut.node for cut in cuts)
        worth = f"{self.numbers.at_most} {most}" if count > 1 else most
        measure = self.numbers.measure if self.trace.is_yes_no else "bound"
        return f"; it cuts {counted(count, 'node')} whose {measure} ({worth}) cannot beat {bar}"


def _reason(turn: Turn) -> str:
    return f"On top of the stack, and not cut, is {turn.name(turn.due)}: {turn.score(turn.due)}."


def _too_early(turn: Turn, taken: Prefix) -> str:
    return f"{turn.subject(taken)} lies lower on the stack. {_reason(turn)}"


def _why_cut(turn: Turn, cut: Cut) -> str:
    mine, bar = show_pair(cut.node.log_priority, cut.log_bar)
    return f"its g × ĥ ({mine}) cannot beat the leaf at {turn.rival_in(cut)} ({bar})"


WORDS = SearchWords(
    choice=SearchChoice("Branch and bound", ""),
    look=_look,
    pseudocode={
        "start": "stack ← [root]",
        "loop": "while the stack is not empty:",
        "take": "  node ← take the top",
        "cut": "  if g × ĥ ≤ the best leaf: cut node",
        "leaf": "  else if node is a leaf: it is the best",
        "expand": "  else push its children, likeliest on top",
        "return": "return the best leaf",
    },
    ranks_within_levels=False,
    narrator=_Narrator,
    why_lost=never_explored,
    coaching=Coaching(
        ranks_by_bound=True,
        reason=_reason,
        numbers=Turn.compare_waiting,
        too_early=_too_early,
        why_cut=_why_cut,
    ),
)
