"""What the samples are called, and the training that a scenario's row asks for."""

from typing import NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.experiments.trained_samples import Training, short_names
from labeltrace.scenarios.tree_scenario import SampleRow


class Sample(NamedTuple):
    title: str
    row: str
    question: str


SAMPLES = {
    "emotions": Sample("Emotions: real songs", "Song", "Which emotions does it stir?"),
    "yeast": Sample("Yeast: real genes", "Gene", "Which of 14 classes of function is it in?"),
    "digits": Sample("Digits: real handwriting", "Image", "Which segments should a display light?"),
}
SITE_NOISE_PERCENTS = (0, 10, 20, 30)


def training_of(sample: SampleRow) -> Training:
    names = short_names(sample.name)
    for unknown in (label for label in sample.first_labels if label not in names):
        raise InputError(f"{sample.name} has no label {quote(unknown)}: {', '.join(names)}.")
    order = tuple(map(names.index, dict.fromkeys([*sample.first_labels, *names])))
    top_half = sample.top_half and sample.name == "digits"
    return Training(sample.name, order, sample.noise_percent, top_half, sample.model)


def is_in_every_site(training: Training) -> bool:
    is_usual = training.model == "logistic" and list(training.order) == sorted(training.order)
    return is_usual and training.noise_percent in SITE_NOISE_PERCENTS
