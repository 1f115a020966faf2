"""The comparison under the trees. It costs more than the trees do, so its tabs wait until the user
has scrolled there."""

from labeltrace.display.look import Figure
from labeltrace.display.table import printable_page
from labeltrace.screens.common.controls import Button, Grid, Note, Part, Tabs
from labeltrace.screens.common.screen import Download, UiState
from labeltrace.screens.trees.results import Results
from labeltrace.screens.trees.rules import RULES

_CHARTS, _STEPS, _PARTINGS, _LOSSES = "Charts", "Steps", "Where they part", "Three losses"
_TABS = (_CHARTS, _STEPS, _PARTINGS, _LOSSES, "The rules")


def comparison(results: Results, ui: UiState) -> tuple[list[Part], dict[str, Figure]]:
    if not results.summary.rows:
        return [], {}
    summary = Grid(results.summary, "comparison")
    if not ui.comparing:
        return [summary], {}
    titles = tuple(title for title in _TABS if results.is_yes_no or title != _LOSSES)
    tab = ui.choice("tree_tab", titles, _LOSSES if results.losses_differ else _CHARTS)
    tabs = Tabs("Comparison", "tree_tab", tab, titles, _parts_of(tab, results))
    return [summary, tabs], results.details.charts if tab == _CHARTS else {}


def steps_page(results: Results) -> Download:
    tables = [results.details.steps, results.details.proofs]
    return Download("steps.html", printable_page(results.title, tables))


def _parts_of(tab: str, results: Results) -> list[Part]:
    if tab == _CHARTS:
        return []
    if tab == _STEPS:
        return [
            Button("Download as a page to print", "save_steps"),
            Grid(results.details.steps, "steps"),
            Grid(results.details.proofs, "proofs"),
        ]
    if tab == _LOSSES:
        return [Grid(results.losses, "losses")]
    if tab != _PARTINGS:
        return RULES
    if results.details.partings.rows:
        return [Grid(results.details.partings, "partings")]
    return [Note("Add a second search to see where two of them part.")]
