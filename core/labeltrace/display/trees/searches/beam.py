"""Beam search on screen."""

from labeltrace.base.phrases import listing
from labeltrace.base.ties import log_tied
from labeltrace.chains.searching.events import Cut, NodeRecord
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.node import Prefix
from labeltrace.display.look import Look
from labeltrace.display.trees.names import upper_first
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
    rule = f"Keeps the best {method.setting} of each level and cuts the rest."
    title = f"Beam of {method.setting}"
    if method.length_penalty:
        title += f", penalty {method.length_penalty:g}"
        rule += " It ranks finished answers by their cost, −log p, over their length."
    return Look(title, "BS", "#3A9BD9", rule, f"BS stands for beam search, {IN_THE_PAPER}")


class _Narrator(StepPhrases):
    def sentence(self, step: Step) -> str:
        sentence = super().sentence(step)
        if step.explored.children or self.trace.is_yes_no:
            return sentence
        if self.method.length_penalty:
            return self._penalised(step)
        return f"{sentence}; {self.consequence(step)}" if step.cuts else sentence

    def consequence(self, step: Step) -> str:
        if not step.cuts:
            return self.children(step)
        last_kept, first_cut = self.numbers.pair(step.cuts[0].log_bar, step.cuts[0].node.log_g)
        if log_tied(step.cuts[0].log_bar, step.cuts[0].node.log_g):
            first_cut += ", on a tie"
        count = self.width(cut.node for cut in step.cuts)
        if not self.trace.is_yes_no:
            kept = f"the level's best {self.method.setting} (down to {last_kept})"
            return f"it keeps {kept} and cuts {count:,}"
        values = [first_cut, *(self.numbers.show(cut.node.log_g) for cut in step.cuts[1:3])]
        lost = listing(values) if count <= 2 else f"{count} (best {first_cut})"
        kept = f"the best {self.method.setting} {self.for_next_label(step)} (down to {last_kept})"
        return f"the level is done, so it keeps {kept} and cuts {lost}"

    def _penalised(self, step: Step) -> str:
        node, best, penalty = step.node, step.best_leaf, self.method.length_penalty
        assert best is not None

        def score(leaf: NodeRecord) -> str:
            return f"{abs(leaf.log_g) / leaf.depth**penalty:.2f}"

        length = f"{node.depth**penalty:.3g}"
        power = "" if penalty == 1 else f" to the power {penalty:g}"
        mine = f"{self.name(node)} ends; its cost over its length{power} is"
        rival = "the lowest so far" if best == node else f"but {self.name(best)} has {score(best)}"
        return f"{upper_first(mine)} {abs(node.log_g):.2f} / {length} = {score(node)}, {rival}"


def _why_lost(lost: LostBranch) -> str:
    if lost.trace.prefix(lost.node) in lost.trace.explored:
        return f"the length penalty passed over {lost.name}"
    mine, bar = lost.numbers.pair(lost.node.log_priority, lost.log_bar)
    verb = "lost a tie with" if log_tied(lost.node.log_priority, lost.log_bar) else "lost to"
    return f"{lost.name} ({mine}) {verb} the last node kept in the beam ({bar}) and was cut"


def _reason(turn: Turn) -> str:
    return turn.best_one("left in the beam")


def _numbers(turn: Turn) -> str:
    return turn.compare([node for node in turn.waiting() if len(node) == len(turn.due)])


def _too_early(turn: Turn, taken: Prefix) -> str:
    if len(taken) > len(turn.due):
        wait = f"{turn.subject(taken)} must wait until the level above it is finished."
        return f"{wait} {_reason(turn)}"
    return f"{turn.lower_g(taken)} {_reason(turn)}"


def _why_cut(turn: Turn, cut: Cut) -> str:
    mine, bar = show_pair(cut.node.log_priority, cut.log_bar)
    return (
        f"its g ({mine}) is not among the best {turn.method.setting} of its level "
        f"(down to {turn.rival_in(cut)}, with {bar})"
    )


WORDS = SearchWords(
    choice=SearchChoice("Beam, width", "2"),
    look=_look,
    pseudocode={
        "start": "beam ← [root]",
        "loop": "for each level:",
        "expand": "  expand each node of the beam, best first",
        "cut": "  beam ← the best {} children; cut the rest",
        "leaf": "return the best leaf of the beam",
    },
    ranks_within_levels=True,
    narrator=_Narrator,
    why_lost=_why_lost,
    coaching=Coaching(
        ranks_by_bound=False,
        reason=_reason,
        numbers=_numbers,
        too_early=_too_early,
        why_cut=_why_cut,
    ),
)
