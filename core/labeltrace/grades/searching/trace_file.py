"""An interval trace as versioned JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from labeltrace.base.errors import InputError
from labeltrace.base.files import parse_versioned
from labeltrace.grades.posteriors.checking import read_posteriors
from labeltrace.grades.searching.events import Chosen, Event, Priced, Refused, Started, Widened
from labeltrace.grades.searching.methods import checked_beta, parse_method

FORMAT = 1
KIND = "interval-trace"

Rows = tuple[tuple[float, ...], ...]

_READERS: dict[str, TypeAdapter[Event]] = {
    kind.__name__.lower(): TypeAdapter(kind) for kind in (Started, Widened, Refused, Chosen, Priced)
}


class _TraceFile(BaseModel):
    method: str
    beta: float
    labels: list[str]
    posteriors: Rows
    events: list[dict[str, Any]]


def write_trace(
    method: str, beta: float, labels: Sequence[str], posteriors: Rows, events: Sequence[Event]
) -> str:
    entries = [{"type": type(event).__name__.lower(), **asdict(event)} for event in events]
    search = {"method": method, "beta": beta, "labels": labels, "posteriors": posteriors}
    return json.dumps({"format": FORMAT, "kind": KIND, **search, "events": entries})


def read_trace(content: str | bytes) -> tuple[str, float, tuple[str, ...], Rows, tuple[Event, ...]]:
    """Return the method, β, the labels, the posteriors and the events."""
    file = parse_versioned(content, KIND, FORMAT, _TraceFile)
    rows, labels = read_posteriors(file.posteriors, file.labels)
    events = tuple(_read_event(n, entry, *rows.shape) for n, entry in enumerate(file.events))
    if not events:
        raise InputError("The trace has no events.")
    method = str(parse_method(file.method, *rows.shape))
    return method, checked_beta(file.beta), labels, file.posteriors, events


def _read_event(number: int, entry: dict[str, Any], n_labels: int, n_grades: int) -> Event:
    try:
        event = _READERS[str(entry.get("type"))].validate_python(entry)
    except (KeyError, ValidationError) as error:
        raise InputError(
            f"Event {number} of the trace is incomplete or of no known type."
        ) from error
    if isinstance(event, Started | Priced):
        intervals, fits = event.intervals, len(event.intervals) == n_labels
    else:
        intervals, fits = (event.interval,), 0 <= event.label < n_labels
    on_scale = all(0 <= first <= last < n_grades for first, last in intervals)
    if not (fits and on_scale and isinstance(event, Started) == (number == 0)):
        raise InputError(f"Event {number} of the trace does not fit its posteriors.")
    return event
