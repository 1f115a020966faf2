"""One row of a finished study as a scenario, under the model of the fold that tested it."""

from collections.abc import Sequence

from labeltrace.base.errors import InputError
from labeltrace.base.phrases import clipped, counted
from labeltrace.chains.judging.comparison import compare
from labeltrace.chains.searching.methods import parse_method, with_default_seed
from labeltrace.experiments.pairs.paired_rows import AGREE, PairedRows
from labeltrace.experiments.studies.chain_outcome import ChainOutcome
from labeltrace.experiments.studies.chain_study import INDEPENDENT
from labeltrace.experiments.studies.grade_outcome import GradeOutcome
from labeltrace.experiments.studies.grade_study import POSTERIORS, source_of
from labeltrace.experiments.studies.outcome import RowLocation
from labeltrace.grades.searching.methods import coverage_in
from labeltrace.scenarios.fields import LONGEST_PARAGRAPH
from labeltrace.scenarios.grade_scenario import GradeScenario, board_methods, table_fields
from labeltrace.scenarios.own_rows import MOST_WRITTEN_OUT_LABELS, row_scenario
from labeltrace.scenarios.scenario import Scenario
from labeltrace.scenarios.tree_scenario import MAX_LOGISTIC_LABELS, TreeScenario

_LESSON = "From the models of the fold that tested this row; ✓ is its true grade."


def why_no_replay(outcome: ChainOutcome | GradeOutcome) -> str:
    """Return why the study's trees are too large for the tree page, or "" if they are not."""
    is_linear, n_labels = outcome.study.protocol.is_linear, len(outcome.study.data.label_names)
    most = MAX_LOGISTIC_LABELS if is_linear else MOST_WRITTEN_OUT_LABELS
    if isinstance(outcome, GradeOutcome) or n_labels <= most:
        return ""
    return f"Under this model a replay holds up to {most} labels, and this data has {n_labels}."


def replay_of(
    outcome: ChainOutcome | GradeOutcome, location: RowLocation, method: str, *, missed: bool
) -> Scenario:
    """Return a row's scenario. A tree shows the method beside an optimal search, at its miss."""
    if isinstance(outcome, GradeOutcome):
        return _board(outcome, location, [method])
    methods = [method, "epsilon:0" if method == "astar:inf" else "astar:inf"]
    return _trees(outcome, location, methods).but(miss=int(missed))


def replay_of_pair(rows: PairedRows, index: int) -> Scenario:
    """Return a row's scenario. A tree opens on the step at which the two searches part."""
    outcome, location, label = rows.outcome, rows.locate(index), rows.parted_at[index]
    methods = outcome.study.methods
    parting = "Their answers agree."
    if label != AGREE:
        parting = f"Their answers part at “{clipped(rows.labels[label], 60)}”."
    if isinstance(outcome, GradeOutcome):
        return _board_of_pair(rows, index, outcome, parting)
    if label != AGREE:
        parting = f"{parting[:-1]}, where yes has {rows.parting_value[index]:.3g}."
    scenario = _trees(outcome, location, [method for method in methods if method != INDEPENDENT])
    if INDEPENDENT in methods:
        alone = outcome.folds[location.fold][outcome.study.part(INDEPENDENT, "alone")][
            location.place
        ]
        scenario = scenario.but(alone=alone.round(8).tolist())
    return scenario.but(lesson=f"{parting} {scenario.lesson}", step=_parting_step(scenario, label))


def _parting_step(scenario: TreeScenario, label: int) -> int | str:
    """Return the first step at which the searches take different nodes. Beside independent
    classifiers, which take none, it is the step at which the search decides that label."""
    comparison = compare(scenario.given_tree, scenario.methods, max_nodes=scenario.max_nodes)
    if partings := comparison.partings():
        return partings[0].step or "end"
    (trace,) = comparison.traces
    decided = trace.prediction[: label + 1]
    return 1 + trace.explored.index(decided) if decided and decided in trace.explored else "end"


def _board_of_pair(
    rows: PairedRows, index: int, outcome: GradeOutcome, parting: str
) -> GradeScenario:
    """Return the row's board. An answer that no lane can show is given in words."""
    methods = outcome.study.methods
    board = _board(outcome, rows.locate(index), outcome.study.methods)
    said, grades = [parting], board.table.grades
    for method, intervals in zip(methods, rows.answers[:, index].tolist(), strict=True):
        if method not in board_methods(board.budget):
            spans = (" to ".join(dict.fromkeys(grades[end] for end in ends)) for ends in intervals)
            source = "" if source_of(method) == POSTERIORS else ", from a model of its own,"
            said.append(
                f"“{method}”{source} has no lane; label by label, it says {'; '.join(spans)}."
            )
    # The board's own promise has other limits than one that was compared.
    trial = None if any(map(coverage_in, methods)) else board.trial
    return board.but(lesson=clipped(" ".join([*said, _LESSON]), LONGEST_PARAGRAPH), trial=trial)


def _title(outcome: ChainOutcome | GradeOutcome, location: RowLocation) -> str:
    name = clipped(outcome.study.data.name, 60)
    return f"Row {location.row} of {name}, fold {location.fold.number + 1}"


def _board(outcome: GradeOutcome, location: RowLocation, methods: Sequence[str]) -> GradeScenario:
    """Return the row's board, at the end of the last method's replay."""
    (table, truth), fold = outcome.example(location), location.fold
    draw = f", draw {fold.variant + 1:g}" if outcome.study.draws > 1 else ""
    settings = dict(
        method.partition(":")[::2] for method in methods if source_of(method) == POSTERIORS
    )
    scenario = GradeScenario(
        **table_fields(table),
        title=_title(outcome, location) + draw,
        lesson=_LESSON,
        truth=tuple(table.grades[place] for place in truth),
        with_point="point" in settings,
        step="end",
    ).but(replay=next(reversed(settings), None), budget=settings.get("budget"))
    return scenario.tried_on(
        outcome.folds[fold][POSTERIORS], outcome.study.truth(fold), location.place
    )


def _trees(outcome: ChainOutcome, location: RowLocation, methods: Sequence[str]) -> TreeScenario:
    if why := why_no_replay(outcome):
        raise InputError(why)
    (tree, labels), study = outcome.example(location), outcome.study
    noise = f", {100 * location.fold.variant:g}% noise" if location.fold.variant else ""
    seeded = [str(with_default_seed(parse_method(each), study.protocol.seed)) for each in methods]
    scenario = row_scenario(tree, labels, _title(outcome, location) + noise)
    if "exact" in methods:
        scenario = scenario.but(remark=_on_exacts_cost(outcome, location))
    return scenario.but(methods=seeded, max_nodes=study.max_nodes)


def _on_exacts_cost(outcome: ChainOutcome, location: RowLocation) -> str:
    """Say why the replay's counts are not the study's, which come from a kernel or from sweeps."""
    nodes, calls = (
        int(outcome.folds[location.fold][outcome.study.part("exact", cost)][location.place])
        for cost in ("explored", "evaluations")
    )
    return (
        f"In the experiment, Branch and bound took {counted(nodes, 'node')} and "
        f"{counted(calls, 'model call')}: on many rows at once it cuts by another bound."
    )
