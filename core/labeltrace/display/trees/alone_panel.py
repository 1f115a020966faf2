"""What classifiers without a chain say, as a panel. It has no tree, since nothing is searched."""

from labeltrace.base.numbers import log
from labeltrace.base.phrases import labels_on
from labeltrace.chains.judging.comparison import Comparison
from labeltrace.chains.trees.node import spell
from labeltrace.display.look import Look
from labeltrace.display.trees.numbers import show
from labeltrace.display.trees.panel import Json

ALONE = Look(
    "Each label alone",
    "no chain",
    "#8B6FD6",
    "One classifier for each label, blind to the others. Above one half is a yes.",
)


def answer_alone(probabilities: tuple[float, ...]) -> tuple[int, ...]:
    return tuple(int(yes > 0.5) for yes in probabilities)


def describe_alone(probabilities: tuple[float, ...], comparison: Comparison) -> Json:
    answer, labels = answer_alone(probabilities), comparison.tree.labels
    closing = "Nothing checks that these answers fit together."
    if comparison.truth is not None:
        closing += f" They are {'' if answer == comparison.truth else 'not '}the true labels."
    return {
        "title": ALONE.title,
        "aside": ALONE.aside,
        "colour": ALONE.colour,
        "alone": {
            "shares": [round(yes, 4) for yes in probabilities],
            "numbers": [show(log(yes)) for yes in probabilities],
            "rule": ALONE.rule,
            "closing": closing,
            "code": spell(answer),
            "names": labels_on(answer, labels),
        },
    }
