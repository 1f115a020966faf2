"""A student's order of nodes as a panel. It shows what was taken, and no cuts: in an exercise
those would give the next move away."""

from dataclasses import dataclass

from labeltrace.base.phrases import counted
from labeltrace.base.ties import log_above
from labeltrace.chains.judging.referee import Ruling
from labeltrace.chains.trees.node import Prefix, spell
from labeltrace.display.trees.feedback import Feedback
from labeltrace.display.trees.layout import Drawing
from labeltrace.display.trees.names import names_of
from labeltrace.display.trees.numbers import show
from labeltrace.display.trees.panel import Json
from labeltrace.display.trees.searches.catalogue import look_of

_COLOUR = "#607D8B"


@dataclass(frozen=True)
class StudentOrder:
    name: str
    ruling: Ruling
    under_way: bool = False
    """The student is still at it, so stopping here is no mistake."""


def describe_order(student: StudentOrder, drawing: Drawing) -> Json:
    ruling, names = student.ruling, names_of(drawing.oracle.tree)
    look = look_of(ruling.reference.method)
    walked = _possible_start(ruling.order, len(names.labels))
    mistake = "" if student.under_way else Feedback(ruling, typed=True).mistake()
    met: dict[int, Json] = {0: {"node": 0, "open": 0}}
    frames = [_frame(-1, -1, f"An order of nodes, checked against {look.title}.", 0)]
    best = -1
    for step, prefix in enumerate([(), *walked], start=1):
        index = drawing.add_path(prefix)
        met[index]["explored"] = step
        log_g = drawing.nodes[index].log_g
        inner = not drawing.oracle.is_leaf(drawing.nodes[index])
        for child in drawing.unfold(index):
            met[child] = {"node": child, "open": step}
        if not inner and (best < 0 or log_above(log_g, drawing.nodes[best].log_g)):
            best = index
        sentence = "Starts at the root."
        if prefix:
            code = "" if student.under_way else f"node {spell(prefix)}, "
            sentence = f"Takes {code}{names.node(prefix)} ({show(log_g)})"
            sentence += ": right." if step <= ruling.n_right + 1 else ", after the mistake."
        if mistake and step == min(ruling.n_right + 2, len(walked) + 1):
            sentence = f"First mistake: {mistake}"
        evaluations = frames[-1]["evaluations"] + (1 if inner else 0)
        frames.append(_frame(index, best, sentence, evaluations) | drawing.text_at(index))
    ranked = sorted(met.values(), key=lambda entry: drawing.nodes[entry["node"]])
    replay = {"frames": frames, "met": ranked, "lookAhead": 0, "pseudocode": [], "miss": None}
    answer = drawing.nodes[best] if best >= 0 else None
    fault = f"{counted(ruling.n_right, 'step')} right, then a mistake"
    return {
        "title": look.title if student.under_way else student.name,
        "aside": "" if student.under_way else f"as {look.title}",
        "colour": look.colour if student.under_way else _COLOUR,
        "replay": replay | {"byHand": True, "unanswered": student.under_way or best < 0},
        "result": {
            "code": names.code(answer.prefix) if answer else "",
            "names": names.answer(answer.prefix) if answer else "no leaf",
            "probability": show(answer.log_g) if answer else "",
            "judgement": fault if mistake else "every step right",
            "optimal": not mistake,
            "explored": len(walked) + 1,
            "evaluations": frames[-1]["evaluations"],
        },
    }


def _possible_start(order: tuple[Prefix, ...], n_labels: int) -> list[Prefix]:
    """Return the order up to its first node that no search could take."""
    walked: dict[Prefix, None] = {(): None}
    for prefix in order:
        if len(prefix) > n_labels or prefix in walked or prefix[:-1] not in walked:
            break
        walked[prefix] = None
    return list(walked)[1:]


def _frame(node: int, best: int, sentence: str, evaluations: int) -> Json:
    return {
        "node": node,
        "best": best,
        "sentence": sentence,
        "line": 0,
        "evaluations": evaluations,
        "unresolved": "",
        "logUnresolved": None,
        "certified": False,
    }
