"""Trees recorded from real language models by `docs/record_words.py`. They need no download.

Each serves greedy, exact, astar:0, beams up to 5 with a penalty of 0, 1 or 2, cut-offs from 0.01,
and 20 draws with seed 0, plain or with a top-k of 5.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel

from labeltrace.base.errors import InputError, quote
from labeltrace.base.files import parse_versioned
from labeltrace.base.locations import SAMPLE_DIR
from labeltrace.chains.trees.distribution import Distribution
from labeltrace.chains.trees.recorded_sequences import RecordedSequences

RECORDINGS = {
    "went": "I went to the…",
    "food": "My favourite food is…",
    "once": "Once upon a…",
    "empty": "“Bring your friends.” in French",
}
"""Each recording's title, by its name."""
FOLDER = SAMPLE_DIR / "recordings"
KIND, FORMAT = "recorded-words", 1


class Row(NamedTuple):
    """Some children of one node, in the vocabulary's order."""

    prefix: tuple[int, ...]
    tokens: list[int]
    log_edges: list[float]
    log_unlisted: float
    starts: dict[int, float]
    """For a token that was drawn, the probability of all those before it in the vocabulary."""


class RecordingFile(BaseModel):
    credit: str
    prompt: str
    max_length: int
    full_top_k: int | None
    n_tokens: int
    end_tokens: list[int]
    texts: dict[int, str]
    rows: list[Row]


class Recording(NamedTuple):
    tree: RecordedSequences
    title: str
    credit: str
    full_top_k: int | None
    """With a top-k of at most this, no search leaves the recording, at any temperature or seed."""


@cache
def recording(name: str) -> Recording:
    """Return a recorded tree. It raises `NotRecordedError` where a search leaves it."""
    if name not in RECORDINGS:
        raise InputError(f"There is no recording {quote(name)}. Use {', '.join(RECORDINGS)}.")
    file = parse_versioned((FOLDER / f"{name}.json").read_bytes(), KIND, FORMAT, RecordingFile)
    tree = RecordedSequences(
        {row.prefix: _distribution(row, file.n_tokens) for row in file.rows},
        file.max_length,
        texts=file.texts,
        end_tokens=file.end_tokens,
        prompt=file.prompt,
        separator="",
    )
    return Recording(tree, RECORDINGS[name], file.credit, file.full_top_k)


def _distribution(row: Row, n_tokens: int) -> Distribution:
    n_unlisted = n_tokens - len(row.tokens)
    starts = {row.tokens.index(token): start for token, start in row.starts.items()}
    return Distribution(row.tokens, np.array(row.log_edges), n_unlisted, row.log_unlisted, starts)
