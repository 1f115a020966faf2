"""Sets the searches' errors against their cost, as a library call."""

import os
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

from labeltrace.base.errors import InputError, quote
from labeltrace.base.writing import save_file
from labeltrace.chains.searching.methods import AnyMethod, method_from
from labeltrace.chains.searching.run import DEFAULT_MAX_NODES
from labeltrace.data.columns.dataset import Dataset
from labeltrace.display.pictures.canvas import SIGNATURE
from labeltrace.display.studies.figures import errors_against_calls
from labeltrace.display.studies.printed_chart import chart_svg
from labeltrace.display.studies.report import evaluation_latex, evaluation_text
from labeltrace.display.studies.study_words import heading_line
from labeltrace.display.studies.tables import result_table, results_csv
from labeltrace.display.studies.verdicts import verdict
from labeltrace.display.table import to_html
from labeltrace.experiments.classifier import classifier_from
from labeltrace.experiments.studies.chain_study import SearchesStudy
from labeltrace.experiments.studies.evaluation import Evaluation
from labeltrace.experiments.studies.protocol import Protocol, ProtocolName
from labeltrace.experiments.studies.running import run_study
from labeltrace.sharing.picture_files import form_of, picture_files


class SearchesResult:
    """Each search's errors and cost. Printed, it is the command's report."""

    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation = evaluation
        self.verdict = verdict(evaluation)

    def chart(self) -> Any:
        """Return search errors against model calls, as a Plotly `Figure`."""
        from plotly.graph_objects import Figure

        figure = Figure(errors_against_calls(self._evaluation))
        return figure.update_layout(template="plotly_white", height=440)

    def figure(self, path: str | os.PathLike[str], width_cm: float = 14) -> None:
        """Save the chart for print as SVG, PDF or PNG, by the ending of `path`."""
        form = form_of(Path(path))
        save_file(path, chart_file(self._evaluation, form, width_cm), f".{form}", SIGNATURE)

    def to_frame(self) -> Any:
        """Return a pandas `DataFrame` with a row for each method. Shares are fractions."""
        import pandas as pd

        return (
            pd.DataFrame(self._evaluation.results)
            .set_index("method")
            .drop(columns=["dataset", "published"])
        )

    def to_latex(self) -> str:
        """Return the table as LaTeX, which needs booktabs and graphicx."""
        return evaluation_latex(self._evaluation)

    def to_json(self) -> str:
        return self._evaluation.to_json()

    def to_csv(self) -> bytes:
        return results_csv(self._evaluation)

    def _repr_html_(self) -> str:
        notes = self._evaluation.datasets[0]["notes"]
        lines = (heading_line(self._evaluation), *notes, self.verdict)
        return "".join(f"<p>{escape(line)}</p>" for line in lines) + to_html(
            result_table(self._evaluation)
        )

    def __str__(self) -> str:
        return evaluation_text(self._evaluation)

    def __repr__(self) -> str:
        return f"<SearchesResult: {self.verdict}>"


def chart_file(evaluation: Evaluation, form: str, width_cm: float) -> bytes:
    """Return the chart in one of the pictures' formats, or as a page if `form` is "html"."""
    if form == "html":
        save_as_svg = {"toImageButtonOptions": {"format": "svg"}}
        page: str = SearchesResult(evaluation).chart().to_html(save_as_svg, div_id="chart")
        return page.encode()
    (content,) = picture_files({0: chart_svg(evaluation, width_cm)}, "", form).values()
    return content


def evaluate_searches(
    data: Dataset,
    methods: Sequence[AnyMethod] | None = None,
    *,
    estimator: Any = None,
    protocol: ProtocolName = "quick",
    folds: int | None = None,
    seed: int = 0,
    max_nodes: int = DEFAULT_MAX_NODES,
) -> SearchesResult:
    """Cross-validate many searches on the same chains, to find which to use. A search error is a
    row whose answer is less probable than the best.

    Parameters
    ----------
    data : Dataset
        From `load_dataset`, with yes/no labels.
    methods : list of str or functions, optional
        By default greedy search, ever wider beams, ever lower cut-offs, and exact searches.
    estimator : classifier with `predict_proba`, optional
        Trained for each label, in place of logistic regression.
    protocol : "quick", "light" or "paper"
        As for `labeltrace evaluate`. It sets the tuning of C, and the usual number of `folds`.

    >>> from labeltrace import load_dataset
    >>> result = evaluate_searches(load_dataset("emotions"), ["greedy", "exact"])
    >>> (result.to_frame()["search_errors"] > 0).to_dict()
    {'greedy': True, 'exact': False}
    """
    if not isinstance(data, Dataset):
        raise InputError(f"evaluate_searches takes the result of load_dataset, not {quote(data)}.")
    if methods is not None and not (isinstance(methods, list | tuple) and methods):
        raise InputError(
            f'methods is a list, such as ["greedy", "exact"], not {quote(methods)}. '
            "Give a classifier as estimator=."
        )
    chosen = methods and [each if isinstance(each, str) else method_from(each) for each in methods]
    if chosen and len({str(each) for each in chosen}) < len(set(methods or ())):
        raise InputError("Two of the functions have the same name. Give each its own.")
    settings = Protocol.named(protocol, folds, seed=seed, classifier=classifier_from(estimator))
    return SearchesResult(run_study(SearchesStudy(data, settings, chosen, max_nodes)).evaluation)
