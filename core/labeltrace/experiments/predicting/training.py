"""Trains the model that a user asks for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.model.estimator import ProbabilisticChain
from labeltrace.data.columns.dataset import Dataset
from labeltrace.experiments.classifier import Classifier
from labeltrace.experiments.models import gap_filler, learning_rows
from labeltrace.experiments.split import SEED, hold_out_a_third
from labeltrace.grades.judging.claims import claim_of
from labeltrace.grades.model.estimator import IntervalClassifier
from labeltrace.grades.posteriors.scale import positions_on

_FEWEST_ROWS_FOR_A_TRIAL = 60


@dataclass(frozen=True)
class Recipe:
    classifier: Classifier | None = None
    """None for the logistic default."""
    method: str = "exact"
    loss: str = "subset"
    beta: float = 1.0
    C: float | str = 1.0
    marginals: bool = False
    n_jobs: int | None = None
    coverage: float | None = None


class Trained(NamedTuple):
    model: ProbabilisticChain | IntervalClassifier
    data: Dataset
    """With its words weighted as in training."""
    fill: Callable[[Any], Any]
    """Fills the gaps of new rows, and makes them readable for the classifier."""
    marginals: bool


def prepared(data: Dataset, training: Any, recipe: Recipe) -> Dataset:
    """Return the data with its words weighted as they will be for training on these rows."""
    learning = learning_rows(training, recipe.coverage)
    return data if len(learning) == len(data.Y) else data.fitted_on(learning)


def trained(data: Dataset, training: Any, recipe: Recipe) -> Trained:
    """Train a model on the `training` rows of `data`. Stray values are left to the data's notes,
    which know the file's rows."""
    _check_suits(recipe, data)
    data = prepared(data, training, recipe)
    learning = learning_rows(training, recipe.coverage)
    known, truth = data.X[training], data.Y[training]
    fill_gaps = gap_filler(known if len(learning) == len(training) else data.X[learning])
    classifier = recipe.classifier
    base = classifier.estimator(len(learning), SEED) if classifier else None

    def fill(features: Any) -> Any:
        return classifier.readable(fill_gaps(features)) if classifier else fill_gaps(features)

    if data.grades is None:
        settings = {name: getattr(recipe, name) for name in ("C", "loss", "beta", "n_jobs")}
        chain = ProbabilisticChain(base, recipe.method, verbose=False, **settings)
        chain._fit(fill(known), truth, data.label_names)
        return Trained(chain, data, fill, recipe.marginals)
    if base is None:
        from labeltrace.grades.model.one_vs_rest import OneVsRestLogistic

        base = OneVsRestLogistic(recipe.C)
    model = IntervalClassifier(
        base, recipe.method, recipe.beta, data.grades, coverage=recipe.coverage
    )
    model._fit(fill(known), truth, data.label_names)
    return Trained(model, data, fill, marginals=False)


def remarks_on_claims(data: Dataset, recipe: Recipe, fitted: Trained | None = None) -> list[str]:
    """Return a remark on what such intervals claim and hold, on a held-out third of the data.
    `fitted` spares the training, if it was trained on the other rows."""
    if data.grades is None or len(data.Y) < _FEWEST_ROWS_FOR_A_TRIAL:
        return []
    training, held_out = hold_out_a_third(len(data.Y))
    model, data, fill, _ = fitted or trained(data, training, recipe)
    assert isinstance(model, IntervalClassifier), "the labels are grades"
    posteriors = model.predict_proba(fill(data.X[held_out]))
    truth = positions_on(model.grades_, data.Y[held_out], data.label_names)
    claimed, held = claim_of(posteriors, model._intervals_of(posteriors), truth)
    start = f"On {len(held_out):,} held-out rows, intervals like these"
    if recipe.coverage is None:
        return [
            f"{start} claimed {claimed:.0%} of the true grades and held {held:.0%}. They aim at "
            "the best F, and promise nothing; for a promise, ask for a coverage."
        ]
    return [
        f"{start} held {held:.0%} of the true grades. The promise of {100 * recipe.coverage:g}% "
        "is for each label, on average over rows like the training rows, and not for any one row."
    ]


def _check_suits(recipe: Recipe, data: Dataset) -> None:
    labels = f"The labels of {quote(data.name)}"
    if data.grades is None and recipe.coverage is not None:
        raise InputError(f"{labels} are yes and no. Coverage is for intervals of grades.")
    if data.grades is not None and (recipe.loss != "subset" or recipe.marginals):
        raise InputError(f"{labels} have grades, so there is no loss to choose, and no marginal.")
