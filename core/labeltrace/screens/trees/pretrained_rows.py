"""Where nothing can be trained, a sample offers the chains that were trained beforehand."""

from labeltrace.experiments.trained_samples import Pretrained, Training, short_names
from labeltrace.scenarios.samples import training_of
from labeltrace.scenarios.tree_scenario import SampleRow
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.controls import Note, Part, Select

_ELSEWHERE = "Other models, label orders and noise levels need training, which is in the full app."


def controls(row: SampleRow, pretrained: Pretrained) -> list[Part]:
    offered = _offered(row, pretrained)
    titles = {str(place): _title(training) for place, training in enumerate(offered)}
    shown = str(offered.index(training_of(row)))
    return [Select("Trained with", "pretrained", shown, titles), Note(_ELSEWHERE, "caption")]


def chosen(row: SampleRow, action: Action, pretrained: Pretrained) -> SampleRow:
    offered = _offered(row, pretrained)
    training = offered[action.whole_number("The choice", 0, len(offered) - 1)]
    return row.but(first_labels=_first_labels(training), noise_percent=training.noise_percent)


def _offered(row: SampleRow, pretrained: Pretrained) -> list[Training]:
    top_half = training_of(row).top_half
    return [
        training for training in pretrained.trainings(row.name) if training.top_half == top_half
    ]


def _title(training: Training) -> str:
    noise = f"{training.noise_percent}% label noise" if training.noise_percent else "No label noise"
    first = _first_labels(training)
    return f"{noise}; first {', '.join(first)}" if first else noise


def _first_labels(training: Training) -> tuple[str, ...]:
    """Return the fewest first labels that give its order, the rest following as in the data."""
    names, first = short_names(training.name), list(training.order)
    rest: list[int] = []
    while first and (not rest or first[-1] < rest[0]):
        rest.insert(0, first.pop())
    return tuple(names[column] for column in first)
