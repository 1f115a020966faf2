"""What a reviewer would want to hear about two searches."""

from labeltrace.base.phrases import counted
from labeltrace.display.studies.study_words import look_in, written_p
from labeltrace.experiments.pairs.difference import SIGNIFICANT
from labeltrace.experiments.pairs.pair import Contest, Pair
from labeltrace.experiments.studies.evaluation import Evaluation


def titles_of(study: str, methods: tuple[str, ...]) -> tuple[str, str]:
    first, second = (look_in(study, method).title for method in methods)
    return (first, second) if first != second else (methods[0], methods[1])


def titles(pair: Pair) -> tuple[str, str]:
    return titles_of(pair.study, (pair.first, pair.second))


def points(share: float) -> str:
    """Percentage points, with a sign."""
    return f"{round(100 * share, 2) + 0.0:+.2f}".replace("-", "−")


def p_phrase(p: float) -> str:
    text = written_p(p)
    if text == written_p(SIGNIFICANT) and p != SIGNIFICANT:  # or it would hide which side it is on
        text = f"{p:.4f}"
    return f"p {text}" if text.startswith("<") else f"p = {text}"


def verdict(pair: Pair) -> str:
    first, second = titles(pair)
    if pair.agree == pair.rows:
        return f"These data cannot tell them apart: {first} and {second} agree on every row."
    if pair.p >= SIGNIFICANT:
        return (
            f"These data cannot tell them apart: the gap between {first} and {second} could well "
            f"be luck ({p_phrase(pair.p)})."
        )
    winner, loser = (second, first) if pair.difference > 0 else (first, second)
    merit = "gets more rows wholly right" if pair.study == "chains" else "has a higher F₁"
    return (
        f"On these data, {winner} {merit} than {loser}, by {100 * abs(pair.difference):.2f} "
        f"points, which is more than luck would explain ({p_phrase(pair.p)})."
    )


def evidence(pair: Pair) -> str:
    (first, second), (low, high) = titles(pair), pair.interval
    if pair.agree == pair.rows:
        return f"All {counted(pair.rows, 'row')} get the same answer from both."
    wins = "only {} is right" if pair.study == "chains" else "{} has the higher F₁"
    said = (
        f"They agree on {pair.agree:,} of {counted(pair.rows, 'row')}. Of the others, "
        f"{wins.format(first)} on {pair.first_only_right:,}, and {wins.format(second)} on "
        f"{pair.second_only_right:,}. The gain of {second} is {points(pair.difference)} points "
        f"(95% interval {points(low)} to {points(high)})."
    )
    if (pair.p < SIGNIFICANT) == (low > 0 or high < 0):
        return said
    return f"{said} The interval is approximate; where it and p disagree, go by p."


def on_orders(pair: Pair) -> str:
    """Empty without any."""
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
