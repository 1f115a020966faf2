"""A finished experiment."""

from labeltrace.display.look import Figure
from labeltrace.display.pairs import sentences
from labeltrace.display.studies.figures import study_figures
from labeltrace.display.studies.study_words import COLUMN_MEANINGS, COSTS, SCORES, heading_line
from labeltrace.display.studies.tables import draw_table, noise_table, result_table
from labeltrace.display.studies.verdicts import verdict
from labeltrace.experiments.studies.evaluation import Evaluation
from labeltrace.screens.common.controls import (
    Button,
    Fold,
    Grid,
    Note,
    Number,
    Part,
    Prose,
    Row,
    Select,
    Tabs,
)
from labeltrace.screens.experiments import pair_results, rows
from labeltrace.screens.experiments.runs import Runs
from labeltrace.screens.experiments.state import RANGES, Result, StudyState, one_of
from labeltrace.sharing.picture_files import FORMS, can_typeset

_TABLE, _CHARTS, _ROWS = "Table", "Charts", "Replay a row"
_TABS = (_TABLE, _CHARTS, _ROWS)
_QUALITIES = ("subset_loss", "optimal", "hamming_loss", "f1")


def summary(result: Result) -> list[Part]:
    evaluation, pair = result.evaluation, result.pair
    (dataset,) = evaluation.datasets
    notes = [" ".join(dataset["notes"])] if pair else dataset["notes"]  # the charts need the room
    findings = [Note(sentences.verdict(pair) if pair else verdict(evaluation), "strong", "verdict")]
    if pair:
        findings.append(Note(sentences.evidence(pair), name="evidence"))
        findings += (Note(caution, "warning") for caution in sentences.cautions(evaluation))
    return [
        Note(heading_line(evaluation), name="protocol"),
        *findings,
        *(Note(note, "warning", "data-note") for note in notes if note),
    ]


def parts_of(result: Result, state: StudyState, runs: Runs) -> tuple[list[Part], dict[str, Figure]]:
    if result.pair:
        tabs, charts = pair_results.tabs_of(result.pair, runs.outcome_of(result.order), state.tab)
        return [*summary(result), tabs], charts
    evaluation, charts = result.evaluation, {}
    default_tab = _CHARTS if evaluation.study in ("noise", "searches") else _TABLE
    tab = state.tab if state.tab in _TABS else default_tab
    cost = _score_box("Cost", "cost", state.cost, COSTS)
    quality = _score_box("Quality", "quality", state.quality, _QUALITIES)
    parts: list[Part] = []
    if tab == _ROWS:
        parts = rows.parts_of(runs.outcome_of(result.order), state)
    elif tab == _TABLE:
        save = Row([Button("Download as CSV", "save"), pair_results.LATEX_BUTTON])
        parts = [*_tables(evaluation, cost), save]
    elif evaluation.study == "chains":
        parts = [Row([cost, quality])]
        charts = study_figures(evaluation, cost.value, quality.value)
    else:
        parts = [_chart_saver(state)] if evaluation.study == "searches" else []
        charts = study_figures(evaluation)
    return [*summary(result), Tabs("Results", "tab", tab, _TABS, parts, local=False)], charts


def _chart_saver(state: StudyState) -> Part:
    width = Number("Width in cm", "width_cm", state.width_cm, *RANGES["width_cm"])
    forms = FORMS if can_typeset() else ("svg",)
    buttons = [Button(f"Download as {form.upper()}", "save_chart", form) for form in forms]
    return Fold("Save the chart for print", [Row([width, *buttons])])


def _score_box(label: str, action: str, wanted: str, scores: tuple[str, ...]) -> Select:
    titles = {score: SCORES[score] for score in scores}
    return Select(label, action, one_of(wanted, scores), titles, look="unlabelled")


def _tables(evaluation: Evaluation, cost: Select) -> list[Part]:
    if evaluation.study == "noise":
        return [Row([cost]), Grid(noise_table(evaluation, cost.value), f"results-{cost.value}")]
    tables: list[Part] = [Grid(result_table(evaluation), "results")]
    if evaluation.by_draw:
        tables.append(Grid(draw_table(evaluation), "results-by-draw"))
    return [
        *tables,
        Fold("What the columns mean", list(map(Prose, COLUMN_MEANINGS[evaluation.study]))),
    ]
