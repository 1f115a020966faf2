"""One row of a finished study as a scenario, under the model of the fold that tested it."""

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import clipped
from labeltrace.experiments.studies.chain_outcome import ChainOutcome
from labeltrace.experiments.studies.grade_outcome import GradeOutcome
from labeltrace.experiments.studies.outcome import Spot
from labeltrace.scenarios.grade_scenario import GradeScenario, table_fields
from labeltrace.scenarios.own_rows import row_scenario
from labeltrace.scenarios.scenario import Scenario, changed
from labeltrace.scenarios.tree_scenario import MAX_LOGISTIC_LABELS

_LESSON = "From the models of the fold that tested this row; ✓ is its true grade."


def replay_of(
    outcome: ChainOutcome | GradeOutcome, spot: Spot, method: str, *, missed: bool
) -> Scenario:
    """A tree shows the method beside an optimal search, and opens on the step of its miss."""
    name, fold = clipped(outcome.study.data.name, 60), spot.fold
    title = f"Row {spot.row} of {name}, fold {fold.number + 1}"
    if isinstance(outcome, GradeOutcome):
        table, truth = outcome.example(spot)
        if outcome.study.draws > 1:
            title += f", draw {fold.variant + 1:g}"
        search, _, budget = method.partition(":")
        return GradeScenario(
            **table_fields(table),
            title=title,
            lesson=_LESSON,
            truth=tuple(table.grades[place] for place in truth),
            with_point=search == "point",
        ).but(replay=search, budget=budget or None)
    tree, labels = outcome.example(spot)
    if tree.n_labels > MAX_LOGISTIC_LABELS:
        raise InputError(
            f"The tree page holds up to {MAX_LOGISTIC_LABELS} labels, and this has {tree.n_labels}."
        )
    noise = f", {100 * fold.variant:g}% noise" if fold.variant else ""
    methods = [method, "epsilon:0" if method == "astar:inf" else "astar:inf"]
    fields = {"methods": methods, "max_nodes": outcome.study.max_nodes}
    return changed(row_scenario(tree, labels, title + noise), fields | {"miss": int(missed)})
