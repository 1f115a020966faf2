"""A finished comparison of two searches. A click on a chart opens that row."""

import numpy as np

from labeltrace.data.columns.row_finding import find_row
from labeltrace.display.look import Figure, clickable
from labeltrace.display.pairs.figures import order_figure, pair_figures
from labeltrace.display.pairs.sentences import on_orders
from labeltrace.display.pairs.tables import order_table, pair_table, parting_table, rows_csv
from labeltrace.experiments.pairs.pair import Pair
from labeltrace.experiments.pairs.paired_rows import paired_rows
from labeltrace.experiments.studies.outcome import RowLocation
from labeltrace.scenarios.scenario import Scenario
from labeltrace.scenarios.study_rows import replay_of_pair, why_no_replay
from labeltrace.screens.common.controls import Button, Grid, Note, Part, Row, Tabs, Text
from labeltrace.screens.common.own_data import ROW_FINDER_HELP
from labeltrace.screens.common.screen import Download
from labeltrace.screens.experiments.rows import Outcome, without_models
from labeltrace.screens.experiments.state import one_of

_CHARTS, _TABLE, _ORDERS = "Charts", "Table", "Label orders"
LATEX_BUTTON = Button("Download as LaTeX", "save_latex")


def tabs_of(pair: Pair, outcome: Outcome | None, wanted: str) -> tuple[Tabs, dict[str, Figure]]:
    titles = (_CHARTS, _TABLE, _ORDERS) if pair.orders else (_CHARTS, _TABLE)
    tab, charts = one_of(wanted, titles), {}
    parts: list[Part]
    if tab == _ORDERS:
        parts = [
            Note(on_orders(pair), "strong", "orders-verdict"),
            Grid(order_table(pair), "orders"),
        ]
        charts = {"Loss under each label order": order_figure(pair)}
    elif tab == _TABLE:
        partings = [Grid(parting_table(pair), "partings")] if pair.partings else []
        parts = [Row([Grid(pair_table(pair), "results"), *partings])]
        if outcome:
            parts.append(Row([_save_button(), LATEX_BUTTON]))
        else:
            parts += [LATEX_BUTTON, *without_models("A CSV of the rows needs")]
    elif outcome is None:
        parts = without_models("The charts and the replays need")
    elif why_no_replay(outcome):
        parts, charts = [_save_button()], pair_figures(paired_rows(outcome))
    else:
        finder = Text(
            "Click a point to watch that row, or name one",
            "open_row",
            help=ROW_FINDER_HELP,
            placeholder="row 7",
        )
        parts = [Row([finder, _save_button()])]
        figures = pair_figures(paired_rows(outcome))
        charts = {title: clickable(figure, "open_row") for title, figure in figures.items()}
    return Tabs("Results", "tab", tab, titles, parts, local=False), charts


def replay(outcome: Outcome, typed: str) -> tuple[Scenario, RowLocation]:
    rows, place = paired_rows(outcome), find_row(outcome.study.data, typed)
    index = int(np.flatnonzero(rows.places == place)[0])
    return replay_of_pair(rows, index), rows.locate(index)


def rows_file(outcome: Outcome) -> Download:
    return Download("pair-rows.csv", rows_csv(paired_rows(outcome)))


def _save_button() -> Button:
    return Button("Download the rows as CSV", "save")
