"""The base classifiers that the app and the commands offer, with gap filling and warnings."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from labeltrace.grades.searching.promise import HOLD_BACK_SEED, checked_coverage, hold_back

Model = Literal["logistic", "boosted", "forest", "neighbours"]

MODELS: dict[Model, str] = {
    "logistic": "Logistic regression",
    "boosted": "Boosted trees",
    "forest": "Forest of random trees",
    "neighbours": "Nearest neighbours",
}


def base_classifier(model: Model, n_rows: int) -> Any:
    """Return the model's classifier; None stands for the estimators' own logistic default."""
    if model == "logistic":
        return None
    from sklearn.ensemble import ExtraTreesClassifier, GradientBoostingClassifier
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline

    from labeltrace.experiments.unit_step import UnitStep

    if model == "neighbours":
        return make_pipeline(UnitStep(), KNeighborsClassifier(min(25, n_rows)))
    # Units matter to trees too: they round to 32 bits, and take a tiny column for a constant.
    if model == "boosted":  # unlike the histogram kind, it takes sparse words and starts no threads
        boosted = GradientBoostingClassifier(
            n_estimators=30,
            learning_rate=0.15,
            min_samples_leaf=5,
            max_features=0.25,
            random_state=0,
        )
        return make_pipeline(UnitStep(), boosted)
    forest = ExtraTreesClassifier(n_estimators=20, min_samples_leaf=3, random_state=0)
    return make_pipeline(UnitStep(), forest)


def learning_rows(training: Any, coverage: float | None) -> Any:
    """Return the rows that `IntervalClassifier(coverage=coverage)` does not hold back. Its promise
    needs the others to be like new rows, so they must not help to weigh words or to fill gaps."""
    if coverage is None:
        return training
    rng = np.random.RandomState(HOLD_BACK_SEED)
    return training[hold_back(len(training), checked_coverage(coverage), rng)[0]]


def gap_filler(training: Any) -> Callable[[Any], Any]:
    """Return a function that fills NaN with the medians of these rows, and of no others."""

    def fill(features: Any) -> Any:
        is_dense = isinstance(features, np.ndarray)
        gaps = np.isnan(features if is_dense else features.data)
        if not gaps.any():
            return features
        filled = features.copy()
        columns = np.nonzero(gaps)[1] if is_dense else features.indices[gaps]
        medians = np.zeros(features.shape[1])
        for column in np.unique(columns):
            known = training[:, column] if is_dense else training[:, [column]].toarray()
            known = known[~np.isnan(known)]
            medians[column] = np.median(known) if len(known) else 0
        (filled if is_dense else filled.data)[gaps] = medians[columns]
        return filled

    return fill


def warnings_about(fitted_model: Any) -> list[str]:
    """Return a fitted estimator's warnings: no convergence, mere guessing, or a stray value."""
    return list(getattr(fitted_model, "warnings_", ()))  # an older pickle has none
