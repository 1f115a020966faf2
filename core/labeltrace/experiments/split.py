"""The one split behind every held-out row that the pages show."""

import numpy as np
from numpy.typing import NDArray

SEED = 0


def hold_out_a_third(n_rows: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The training rows, and the held-out rows in their original order."""
    held_out, training = np.split(np.random.default_rng(SEED).permutation(n_rows), [n_rows // 3])
    return training, np.sort(held_out)
