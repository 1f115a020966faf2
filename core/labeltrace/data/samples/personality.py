"""A personality questionnaire: 25 statements, each answered from 1 (very inaccurate) to 6."""

from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.data.columns.dataset import Dataset

ANSWERS = (1, 2, 3, 4, 5, 6)

# Our short names for the statements in bfi_items.csv.
QUESTIONS = {
    "A1": "indifferent to others",
    "A2": "asks after others",
    "A3": "comforts others",
    "A4": "loves children",
    "A5": "puts people at ease",
    "C1": "exacting at work",
    "C2": "perfectionist",
    "C3": "follows a plan",
    "C4": "does things by halves",
    "C5": "wastes time",
    "E1": "talks little",
    "E2": "slow to approach others",
    "E3": "captivates people",
    "E4": "makes friends easily",
    "E5": "takes charge",
    "N1": "easily angered",
    "N2": "easily irritated",
    "N3": "mood swings",
    "N4": "often blue",
    "N5": "panics easily",
    "O1": "full of ideas",
    "O2": "avoids hard reading",
    "O3": "lifts conversations",
    "O4": "reflects on things",
    "O5": "does not probe",
}


def load_personality() -> Dataset:
    """Load the people who answered every statement. Education, with many gaps, is left out."""
    import pandas as pd

    table = pd.read_csv(SAMPLE_DIR / "bfi.csv").drop(columns="education").dropna()
    about = ("gender", "age")
    return Dataset(
        "bfi",
        table[list(about)].to_numpy(dtype=float),
        table[list(QUESTIONS)].to_numpy(dtype=int),
        about,
        tuple(QUESTIONS.values()),
        "Personality: Revelle, SAPA project; IPIP items.",
        grades=ANSWERS,
    )
