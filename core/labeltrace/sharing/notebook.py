"""Traces in a notebook."""

import json
import os
import sys
import warnings
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

from labeltrace.base.errors import InputError, quote
from labeltrace.base.names import checked_names
from labeltrace.base.writing import save_file
from labeltrace.chains.judging import comparison as trees
from labeltrace.chains.judging.ranking import Ranking
from labeltrace.chains.judging.recorded_tree import (
    is_tree_of,
    rests_on_unchecked_bounds,
    tree_seen_by,
    with_checked_bounds,
)
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.tree import Tree
from labeltrace.display.intervals import report as interval_report
from labeltrace.display.intervals.scene import describe_board
from labeltrace.display.pictures.canvas import SIGNATURE as PICTURE_SIGNATURE
from labeltrace.display.pictures.parts import Options
from labeltrace.display.table import Table, for_terminal, in_encoding, to_text
from labeltrace.display.trees.scene import SceneOptions, scene_json
from labeltrace.display.trees.tables import summary_table
from labeltrace.grades.judging import comparison as intervals
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching.run import search_intervals
from labeltrace.grades.searching.trace import IntervalTrace
from labeltrace.scenarios.scenario import MAX_BOARD_LABELS, MAX_GRADES, MAX_PANELS
from labeltrace.sharing.picture_files import form_of, picture_files
from labeltrace.sharing.pictures import pictures_by_step
from labeltrace.sharing.replay_page import SIGNATURE, page_of


class Replay:
    """Traces side by side: the player in a notebook, and a table when printed."""

    def __init__(
        self, summary: Table, kind: str, scene: dict[str, Any] | None, *, lacks_tree: bool = False
    ) -> None:
        self._summary, self._kind, self._scene = summary, kind, scene
        self._lacks_tree = lacks_tree
        """Whether a loaded trace's proof is lost for want of its tree."""

    @property
    def scene(self) -> dict[str, Any]:
        """What the player and the figures draw. Its fields may change between releases."""
        if self._scene is None:
            raise InputError(
                f"The player holds up to {MAX_BOARD_LABELS} labels and {MAX_GRADES} grades."
            )
        return self._scene

    def save(self, path: str | os.PathLike[str]) -> None:
        """Save the player as one HTML file that plays anywhere."""
        save_file(path, page_of(self._kind, self.scene, {}), ".html", SIGNATURE)

    def figure(
        self,
        path: str | os.PathLike[str],
        step: int | None = None,
        width_cm: float | None = 14,
        caption: bool = False,
        title: str = "",
    ) -> None:
        """Save a still picture as SVG, PDF or PNG, by the ending of `path`.

        It shows every search after `step` steps, or by default its result. At `width_cm` its text
        has 7 and 8 points; None gives a slide of 16 by 9. `caption` adds each step's sentence and
        the verdict.
        """
        form = form_of(Path(path))
        options = Options(width_cm=width_cm, caption=caption, title=title)
        (content,) = picture_files(pictures_by_step(self.scene, options, step), "", form).values()
        save_file(path, content, f".{form}", PICTURE_SIGNATURE)
        if self._lacks_tree:
            advice = "Give compare the tree, which checks a loaded trace's proof."
            warnings.warn(f'The picture says "not proved". {advice}', stacklevel=2)

    def _repr_html_(self) -> str | None:
        if self._scene is None:
            return None
        page = page_of(self._kind, self._scene, {})
        height = 640 if len(self._scene.get("panels", ())) < 3 else 960
        # A frame keeps the player's keys and styles apart from the notebook's.
        return (
            f'<iframe srcdoc="{escape(page)}" title="labeltrace" sandbox="allow-scripts" '
            f'allow="fullscreen *" style="width: 100%; height: {height}px; border: 0">'
            "</iframe>"
        )

    def __repr__(self) -> str:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        return for_terminal(to_text(in_encoding(self._summary, encoding)))


