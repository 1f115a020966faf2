"""What methods, nodes and answers are called on screen, and each method's colour."""

from collections.abc import Sequence

from labeltrace.chains.searching.events import NodeRecord
from labeltrace.chains.searching.methods import parse_method
from labeltrace.display.look import Look

_LOOKS = {
    "greedy": Look("GS", "greedy", "#E69F00", "Takes the likelier child and never looks back."),
    "beam": Look("BS({})", "beam", "#3A9BD9", "Keeps the best {} of each level and cuts the rest."),
    "epsilon": Look(
        "ε-A({})",
        "approximate",
        "#009E73",
        "Takes the most probable open node, but queues only those above ε = {}.",
    ),
    "astar": Look(
        "A*(ĥ{})",
        "best first",
        "#CC79A7",
        "Takes the open node with the best g × ĥ: its probability so far, times an "
        "optimistic guess at the rest.",
    ),
    "sample": Look(
        "Sample({})",
        "(not in the paper)",
        "#8B6FD6",
        "Draws {} paths at random, each edge with its probability, and keeps the most probable.",
    ),
    "exhaustive": Look("ES", "exhaustive", "#8C8C8C", "Visits every node, no before yes."),
    "exact": Look(
        "Branch and bound",
        "(not in the paper)",
        "#D55E00",
        "Goes down the likelier child first, and cuts whatever cannot beat the best leaf so far.",
    ),
}
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def look_of(method: str) -> Look:
    parsed = parse_method(method)
    look, setting = _LOOKS[parsed.name], parsed.setting
    if parsed.name == "astar":
        setting = "∞" if setting == "inf" else setting.translate(_RAISED)
    if parsed.name == "epsilon" and parsed.parameter == 0:
        look = look._replace(family="uniform cost")
    if parsed.name == "sample":
        seed = "" if parsed.seed is None else f"@{parsed.seed}"
        look = look._replace(title=f"Sample({{}}{seed}{', frequent' * parsed.by_count})")
    if parsed.by_count:
        look = look._replace(rule=look.rule.replace("most probable", "most frequent"))
    if parsed.scale < 1:
        scale = f"{parsed.scale:g}"
        look = look._replace(
            title=f"A*(ĥ{{}}, × {scale})",
            family="scaled",
            rule=f"Takes the best g × ĥ, but with each factor of ĥ multiplied by {scale}, so the "
            "guess can be too low.",
        )
    return look._replace(title=look.title.format(setting), rule=look.rule.format(setting))


def yes_or_no(value: int | None) -> str:
    return "yes" if value else "no"


def node_name(node: NodeRecord, labels: Sequence[str]) -> str:
    """The last decision on the way to a node, as in "happy = yes"."""
    return f"{labels[node.depth - 1]} = {yes_or_no(node.value)}" if node.depth else "the root"
