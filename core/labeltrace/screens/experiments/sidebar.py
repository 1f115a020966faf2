"""The controls of an experiment."""

from labeltrace.display.studies.study_words import authors_of, look_in
from labeltrace.experiments.models import MODELS
from labeltrace.experiments.significance import FEWEST_CONCLUSIVE
from labeltrace.grades.searching.promise import USUAL_COVERAGE, method_of
from labeltrace.screens.common.controls import Fold, Note, Number, Part, Picks, Select, Text, Toggle
from labeltrace.screens.common.screen import Context
from labeltrace.screens.experiments.settings import (
    USUAL_METHODS,
    data_titles,
    dataset_of,
    family_of,
    suits,
)
from labeltrace.screens.experiments.state import MOST_METHODS, RANGES, RunConfig, StudyState


def controls(state: StudyState, config: RunConfig, context: Context) -> list[Part]:
    parts: list[Part] = [Select("Data", "data", config.data, data_titles(state, context))]
    if context.data and not suits(state, context.data.dataset):
        mismatch = "Your data has yes/no labels, so it does not suit grade intervals."
        if context.data.dataset.grades:
            mismatch = "Your data has grades, so it does not suit chains."
        parts.append(Note(mismatch, "caption"))
    family, chosen = family_of(config, context), config.methods or ()
    titles = {method: look_in(family, method).title for method in (*USUAL_METHODS[family], *chosen)}
    example = "budget:20 or coverage:0.9" if family == "grades" else "astar:4"
    if config.experiment == "pair":
        first, second = chosen
        if family == "grades":
            promise = method_of(USUAL_COVERAGE)
            titles[promise] = look_in(family, promise).title
        parts += [
            Select("First search", "first", first, titles),
            Select("Second search", "second", second, titles),
        ]
        folds = [Fold("Another search", [Text(f"Type it, as in {example}", "add_method")])]
    else:
        methods = [
            Picks(
                "Chosen methods", "methods", chosen, titles, most=MOST_METHODS, look="unlabelled"
            ),
            Text(f"Type to add another, as in {example}", "add_method"),
        ]
        folds = [Fold("Methods", methods)]
    parts.append(Select("Model", "model", config.model, MODELS))
    if config.model == "logistic":
        protocols = {"quick": "Quick", "paper": f"As by {authors_of(family)} (slower)"}
        parts.append(Select("Protocol", "protocol", config.protocol, protocols))
    more: list[Part] = [_number("Folds", "folds", config), _number("Seed", "seed", config)]
    if family != "grades":
        more.append(_number("Most nodes for one row", "max_nodes", config))
    elif dataset := dataset_of(config, context):
        parts += _draw_controls(config, len(dataset.label_names))
    if config.experiment == "pair" and family == "chains":
        why = "The order of the labels in the chain can matter more than the search."
        parts.append(_number("Random label orders to try too", "orders", config, why))
    more.append(Toggle("Scale the features", "scaled", config.scaled))
    return [*parts, *folds, Fold("Folds, seed and more", more)]


def _draw_controls(config: RunConfig, pool: int) -> list[Part]:
    why = "So many graded columns are drawn at random to be predicted. The others become features."
    most = min(pool, RANGES["drawn"][1])
    drawn = Number(f"Labels to draw, of {pool}", "drawn", config.drawn or most, 1, most, help=why)
    why = (
        f"With {FEWEST_CONCLUSIVE} or more, a test can tell whether the optimal search really wins."
    )
    is_single = config.drawn == pool or config.experiment == "pair"
    return [drawn] if is_single else [drawn, _number("Draws", "draws", config, why)]


def _number(label: str, field: str, config: RunConfig, why: str = "") -> Number:
    return Number(label, field, getattr(config, field), *RANGES[field], help=why)
