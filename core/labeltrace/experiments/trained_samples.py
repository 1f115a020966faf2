"""The models behind the samples' rows. Each is trained once, or else it was trained beforehand."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, Protocol

from labeltrace.base.caching import Cache
from labeltrace.data.columns.dataset import Dataset
from labeltrace.data.samples.catalogue import SAMPLE_NAMES, load_sample
from labeltrace.data.samples.digits import IMAGE_SIDE
from labeltrace.data.samples.personality import ANSWERS
from labeltrace.experiments.held_out_rows import HeldOutPosteriors, HeldOutRows
from labeltrace.experiments.models import Model
from labeltrace.experiments.split import hold_out_a_third


class Training(NamedTuple):
    name: str
    order: tuple[int, ...]
    noise_percent: int
    top_half: bool
    model: Model

    def seen(self, features: Any) -> Any:
        """Return the columns that the model is shown."""
        return features[:, : IMAGE_SIDE**2 // 2] if self.top_half else features


class Pretrained(Protocol):
    """Models that were trained beforehand, for a host that cannot train. It refuses others."""

    questions: tuple[str, ...]
    """The answers of the questionnaire that it can predict."""

    def trainings(self, name: str) -> Sequence[Training]: ...

    def held_out_data(self, name: str) -> Dataset: ...

    def trained(self, training: Training) -> HeldOutRows: ...

    def trained_on_answers(
        self, questions: tuple[str, ...], ordinal: bool
    ) -> HeldOutPosteriors: ...


_PRETRAINED: ContextVar[Pretrained | None] = ContextVar("pretrained", default=None)
_LOADED = Cache[Dataset]("sample", len(SAMPLE_NAMES))
_HELD_OUT = Cache[Dataset]("held-out rows", len(SAMPLE_NAMES))
_TRAINED = Cache[HeldOutRows]("chain", 16, is_slow=True)
_TRAINED_ON_ANSWERS = Cache[HeldOutPosteriors]("posteriors", 16, is_slow=True)


@contextmanager
def using_pretrained(pretrained: Pretrained) -> Iterator[None]:
    token = _PRETRAINED.set(pretrained)
    try:
        yield
    finally:
        _PRETRAINED.reset(token)


def pretrained_in_use() -> Pretrained | None:
    return _PRETRAINED.get()


def sample_data(name: str) -> Dataset:
    return _LOADED.get(name, partial(load_sample, name))


def held_out_data(name: str) -> Dataset:
    """Return the third of a sample that no model is trained on."""
    if pretrained := pretrained_in_use():
        return pretrained.held_out_data(name)
    return _HELD_OUT.get(name, partial(_held_out_part, name))


def short_names(name: str) -> list[str]:
    """Return label names short enough for a column of the tree: "happy" for "happy-pleased"."""
    return [label.split("-")[0] for label in held_out_data(name).label_names]


def trained(training: Training) -> HeldOutRows:
    if pretrained := pretrained_in_use():
        return pretrained.trained(training)
    return _TRAINED.get(training, partial(_train, training))


def trained_on_answers(questions: tuple[str, ...], ordinal: bool) -> HeldOutPosteriors:
    """Return held-out posteriors of these answers of the questionnaire, given the others."""
    if pretrained := pretrained_in_use():
        return pretrained.trained_on_answers(questions, ordinal)

    def train() -> HeldOutPosteriors:
        from labeltrace.experiments.held_out_grades import HeldOutGrades

        data = load_sample("bfi", labels=questions)
        return HeldOutGrades(data.X, data.Y, data.label_names, ANSWERS, ordinal=ordinal)

    return _TRAINED_ON_ANSWERS.get((questions, ordinal), train)


def _held_out_part(name: str) -> Dataset:
    data = sample_data(name)
    _, rows = hold_out_a_third(len(data.Y))
    return replace(data, X=data.X[rows], Y=data.Y[rows], rows=rows)


def _train(training: Training) -> HeldOutRows:
    from labeltrace.experiments.held_out import HeldOut  # scikit-learn is slow to import

    data, names = sample_data(training.name), short_names(training.name)
    noise = training.noise_percent / 100
    features = training.seen(data.X)
    return HeldOut(features, data.Y, names, training.order, noise, training.model, with_alone=True)
