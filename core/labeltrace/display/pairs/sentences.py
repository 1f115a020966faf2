"""What a reviewer would want to hear about two searches."""

from labeltrace.base.phrases import counted
from labeltrace.base.ties import TOLERANCE
from labeltrace.display.studies.study_words import look_in, written_p
from labeltrace.experiments.pairs.difference import FEWEST_ROWS_TO_RESAMPLE, SIGNIFICANT
from labeltrace.experiments.pairs.pair import Contest, Pair
from labeltrace.experiments.studies.evaluation import Evaluation


def titles_of(study: str, methods: tuple[str, ...]) -> tuple[str, str]:
    first, second = (look_in(study, method).title for method in methods)
    return (first, second) if first != second else (methods[0], methods[1])


def titles(pair: Pair) -> tuple[str, str]:
    return titles_of(pair.study, (pair.first, pair.second))


def cost_name(unit: str) -> str:
    """Return what a reader calls a pair's `cost_unit`."""
    return "model calls" if unit == "evaluations" else unit


def points(share: float) -> str:
    """Format a share as percentage points, with a sign."""
    return f"{round(100 * share, 2) + 0.0:+.2f}".replace("-", "−")


def p_phrase(p: float) -> str:
    text = written_p(p)
    if text == written_p(SIGNIFICANT) and p != SIGNIFICANT:  # or it would hide which side it is on
        text = f"{p:.4f}"
    return f"p {text}" if text.startswith("<") else f"p = {text}"


def verdict(pair: Pair) -> str:
    first, second = titles(pair)
    if pair.agree == pair.rows:
        return f"These data cannot tell them apart: {first} always answers as {second} does."
    winner, loser = (second, first) if pair.difference > 0 else (first, second)
    if abs(pair.difference) < TOLERANCE:
        return f"These data cannot tell them apart: {first} does just as well as {second}."
    if pair.p >= SIGNIFICANT:
        return (
            f"These data cannot tell them apart: the lead of {winner} over {loser} could well "
            f"be luck ({p_phrase(pair.p)})."
        )
    merit = "gets more rows wholly right" if pair.study == "chains" else "has a higher F₁"
    return (
        f"On these data, {winner} {merit} than {loser}, by {100 * abs(pair.difference):.2f} "
        f"points, which is more than luck would explain ({p_phrase(pair.p)})."
    )


def evidence(pair: Pair) -> str:
    return f"{_counts(pair)} {on_gain(pair)}"


def on_gain(pair: Pair) -> str:
    return f"{_interval(pair)} {_in_other_orders(pair)}".strip()


def _counts(pair: Pair) -> str:
    (first, second), is_graded = titles(pair), pair.study == "grades"
    if pair.agree == pair.rows:
        return f"All {counted(pair.rows, 'row')} get the same answer from both."
    start = f"They agree on {pair.agree:,} of {counted(pair.rows, 'row')}."
    if not pair.first_only_right + pair.second_only_right:
        return f"{start} On the others, {'their F₁ is equal' if is_graded else 'both are wrong'}."
    wins = "{} has the higher F₁" if is_graded else "only {} is right"
    return (
        f"{start} Of the others, {wins.format(first)} on {pair.first_only_right:,}, and "
        f"{wins.format(second)} on {pair.second_only_right:,}."
    )


def _interval(pair: Pair) -> str:
    gain = f"The gain of {titles(pair)[1]} is {points(pair.difference)} points"
    if pair.interval is None:
        return (
            f"{gain}. There is no 95% interval: their F₁ differs on fewer than "
            f"{FEWEST_ROWS_TO_RESAMPLE} rows, and resampling so few would make it too narrow."
        )
    low, high = pair.interval
    said = f"{gain} (95% interval {points(low)} to {points(high)})."
    if (pair.p < SIGNIFICANT) != (low > 0 or high < 0):
        return f"{said} This is a borderline case, and the verdict goes by p."
    return said


def _in_other_orders(pair: Pair) -> str:
    if not pair.orders:
        return ""
    first, second = titles(pair)
    gaps = [c.difference for c in pair.orders if c.p < SIGNIFICANT]
    start = f"Under {counted(len(pair.orders), 'other label order')},"
    if not gaps:
        return f"{start} the data never tell them apart."
    wins = {first: sum(gap < 0 for gap in gaps), second: sum(gap > 0 for gap in gaps)}
    clear = [f"{title} is clearly better in {count}" for title, count in wins.items() if count]
    return f"{start} {', and '.join(clear)}."


def on_orders(pair: Pair) -> str:
    """Return sentences on how the label order moves the loss; empty without other orders."""
    if not pair.orders:
        return ""
    contests: list[Contest] = [pair, *pair.orders]
    losses = (
        [1 - each.first_score for each in contests],
        [1 - each.second_score for each in contests],
    )
    ranges = [
        f"from {min(own):.1%} to {max(own):.1%} for {title}"
        for own, title in zip(losses, titles(pair), strict=True)
    ]
    by_order = max(max(own) - min(own) for own in losses)
    by_search = max(abs(each.difference) for each in contests)
    return (
        f"Over {len(contests)} label orders, the loss runs {ranges[0]}, and {ranges[1]}. The order "
        f"moves it by up to {100 * by_order:.1f} points, and the choice of search by up to "
        f"{100 * by_search:.1f}."
    )


def cautions(evaluation: Evaluation) -> list[str]:
    return [
        f"{look_in(evaluation.study, each['method']).title} was cut short at "
        f"{counted(evaluation.protocol['max_nodes'], 'node')} on {counted(spent, 'row')}, and "
        "completed those greedily."
        for each in evaluation.results
        if (spent := each.get("budget_reached"))
    ]
