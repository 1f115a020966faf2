"""The chains behind the samples' rows. Each is trained once."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from labeltrace.base.caching import SharedCache
from labeltrace.base.errors import InputError, quote
from labeltrace.data.dataset import Dataset
from labeltrace.data.digits import IMAGE_SIDE
from labeltrace.data.samples import SAMPLE_NAMES, load_sample
from labeltrace.experiments.models import Model
from labeltrace.sharing.tree_scenario import SampleRow

if TYPE_CHECKING:
    from labeltrace.experiments.held_out import HeldOut


class Sample(NamedTuple):
    title: str
    row: str
    question: str


SAMPLES = {
    "emotions": Sample("Emotions: real songs", "Song", "Which emotions does it stir?"),
    "yeast": Sample("Yeast: real genes", "Gene", "Which of 14 classes of function is it in?"),
    "digits": Sample("Digits: real handwriting", "Image", "Which segments should a display light?"),
}


class Training(NamedTuple):
    name: str
    order: tuple[int, ...]
    noise_percent: int
    top_half: bool
    model: Model


LOADED = SharedCache[Dataset](len(SAMPLE_NAMES))
TRAINED: SharedCache[HeldOut] = SharedCache(48)


def sample_data(name: str) -> Dataset:
    return LOADED.get(name, partial(load_sample, name))


def short_names(name: str) -> list[str]:
    """A column of the tree has room for "happy", not for "happy-pleased"."""
    return [label.split("-")[0] for label in sample_data(name).label_names]


def training_of(sample: SampleRow) -> Training:
    names = short_names(sample.name)
    for unknown in (label for label in sample.first_labels if label not in names):
        raise InputError(f"{sample.name} has no label {quote(unknown)}: {', '.join(names)}.")
    order = tuple(map(names.index, dict.fromkeys([*sample.first_labels, *names])))
    top_half = sample.top_half and sample.name == "digits"
    return Training(sample.name, order, sample.noise_percent, top_half, sample.model)


def trained(training: Training) -> HeldOut:
    return TRAINED.get(training, partial(_train, training))


def _train(training: Training) -> HeldOut:
    from labeltrace.experiments.held_out import HeldOut  # scikit-learn is slow to import

    data, names = sample_data(training.name), short_names(training.name)
    features = data.X[:, : IMAGE_SIDE**2 // 2] if training.top_half else data.X
    return HeldOut(
        features, data.Y, names, training.order, training.noise_percent / 100, training.model
    )
