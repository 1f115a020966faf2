"""How a study splits its rows, and tunes its models."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.errors import InputError, quote
from labeltrace.experiments.classifier import Classifier
from labeltrace.experiments.models import gap_filler, learning_rows

ProtocolName = Literal["quick", "light", "paper"]
USUAL_FOLDS = {"quick": 3, "light": 10, "paper": 10}


@dataclass(frozen=True)
class Protocol:
    name: ProtocolName
    """quick takes C = 1, and paper tunes it. light repeats the chain paper's tuning only once."""
    folds: int
    seed: int = 0
    scaled: bool = False
    """Whether features are scaled to the range of the training rows."""
    tolerance: float | None = None
    """Where LIBLINEAR stops on a chain, if not where scikit-learn has it stop."""
    classifier: Classifier | None = None
    """Takes the place of the logistic models, and is not tuned."""

    @property
    def settings(self) -> dict[str, Any]:
        """Return the fields that are set, so that adding a field leaves saved folds valid."""
        fields = vars(self) | {"classifier": self.classifier and self.classifier.title}
        return {name: value for name, value in fields.items() if value is not None}

    @property
    def is_linear(self) -> bool:
        return self.classifier is None or self.classifier.is_linear

    @classmethod
    def named(cls, name: ProtocolName, folds: int | None = None, **rest: Any) -> "Protocol":
        if name not in USUAL_FOLDS:
            raise InputError(f"The protocol is one of {', '.join(USUAL_FOLDS)}; not {quote(name)}.")
        return cls(name, USUAL_FOLDS[name] if folds is None else folds, **rest)

    def check(self, name: str, n_rows: int) -> None:
        if self.tolerance is not None and not self.tolerance > 0:
            raise InputError(f"The tolerance must be above 0, not {self.tolerance}.")
        if self.tolerance is not None and self.classifier:
            raise InputError("The tolerance is for the logistic model. Set it on your own model.")
        if not isinstance(self.seed, Integral) or not 0 <= self.seed < 2**32:
            raise InputError(f"The seed is a whole number from 0 up, not {quote(self.seed)}.")
        if not isinstance(self.folds, Integral) or self.folds < 2:
            raise InputError(f"Cross-validation needs 2 folds or more, not {quote(self.folds)}.")
        if self.folds > n_rows:
            advice = f" Use {n_rows:,} or fewer." if n_rows > 1 else ""
            raise InputError(
                f"Each of {self.folds:,} folds needs a row to test, and {name} has "
                f"only {n_rows:,}.{advice}"
            )

    def test_rows(self, n_rows: int, number: int) -> NDArray[np.int64]:
        """Return a fold's test rows, as `KFold(folds, shuffle=True, random_state=seed)` does."""
        shuffled = np.random.RandomState(self.seed).permutation(n_rows)
        return np.sort(np.array_split(shuffled, self.folds)[number])

    def training_rows(self, n_rows: int, number: int) -> NDArray[np.int64]:
        return np.setdiff1d(np.arange(n_rows), self.test_rows(n_rows, number))

    def split(
        self, features: Any, labels: Any, number: int, coverage: float | None = None
    ) -> tuple[Any, Any, Any]:
        """Return the training features and labels, and the test features. Only the rows that a
        model with this `coverage` learns from decide how gaps are filled and features scaled."""
        test = self.test_rows(len(labels), number)
        training = self.training_rows(len(labels), number)
        learning = features[learning_rows(training, coverage)]
        fill = gap_filler(learning)
        known, unseen = fill(features[training]), fill(features[test])
        if self.scaled:
            from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler

            scaler = MinMaxScaler() if isinstance(known, np.ndarray) else MaxAbsScaler()
            scaler.fit(fill(learning))
            known, unseen = scaler.transform(known), scaler.transform(unseen)
        if self.classifier:
            known, unseen = map(self.classifier.readable, (known, unseen))
        return known, labels[training], unseen
