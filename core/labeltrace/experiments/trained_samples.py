"""The models behind the samples' rows. Each is trained once."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from labeltrace.base.caching import SharedCache
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.samples.catalogue import SAMPLE_NAMES, load_sample
from labeltrace.data.samples.digits import IMAGE_SIDE
from labeltrace.data.samples.personality import ANSWERS
from labeltrace.experiments.models import Model

if TYPE_CHECKING:
    from labeltrace.experiments.held_out import HeldOut
    from labeltrace.experiments.held_out_grades import HeldOutGrades


class Training(NamedTuple):
    name: str
    order: tuple[int, ...]
    noise_percent: int
    top_half: bool
    model: Model


_LOADED = SharedCache[Dataset](len(SAMPLE_NAMES))
_TRAINED: SharedCache[HeldOut] = SharedCache(48)
_TRAINED_ON_ANSWERS: SharedCache[HeldOutGrades] = SharedCache(32)


def sample_data(name: str) -> Dataset:
    return _LOADED.get(name, partial(load_sample, name))


def short_names(name: str) -> list[str]:
    """A column of the tree has room for "happy", not for "happy-pleased"."""
    return [label.split("-")[0] for label in sample_data(name).label_names]


def trained(training: Training) -> HeldOut:
    return _TRAINED.get(training, partial(_train, training))


def trained_on_answers(questions: tuple[str, ...], ordinal: bool) -> HeldOutGrades:
    """Predicts these answers of the questionnaire from the others."""

    def train() -> HeldOutGrades:
        from labeltrace.experiments.held_out_grades import HeldOutGrades

        data = load_sample("bfi", labels=questions)
        return HeldOutGrades(data.X, data.Y, data.label_names, ANSWERS, ordinal=ordinal)

    return _TRAINED_ON_ANSWERS.get((questions, ordinal), train)


def _train(training: Training) -> HeldOut:
    from labeltrace.experiments.held_out import HeldOut  # scikit-learn is slow to import

    data, names = sample_data(training.name), short_names(training.name)
    features = data.X[:, : IMAGE_SIDE**2 // 2] if training.top_half else data.X
    return HeldOut(
        features, data.Y, names, training.order, training.noise_percent / 100, training.model
    )