def compare(
    *traces: Trace | IntervalTrace | Iterable[Trace | IntervalTrace],
    tree: Tree | None = None,
    grades: Iterable[str] | None = None,
) -> Replay:
    """Return a replay of up to six traces of one tree, or of one table of posteriors.

    Traces hold only what their searches saw. Given the `tree` too, the player can say whether an
    answer is optimal even where no search proved it, and shows the factors of each bound.
    `grades` names the columns of posteriors, which by default are 0, 1, 2 …

    >>> from labeltrace import TableTree, search
    >>> tree = TableTree({"": 0.6, "0": 0.9, "1": 0.55})
    >>> replay = compare(search(tree, "greedy"), search(tree, "astar:inf"))
    >>> "missed it" in replay._repr_html_()
    True
    """
    given: list[Any] = [
        t for each in traces for t in (each if isinstance(each, Iterable) else [each])
    ]
    if not 1 <= len(given) <= MAX_PANELS:
        raise InputError(f"compare takes 1 to {MAX_PANELS} traces, not {len(given)}.")
    if all(isinstance(trace, Trace) for trace in given):
        if grades is not None:
            raise InputError("Only the results of search_intervals have grades.")
        return _of_trees(given, tree)
    if all(isinstance(trace, IntervalTrace) for trace in given):
        return _of_intervals(given, grades)
    raise InputError("compare takes the results of search, or else those of search_intervals.")


def _of_trees(traces: list[Trace], tree: Tree | None) -> Replay:
    seen, ranking = tree_seen_by(traces), Ranking(())
    if tree is not None:
        if not isinstance(tree, Tree) or not is_tree_of(traces, tree):
            raise InputError("The traces are not of this tree.")
        traces = [with_checked_bounds(trace, tree) for trace in traces]
        ranking = trees.ranking_for(tree, traces)
    comparison = trees.Comparison(tree or seen, tuple(traces), ranking)
    for trace in traces:
        if trace.certified and comparison.is_optimal(trace) is False:
            raise InputError(
                f"The trace of {quote(trace.method)} claims a proof, but there is a more probable "
                "answer. Its bounds are not those of that search."
            )
    lesson = "Click the player, then press space or the arrows."
    is_unchecked = any(map(rests_on_unchecked_bounds, traces))
    if is_unchecked:
        lesson += " Without the tree, a loaded trace's ĥ is unchecked, and proves nothing."
    options = SceneOptions("Search trees", lesson, show_evaluations=comparison.has_costly_bound)
    scene = json.loads(scene_json(comparison, options))
    lacks_tree = is_unchecked and not comparison.optimum_is_known
    return Replay(summary_table(comparison), "tree", scene, lacks_tree=lacks_tree)


def _of_intervals(traces: list[IntervalTrace], named: Iterable[str] | None) -> Replay:
    first = traces[0]
    names = [trace.method.partition(":")[0] for trace in traces]
    if len({(trace.posteriors, trace.labels, trace.beta) for trace in traces}) > 1:
        raise InputError("These traces differ in their posteriors or their β.")
    if len(set(names)) < len(names):
        raise InputError("compare takes one interval trace of each method.")
    count = len(first.posteriors[0])
    grades = checked_names(map(str, range(count)) if named is None else named, "grade")
    if len(grades) != count:
        raise InputError(f"The posteriors have {count} grades, but {len(grades)} are named.")
    optimum = search_intervals(first.posteriors, "exact", first.beta, labels=first.labels)
    comparison = intervals.Comparison(
        GradeTable(first.labels, grades, first.posteriors), tuple(traces), optimum
    )
    board = None
    if len(first.labels) <= MAX_BOARD_LABELS and len(grades) <= MAX_GRADES:
        heading = {
            "title": "Grade intervals",
            "lesson": "Grades are positions, from 0." if named is None else "",
            "pinned": False,
        }
        board = describe_board(comparison, None, with_point=True) | heading
    return Replay(interval_report.summary_table(comparison), "intervals", board)
