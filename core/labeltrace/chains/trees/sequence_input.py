"""Checks what a user gives a `SequenceTree`: a written-out table, or a function's replies."""

import math
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np

from labeltrace.base.errors import InputError, quote
from labeltrace.chains.trees.distribution import Distribution
from labeltrace.chains.trees.node import Prefix, Token

_SUM_TOLERANCE = 1e-5
"""Room for a softmax in single precision."""


def describe_tokens(prefix: Prefix) -> str:
    return f"the prefix {prefix!r}" if prefix else "the root (the empty prefix)"


def read_token(token: object, where: str) -> Token:
    """Return the token as plain text or a plain whole number, which files can hold."""
    if isinstance(token, str):
        return str(token)
    if isinstance(token, Integral):
        return int(token)
    raise InputError(f"A token is text or a whole number, but {where} has {quote(token)}.")


def read_distribution(children: object, prefix: Prefix) -> Distribution:
    """Read a mapping from each next token to its probability."""
    where = describe_tokens(prefix)
    if not isinstance(children, Mapping):
        raise InputError(
            f'The children of {where} must be like {{"dog": 0.6, "cat": 0.4}}, '
            f"not {quote(children)}."
        )
    if not children:
        raise InputError(
            f"There are no children after {where}. To stop there, give the tree an `end` token, "
            "and let that follow with probability 1."
        )
    for token, value in children.items():
        is_number = isinstance(value, float | Real) and not isinstance(value, bool)
        if not (is_number and 0 <= value <= 1 + _SUM_TOLERANCE):
            raise InputError(
                f"The probability of {quote(token)} after {where} must be a number from 0 to 1, "
                f"not {quote(value)}."
            )
    edges = np.array(list(children.values()), dtype=float)
    total = math.fsum(edges)
    if abs(total - 1) > _SUM_TOLERANCE:
        raise InputError(f"The probabilities after {where} sum to {total:.6g}, not to 1.")
    with np.errstate(divide="ignore"):
        return Distribution([read_token(token, where) for token in children], np.log(edges / total))


def read_table(table: Mapping[Any, Any]) -> dict[Prefix, Distribution]:
    """Read a mapping from prefixes, as tuples or as words with spaces between, to children."""
    rows: dict[Prefix, Distribution] = {}
    for key, children in table.items():
        tokens = key.split() if isinstance(key, str) else key
        if not isinstance(tokens, Sequence):
            raise InputError(f'{quote(key)} is not a prefix. Write ("the", "dog") or "the dog".')
        prefix = tuple(read_token(token, "a prefix of the table") for token in tokens)
        if prefix in rows:
            raise InputError(f"The table gives {describe_tokens(prefix)} more than once.")
        rows[prefix] = read_distribution(children, prefix)
    if () not in rows:
        raise InputError('The table lacks the root. Give its children under "" or ().')
    reached = {(*prefix, token) for prefix, row in rows.items() for token in row.tokens}
    for prefix in rows:
        if prefix and prefix not in reached:
            raise InputError(
                f"Nothing in the table leads to {describe_tokens(prefix)}: {quote(prefix[-1])} is "
                f"not a child of {describe_tokens(prefix[:-1])}. If a token holds a space, give "
                'its prefixes as tuples, such as ("New York",).'
            )
    return rows
