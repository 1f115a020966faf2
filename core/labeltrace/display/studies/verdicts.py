"""What a lecturer would say about a finished study."""

from operator import itemgetter

from labeltrace.base.phrases import listing
from labeltrace.display.studies.study_words import is_exact, look_in, written
from labeltrace.experiments.studies.evaluation import Evaluation, Result


def verdict(evaluation: Evaluation) -> str:
    say = {
        "chains": _on_chains,
        "searches": _on_searches,
        "noise": _on_noise,
        "grades": _on_grades,
    }[evaluation.study]
    return " ".join(say(evaluation.results))


def _misses(result: Result, goal: str) -> str:
    share = 1 - result["optimal"]
    if not share:
        return f"finds {goal} on every row"
    return f"misses {goal} on {100 * share:.{2 if share < 0.001 else 1}f}% of the rows"


def _on_chains(results: list[Result]) -> list[str]:
    of = {each["method"]: each for each in results}
    said = []
    sure = [each for each in results if each["optimal"] == 1 and each["explored"]]
    if "greedy" in of and of["greedy"]["optimal"] is not None:
        said.append(f"Greedy search {_misses(of['greedy'], 'the most probable answer')}.")
    rivals = {
        "with the most probable answers": next(iter(sure), None),
        "with greedy's": of.get("greedy"),
        "without a chain": of.get("independent"),
    }
    losses = [f"{written('f1', r['subset_loss'])}% {how}" for how, r in rivals.items() if r]
    if sure and losses[1:]:
        said.append(f"The subset 0/1 loss is {listing(losses)}.")
    return said


def _on_searches(results: list[Result]) -> list[str]:
    """Say what greedy search misses, what it costs to miss nothing, and how the loss changes."""
    greedy = next((each for each in results if each["method"] == "greedy"), None)
    said = []
    if greedy and greedy["optimal"] is not None:
        said.append(
            f"Greedy search {_misses(greedy, 'the most probable answer')}, with {_calls(greedy)}."
        )
    proved = [each for each in results if is_exact(each["method"]) and not each["budget_reached"]]
    if not proved:
        if any(is_exact(each["method"]) for each in results):
            said.append("Every exact search ran out of nodes on some rows.")
        return said
    cheapest, quickest = (min(proved, key=itemgetter(cost)) for cost in ("evaluations", "seconds"))
    name, quickest_name = (
        f"{look_in('chains', each['method']).title} (method “{each['method']}”)"
        for each in (cheapest, quickest)
    )
    if cheapest is quickest:
        said.append(f"To miss none, use {name}: it makes {_calls(cheapest)}.")
    else:
        said.append(
            f"Of the searches that never miss, {name} needs the fewest calls "
            f"({cheapest['evaluations']:,.1f}), and {quickest_name} the least time."
        )
    if greedy and greedy["search_errors"]:
        before, after = (written("subset_loss", each["subset_loss"]) for each in (greedy, cheapest))
        said.append(f"Without misses, the subset 0/1 loss is {after}%, against greedy's {before}%.")
    return said


def _calls(result: Result) -> str:
    return f"{result['evaluations']:,.1f}".removesuffix(".0") + " model calls a row"


def _on_noise(results: list[Result]) -> list[str]:
    low, high = results[0]["noise"], results[-1]["noise"]
    if low == high:
        return []
    start = {each["method"]: each["explored"] for each in results if each["noise"] == low}
    ends = sorted((each for each in results if each["noise"] == high), key=lambda r: -r["explored"])
    changes = [
        f"{look_in('noise', each['method']).title} goes from "
        f"{written('explored', start[each['method']])} to {written('explored', each['explored'])} "
        f"nodes a row{' (some were cut short)' if each['budget_reached'] else ''}"
        for each in [ends[0], *ends[1:][-1:]]
    ]
    return [f"From {100 * low:g}% to {100 * high:g}% noise, {', and '.join(changes)}."]


def _on_grades(results: list[Result]) -> list[str]:
    of = {each["method"]: each for each in results}
    said = [f"Greedy {_misses(of['greedy'], 'the best expected F₁')}."] if "greedy" in of else []
    rivals = {"exact": "the optimal search", "greedy": "greedy", "br": "each label alone"}
    scores = [f"{written('f1', of[m]['f1'])}% for {name}" for m, name in rivals.items() if m in of]
    said += [f"True F₁ is {listing(scores)}."] if scores[1:] else []
    if (best := of.get("exact")) and best.get("claimed"):
        claimed, held = best["claimed"], best["recall"]
        said.append(
            f"The optimal intervals claim {claimed:.0%} of the true grades, and hold {held:.0%}."
        )
    return said + [
        f"“{look_in('grades', each['method']).title}” holds {each['recall']:.1%}, with "
        f"{written('width', each['width'])} grades for a label."
        for each in results
        if "coverage" in each
    ]
