"""Record how multi-label prediction searches.

>>> from labeltrace import TableTree, search
>>> search(TableTree({"": 0.6, "0": 0.8, "1": 0.6}), "astar:inf").prediction
(1, 1)

Only the names in `__all__` are public. They load on first use, because importing
scikit-learn takes seconds.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from labeltrace.base.errors import InputError
    from labeltrace.chains.answers import Answers
    from labeltrace.chains.estimator import ProbabilisticChain
    from labeltrace.chains.events import Answered, Cut, Explored, NodeRecord, Parked, Resumed
    from labeltrace.chains.run import search
    from labeltrace.chains.table import TableTree
    from labeltrace.chains.trace import Trace
    from labeltrace.chains.tree import Tree
    from labeltrace.data.dataset import Dataset
    from labeltrace.data.loading import load_dataset
    from labeltrace.data.ratings import cut_ratings
    from labeltrace.grades.batch import batch_intervals
    from labeltrace.grades.cumulative import CumulativeLogistic
    from labeltrace.grades.estimator import IntervalClassifier
    from labeltrace.grades.events import Chosen, Priced, Refused, Started, Widened
    from labeltrace.grades.one_vs_rest import OneVsRestLogistic
    from labeltrace.grades.run import search_intervals
    from labeltrace.grades.scores import IntervalScores, score_intervals
    from labeltrace.grades.trace import IntervalTrace
    from labeltrace.sharing.examples import load_tree
    from labeltrace.sharing.notebook import Replay, compare

__version__ = "0.1.0"

__all__ = [
    "Answered",
    "Answers",
    "Chosen",
    "CumulativeLogistic",
    "Cut",
    "Dataset",
    "Explored",
    "InputError",
    "IntervalClassifier",
    "IntervalScores",
    "IntervalTrace",
    "NodeRecord",
    "OneVsRestLogistic",
    "Parked",
    "Priced",
    "ProbabilisticChain",
    "Refused",
    "Replay",
    "Resumed",
    "Started",
    "TableTree",
    "Trace",
    "Tree",
    "Widened",
    "batch_intervals",
    "compare",
    "cut_ratings",
    "load_dataset",
    "load_tree",
    "score_intervals",
    "search",
    "search_intervals",
]

_EXPORTS = {
    "base.errors": ("InputError",),
    "chains.answers": ("Answers",),
    "chains.estimator": ("ProbabilisticChain",),
    "chains.events": ("Answered", "Cut", "Explored", "NodeRecord", "Parked", "Resumed"),
    "chains.run": ("search",),
    "chains.table": ("TableTree",),
    "chains.trace": ("Trace",),
    "chains.tree": ("Tree",),
    "data.dataset": ("Dataset",),
    "data.loading": ("load_dataset",),
    "grades.batch": ("batch_intervals",),
    "grades.cumulative": ("CumulativeLogistic",),
    "grades.estimator": ("IntervalClassifier",),
    "grades.events": ("Chosen", "Priced", "Refused", "Started", "Widened"),
    "grades.one_vs_rest": ("OneVsRestLogistic",),
    "grades.run": ("search_intervals",),
    "data.ratings": ("cut_ratings",),
    "grades.scores": ("IntervalScores", "score_intervals"),
    "grades.trace": ("IntervalTrace",),
    "sharing.examples": ("load_tree",),
    "sharing.notebook": ("Replay", "compare"),
}


def __getattr__(name: str) -> Any:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
