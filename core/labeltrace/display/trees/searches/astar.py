"""A* on screen."""

from labeltrace.base.ties import log_tied
from labeltrace.chains.searching.settings import Method
from labeltrace.chains.trees.node import Prefix, spell
from labeltrace.display.look import Look
from labeltrace.display.trees.numbers import show, show_pair
from labeltrace.display.trees.searches.record import Coaching, LostBranch, SearchChoice, SearchWords
from labeltrace.display.trees.step_phrases import StepPhrases
from labeltrace.display.trees.steps import Step
from labeltrace.display.trees.turn import Turn

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_COLOUR = "#CC79A7"


def _look(method: Method) -> Look:
    depth = "∞" if method.setting == "inf" else method.setting.translate(_RAISED)
    title = "A*" if method.setting == "inf" else f"A* of depth {method.setting}"
    if method.scale < 1:
        rule = (
            f"Takes the best g × ĥ, but with each factor of ĥ multiplied by {method.scale:g}, so "
            "the guess can be too low."
        )
        return Look(f"{title} scaled by {method.scale:g}", f"ĥ{depth}", _COLOUR, rule)
    rule = (
        "Takes the open node with the best g × ĥ: its probability so far, times an "
        "optimistic guess at the rest."
    )
    return Look(title, f"ĥ{depth}", _COLOUR, rule)


class AstarNarrator(StepPhrases):
    def sentence(self, step: Step) -> str:
        node = step.node
        if step.log_runner_up is None:
            no, yes = step.explored.children
            return (
                f"Starts at the root; {self.for_next_label(step)}, g × ĥ says that yes could reach "
                f"{show(yes.log_priority)} at most, and no could reach {show(no.log_priority)}"
            )
        mine, next_best = show_pair(node.log_priority, step.log_runner_up)
        if not step.explored.children and self.method.scale < 1:
            return (
                f"Takes the leaf at {self.name(node)} ({mine}), and stops: by the scaled bound no "
                f"open node is worth more than {next_best}"
            )
        if not step.explored.children:
            return (
                f"Takes the leaf at {self.name(node)} ({mine}); no open node can beat it "
                f"(at most {next_best}), so it stops"
            )
        tie = log_tied(node.log_priority, step.log_runner_up)
        outcome = "ties for best and wins the tie" if tie else f"beats the runner-up ({next_best})"
        product = f"{show(node.log_g)} × {show(node.log_h)} = {mine}"
        return f"Takes {self.name(node)}: its g × ĥ = {product} {outcome}"


def _why_lost(lost: LostBranch) -> str:
    guess, answer = show_pair(lost.node.log_priority, lost.log_bar)
    return (
        f"{lost.name} was left open: its scaled bound ({guess}) did not beat this leaf ({answer})"
    )


def _reason(turn: Turn) -> str:
    return turn.best_one("open one")


def _too_early(turn: Turn, taken: Prefix) -> str:
    mine, best = show_pair(turn.records[taken].log_priority, turn.records[turn.due].log_priority)
    return (
        f"Node {spell(taken)} has {turn.score(taken, mine)}, but node {spell(turn.due)} has "
        f"{turn.score(turn.due, best)}."
    )


WORDS = SearchWords(
    choice=SearchChoice("A*, depth", "inf"),
    look=_look,
    pseudocode={
        "start": "queue ← [root]",
        "loop": "repeat:",
        "take": "  node ← take the largest g × ĥ",
        "leaf": "  if node is a leaf: return it",
        "expand": "  find ĥ of both children; queue them",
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
