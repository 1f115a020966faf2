"""What a lecturer would say about a finished study."""

from labeltrace.display.studies.names import look_in, written
from labeltrace.experiments.studies.evaluation import Evaluation, Result


def verdict(evaluation: Evaluation) -> str:
    say = {"chains": _on_chains, "noise": _on_noise, "grades": _on_grades}[evaluation.study]
    return " ".join(say(evaluation.results))


def _missed(result: Result) -> str:
    share = 1 - result["optimal"]
    return "no row" if not share else f"{100 * share:.{2 if share < 0.001 else 1}f}% of the rows"


def _on_chains(results: list[Result]) -> list[str]:
    greedy = [
        each for each in results if each["method"] == "greedy" and each["optimal"] is not None
    ]
    said = [f"Greedy misses the most probable answer on {_missed(each)}." for each in greedy]
    if sure := [each for each in results if each["optimal"] == 1 and each["explored"]]:
        nodes, work = (
            min(sure, key=lambda each: each[cost]) for cost in ("explored", "evaluations")
        )
        first, second = (look_in("chains", each["method"]).title for each in (nodes, work))
        also = "and evaluations" if nodes is work else f"and {second} the fewest evaluations"
        said.append(f"Of the searches that never miss, {first} needs the fewest nodes {also}.")
    return said


def _on_noise(results: list[Result]) -> list[str]:
    low, high = results[0]["noise"], results[-1]["noise"]
    if low == high:
        return []
    start = {each["method"]: each["explored"] for each in results if each["noise"] == low}
    ends = sorted((each for each in results if each["noise"] == high), key=lambda r: -r["explored"])
    changes = [
        f"{look_in('noise', each['method']).title} from "
        f"{written('explored', start[each['method']])} "
        f"to {'at least ' * bool(each['budget_reached'])}{written('explored', each['explored'])}"
        for each in [ends[0], *ends[1:][-1:]]
    ]
    span = f"From {100 * low:g}% to {100 * high:g}% noise"
    return [f"{span}, the nodes explored change for {', and for '.join(changes)}."]


def _on_grades(results: list[Result]) -> list[str]:
    greedy = [each for each in results if each["method"] == "greedy"]
    said = [f"GML_nd misses the best expected F₁ on {_missed(each)}." for each in greedy]
    top = max(each["f1"] for each in results)
    best = [look_in("grades", each["method"]).title for each in results if each["f1"] == top]
    return [*said, f"The highest true F₁ is {written('f1', top)}%, by {' and '.join(best)}."]
