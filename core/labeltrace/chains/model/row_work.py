"""Works through many rows of a fitted chain."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from joblib import effective_n_jobs
from sklearn.utils import gen_even_slices
from sklearn.utils.parallel import Parallel, delayed

from labeltrace.chains.batch.answers import Answers
from labeltrace.chains.batch.many_rows import ChainRows
from labeltrace.chains.trees.rows import LinearRows


def in_threads(
    work: Callable[[ChainRows], Answers], n_jobs: int | None, rows: ChainRows
) -> Answers:
    if n_jobs is None or not isinstance(rows, LinearRows):
        return work(rows)
    slices = gen_even_slices(rows.n_rows, effective_n_jobs(n_jobs))
    jobs = (delayed(work)(LinearRows(rows.scores[part], rows.weights)) for part in slices)
    return Answers.joined(Parallel(n_jobs, prefer="threads")(jobs))


def forks_on_greedy_path(rows: ChainRows) -> Any:
    """Return the probabilities of 0 and 1 along the greedy path, of shape (rows, labels, 2), in
    chain order. It does without the kernels, which may take seconds to load."""
    values = np.zeros((rows.n_rows, rows.n_labels), np.int8)
    log_forks = np.empty((rows.n_rows, rows.n_labels, 2))
    for depth in range(rows.n_labels):
        log_forks[:, depth] = rows.log_edges(np.arange(rows.n_rows), values[:, :depth]).T
        values[:, depth] = log_forks[:, depth].argmax(axis=1)
    return np.exp(log_forks)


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
