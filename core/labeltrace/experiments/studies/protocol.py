"""How a study splits its rows, and tunes its models."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from labeltrace.base.errors import InputError
from labeltrace.experiments.models import gap_filler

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

    @property
    def settings(self) -> dict[str, Any]:
        """Without those that are not set, so that a new one leaves saved folds valid."""
        return {name: value for name, value in asdict(self).items() if value is not None}

    @classmethod
    def named(cls, name: ProtocolName, folds: int | None = None, **rest: Any) -> "Protocol":
        return cls(name, USUAL_FOLDS[name] if folds is None else folds, **rest)

    def check(self, name: str, n_rows: int) -> None:
        if self.tolerance is not None and not self.tolerance > 0:
            raise InputError(f"The tolerance must be above 0, not {self.tolerance}.")
        if self.folds < 2:
            raise InputError(f"Cross-validation needs 2 folds or more, not {self.folds}.")
        if self.folds > n_rows:
            advice = f" Use {n_rows:,} or fewer." if n_rows > 1 else ""
            raise InputError(
                f"Each of {self.folds:,} folds needs a row to test, and {name} has "
                f"only {n_rows:,}.{advice}"
            )

    def test_rows(self, n_rows: int, number: int) -> NDArray[np.int64]:
        """The same as `KFold(folds, shuffle=True, random_state=seed)` gives."""
        shuffled = np.random.RandomState(self.seed).permutation(n_rows)
        return np.sort(np.array_split(shuffled, self.folds)[number])

    def split(self, features: Any, labels: Any, number: int) -> tuple[Any, Any, Any]:
        """The training features and labels, and the test features. Only the training rows decide
        how gaps are filled and features scaled."""
        test = self.test_rows(len(labels), number)
        training = np.setdiff1d(np.arange(len(labels)), test)
        fill = gap_filler(features[training])
        known, unseen = fill(features[training]), fill(features[test])
        if self.scaled:
            from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler

            scaler = (MinMaxScaler if isinstance(known, np.ndarray) else MaxAbsScaler)().fit(known)
            known, unseen = scaler.transform(known), scaler.transform(unseen)
        return known, labels[training], unseen
