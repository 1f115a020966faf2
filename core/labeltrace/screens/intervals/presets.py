"""The worked tables in `sample_data/posteriors/`."""

from functools import cache
from typing import NamedTuple

from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.grades.posteriors.reading import read_table
from labeltrace.scenarios.grade_scenario import GradeScenario, table_fields


class Preset(NamedTuple):
    title: str
    lesson: str
    truth: tuple[str, ...] | None = None


PRESETS = {
    "shared_budget": Preset(
        "A guest rates a hotel",
        "How many stars will they give? The bars are a model's guesses.",
    ),
    "confident_unsure": Preset(
        "Confident and unsure",
        "A confident label needs one grade; the spare ones go to the unsure.",
    ),
    "two_peaks": Preset(
        "Two peaks",
        "An interval has no holes. Near peaks are worth the gap between them; far peaks are not.",
    ),
    "br_overspends": Preset(
        "Each label alone spends too much",
        "On its own, a clueless label takes every grade. Beside sure labels, that drags F down.",
    ),
    "greedy_stalls": Preset(
        "Greedy stalls",
        "The next grade is not worth its price, so greedy search never sees the peak behind it.",
    ),
    "jump": Preset(
        "An interval jumps",
        "The best two grades need not include the best one. Step through Greedy to see the jump.",
    ),
    "paper": Preset(
        "A scoring example",
        "Three of the four intervals hold the true grade (✓). The bars are made up to give the "
        "intervals in Lastra, Luaces and Bahamonde's paper.",
        truth=("9", "3", "5", "2"),
    ),
}


@cache
def preset(name: str) -> GradeScenario:
    title, lesson, truth = PRESETS[name]
    table = read_table((SAMPLE_DIR / "posteriors" / f"{name}.csv").read_text(encoding="utf-8"))
    return GradeScenario(**table_fields(table), title=title, lesson=lesson, truth=truth)
