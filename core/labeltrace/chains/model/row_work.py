"""Works through many rows of a fitted chain."""

import warnings
from collections.abc import Callable
from contextvars import copy_context
from typing import Any

import numpy as np
from joblib import effective_n_jobs
from sklearn.utils import gen_even_slices
from sklearn.utils.parallel import Parallel, delayed

from labeltrace.chains.batch.answers import Answers
from labeltrace.chains.batch.levels import greedy_paths
from labeltrace.chains.trees.rows import ChainRows, LinearRows


def in_threads(
    work: Callable[[ChainRows], Answers], n_jobs: int | None, rows: ChainRows
) -> Answers:
    if n_jobs is None or not isinstance(rows, LinearRows):
        return work(rows)
    slices = gen_even_slices(rows.n_rows, effective_n_jobs(n_jobs))
    context = copy_context()  # so that the other threads report their progress too
    jobs = (delayed(context.copy().run)(work, rows.take(part)) for part in slices)
    return Answers.joined(Parallel(n_jobs, prefer="threads")(jobs))


def forks_on_greedy_path(rows: ChainRows) -> Any:
    """Return the probabilities of 0 and 1 along the greedy path, of shape (rows, labels, 2), in
    chain order. It does without the kernels, which may take seconds to load."""
    return np.exp(greedy_paths(rows).log_edges).transpose(2, 0, 1)


def warn_of_budget(answers: Answers, max_nodes: int) -> Answers:
    """Return the answers. Warn, from the user's line, if the budget left some unproved."""
    if np.count_nonzero(answers.budget_reached):
        unproved = (answers.budget_reached & ~answers.certified).reshape(len(answers.certified), -1)
        if count := int(unproved.any(axis=1).sum()):
            warnings.warn(
                f"The search reached its budget of {max_nodes:,} nodes on {count} of "
                f"{len(unproved)} rows. Their answers are the best found, and not certified.",
                RuntimeWarning,
                stacklevel=3,
            )
    return answers
