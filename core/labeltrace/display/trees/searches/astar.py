"""A* on screen."""

from labeltrace.base.ties import log_tied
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

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_COLOUR = "#CC79A7"


def _look(method: Method) -> Look:
    if method.parameter == 0:
        rule = "Takes the most probable open node, at any depth. The first leaf taken is the best."
        about = "Best-first search is A* with no guess at the rest of the path."
        return Look("Best first", "A*", _COLOUR, rule, about)
    depth = "∞" if method.setting == "inf" else method.setting.translate(_RAISED)
    title = "A*" if method.setting == "inf" else f"A* of depth {method.setting}"
    levels = "to the leaves" if method.setting == "inf" else f"to depth {method.setting}"
    about = f"ĥ{depth} is the guess at the rest that looks ahead {levels}, {IN_THE_PAPER}"
    if method.scale < 1:
        rule = (
            f"Takes the best g × ĥ, but with each factor of ĥ multiplied by {method.scale:g}, so "
            "the guess can be too low."
        )
        return Look(f"{title} scaled by {method.scale:g}", f"ĥ{depth}", _COLOUR, rule, about)
    rule = (
        "Takes the open node with the best g × ĥ: its probability so far, times an "
        "optimistic guess at the rest."
    )
    return Look(title, f"ĥ{depth}", _COLOUR, rule, about)


class AstarNarrator(StepPhrases):
    def sentence(self, step: Step) -> str:
        node = step.node
        numbers = self.numbers
        if node.parent is None:
            return f"Starts at the root; {self.first_bounds(step)}"
        if step.log_runner_up is None:
            return f"{self.takes(node)}, the only open node"
        mine, next_best = self.numbers.pair(node.log_priority, step.log_runner_up)
        if not step.explored.children and self.method.scale < 1:
            return (
                f"Takes the leaf {self.name(node)} ({mine}), and stops: by the scaled bound no "
                f"open node is better than {next_best}"
            )
        if not step.explored.children:
            return (
                f"Takes the leaf {self.name(node)} ({mine}); no open node can beat it "
                f"({numbers.at_most} {next_best}), so it stops"
            )
        tie = log_tied(node.log_priority, step.log_runner_up)
        outcome = "ties for best and wins the tie" if tie else f"beats the runner-up ({next_best})"
        if self.method.parameter == 0:
            return f"Takes {self.name(node)} ({mine}), which {outcome}"
        product = f"{numbers.show(node.log_g)} {numbers.times} {numbers.show(node.log_h)} = {mine}"
        return f"Takes {self.name(node)}: its {numbers.measure} = {product} {outcome}"

    def first_bounds(self, step: Step) -> str:
        if self.method.parameter == 0:
            return self.children(step)
        first, *others = (
            f"{self.edge(child)} could reach {self.numbers.show(child.log_priority)}"
            for child in self.in_drawn_order(step)[:2]
        )
        bounds = ", and ".join([f"{first} {self.numbers.at_most}", *others])
        return f"{self.for_next_label(step)}, {self.numbers.measure} says that {bounds}"


def _why_lost(lost: LostBranch) -> str:
    guess, answer = lost.numbers.pair(lost.node.log_priority, lost.log_bar)
    return (
        f"{lost.name} was left open: its scaled bound ({guess}) did not beat this leaf ({answer})"
    )


def _reason(turn: Turn) -> str:
    return turn.best_one("open one")


def _too_early(turn: Turn, taken: Prefix) -> str:
    mine, best = show_pair(turn.records[taken].log_priority, turn.records[turn.due].log_priority)
    return (
        f"{turn.subject(taken)} has {turn.score(taken, mine)}, but {turn.name(turn.due)} has "
        f"{turn.score(turn.due, best)}."
    )


WORDS = SearchWords(
    choice=SearchChoice("A*, levels ahead", "inf"),
    look=_look,
    pseudocode={
        "start": "queue ← [root]",
        "loop": "repeat:",
        "take": "  node ← take the largest g × ĥ",
        "leaf": "  if node is a leaf: return it",
        "expand": "  find ĥ of its children; queue them",
    },
    ranks_within_levels=False,
    narrator=AstarNarrator,
    why_lost=_why_lost,
    coaching=Coaching(
        ranks_by_bound=True,
        reason=_reason,
        numbers=Turn.compare_waiting,
        too_early=_too_early,
        why_cut=None,
    ),
)
