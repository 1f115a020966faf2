# lazy_loader reads the public names from here, and so do type checkers.
from .base.errors import AmbiguousInputError, InputError
from .chains.batch.answers import Answers
from .chains.judging.heuristic_check import HeuristicCheck, check_heuristic
from .chains.language.language_model import LanguageModel
from .chains.model.estimator import ProbabilisticChain
from .chains.searching.events import (
    Answered,
    Cut,
    Drawn,
    Explored,
    NodeRecord,
    Parked,
    Resumed,
    Revealed,
)
from .chains.searching.run import search
from .chains.searching.trace import Trace
from .chains.trees.sequence_tree import SequenceTree
from .chains.trees.table_tree import TableTree
from .chains.trees.tree import Tree
from .data.columns.dataset import Dataset
from .data.columns.ratings import cut_ratings
from .data.loading import load_dataset
from .grades.judging.scores import IntervalScores, score_intervals
from .grades.model.cumulative import CumulativeLogistic
from .grades.model.estimator import IntervalClassifier
from .grades.model.one_vs_rest import OneVsRestLogistic
from .grades.searching.batch import batch_intervals
from .grades.searching.events import Chosen, Priced, Refused, Started, Widened
from .grades.searching.run import search_intervals
from .grades.searching.trace import IntervalTrace
from .scenarios.examples import load_tree
from .scenarios.own_rows import save_tree
from .sharing.notebook import Replay, compare
from .sharing.pair_result import PairResult, evaluate_pair
from .sharing.searches_result import SearchesResult, evaluate_searches

__version__: str
__all__ = [
    "AmbiguousInputError",
    "Answered",
    "Answers",
    "Chosen",
    "CumulativeLogistic",
    "Cut",
    "Dataset",
    "Drawn",
    "Explored",
    "HeuristicCheck",
    "InputError",
    "IntervalClassifier",
    "IntervalScores",
    "IntervalTrace",
    "LanguageModel",
    "NodeRecord",
    "OneVsRestLogistic",
    "PairResult",
    "Parked",
    "Priced",
    "ProbabilisticChain",
    "Refused",
    "Replay",
    "Resumed",
    "Revealed",
    "SearchesResult",
    "SequenceTree",
    "Started",
    "TableTree",
    "Trace",
    "Tree",
    "Widened",
    "batch_intervals",
    "check_heuristic",
    "compare",
    "cut_ratings",
    "evaluate_pair",
    "evaluate_searches",
    "load_dataset",
    "load_tree",
    "save_tree",
    "score_intervals",
    "search",
    "search_intervals",
]
