"""Made-up comments, whose words tell their tags."""

import numpy as np
import pandas as pd

TELLING = {
    "praise": "lovely superb kind",
    "delay": "late slow waiting",
    "money": "price costly fee",
}


def comments(n_rows=150, seed=0):
    """Each also has a word that no other has."""
    rng, rows = np.random.default_rng(seed), []
    for number in range(n_rows):
        tags = [tag for tag in TELLING if rng.random() < 0.45]
        words = [rng.choice(TELLING[tag].split()) for tag in tags for _ in range(2)]
        words += [f"word{each}" for each in rng.integers(0, 400, 3)]
        text = f"The {' '.join(rng.permutation(words))} only{seed}x{number}."
        rows.append([f"{1000 + 7 * number}", text, rng.integers(0, 9), "; ".join(tags)])
    return pd.DataFrame(rows, columns=["id", "comment", "visits", "tags"])


def saved(frame, folder, name="comments.csv"):
    frame.to_csv(folder / name, index=False)
    return folder / name
