"""Runs the searches once for each setting, for all users."""

from dataclasses import dataclass, replace
from functools import cached_property

from labeltrace.base.caching import Cache
from labeltrace.chains.judging.comparison import Comparison, compare
from labeltrace.display.look import Figure
from labeltrace.display.table import Table
from labeltrace.display.trees.figures import cost_figure, label_set_figure
from labeltrace.display.trees.losses import loss_table
from labeltrace.display.trees.scene import scene_json, scene_options
from labeltrace.display.trees.tables import parting_table, proof_table, step_table, summary_table
from labeltrace.experiments.feature_terms import FeatureTerms
from labeltrace.scenarios.examples import example_of
from labeltrace.scenarios.tree_scenario import TreeScenario

Terms = tuple[FeatureTerms, ...]

LISTED_STEPS = 300
_BYTES_FOR_AN_EVENT, _MOST_KEPT_EVENTS = 600, 2_000
_CHARTS = {"The most probable answers": label_set_figure, "What each search cost": cost_figure}


@dataclass(frozen=True)
class Details:
    """The tables and charts under the trees, which few users scroll to."""

    partings: Table
    steps: Table
    proofs: Table
    charts: dict[str, Figure]


class Results:
    def __init__(
        self, scenario: TreeScenario, methods: tuple[str, ...], editable: bool, terms: Terms
    ) -> None:
        example = example_of(scenario)
        example = replace(example, feature_terms=terms or example.feature_terms)
        comparison = compare(
            example.tree, methods, example.truth, scenario.max_nodes, example.own_traces
        )
        self.title, self.summary = example.title, summary_table(comparison)
        self.is_yes_no = example.tree.is_yes_no
        has_losses = comparison.traces and self.is_yes_no
        self.losses = loss_table(comparison) if has_losses else Table([], [])
        self.losses_differ = len({row[1] for row in self.losses.rows}) == 3
        options = replace(scene_options(scenario, example), editable=editable, drawable=True)
        self.scene_json = scene_json(comparison, options)
        events = sum(len(trace.events) for trace in comparison.traces)
        # A long trace or a model's tree is too big to keep, so all that needs it is done now.
        is_small = events <= _MOST_KEPT_EVENTS and not scenario.language_model
        self._source = comparison if is_small else _details(comparison)
        self.nbytes = 4 * len(self.scene_json) + _BYTES_FOR_AN_EVENT * min(
            events, _MOST_KEPT_EVENTS
        )

    @cached_property
    def details(self) -> Details:
        return self._source if isinstance(self._source, Details) else _details(self._source)


_RESULTS = Cache[Results]("searches", 40e6, lambda results: results.nbytes)


def run_searches(
    scenario: TreeScenario, methods: tuple[str, ...], editable: bool, terms: Terms = ()
) -> Results:
    """Return the cached results of these methods, which are as typed, right or wrong.

    `terms` are those of the user's own features, which no scenario holds.
    """
    key = scenario.model_dump_json(), methods, editable, terms
    return _RESULTS.get(key, lambda: Results(scenario, methods, editable, terms))


def _details(comparison: Comparison) -> Details:
    charts = {title: draw(comparison) for title, draw in _CHARTS.items() if comparison.traces}
    steps = step_table(comparison, LISTED_STEPS)
    return Details(parting_table(comparison), steps, proof_table(comparison), charts)
