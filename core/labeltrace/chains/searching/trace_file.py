"""A trace as versioned JSON. JSON has no infinity, so log 0 is written as null."""

import json
import math
from collections.abc import Sequence
from dataclasses import fields
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from labeltrace.base.errors import InputError
from labeltrace.base.files import parse_versioned
from labeltrace.base.names import checked_names
from labeltrace.chains.searching.events import (
    Answered,
    Cut,
    CutReason,
    Event,
    Explored,
    NodeRecord,
    Parked,
    Resumed,
    ResumeReason,
)
from labeltrace.chains.searching.methods import recorded_method

FORMAT = 1
KIND = "tree-trace"

_Count = Annotated[int, Field(ge=0, strict=True)]
_Log = Annotated[float, Field(le=0, allow_inf_nan=False, strict=True)] | None


class _Node(BaseModel):
    parent: _Count | None
    value: Literal[0, 1] | None
    log_edge: _Log
    log_g: _Log
    log_h: _Log


class _Event(BaseModel):
    node: _Count
    evaluations: _Count


class _Explored(_Event):
    type: Literal["explored"]
    children: list[_Count]


class _Cut(_Event):
    type: Literal["cut"]
    reason: CutReason
    log_bar: _Log
    rival: _Count | None


class _Parked(_Event):
    type: Literal["parked"]
    log_bar: _Log


class _Resumed(_Event):
    type: Literal["resumed"]
    reason: ResumeReason


class _Answered(_Event):
    type: Literal["answered"]
    log_open_bound: _Log


_AnyEvent = _Explored | _Cut | _Parked | _Resumed | _Answered


class _TraceFile(BaseModel):
    method: str
    labels: list[str]
    nodes: list[_Node]
    events: list[Annotated[_AnyEvent, Field(discriminator="type")]]


def write_trace(
    method: str, labels: Sequence[str], nodes: Sequence[NodeRecord], events: Sequence[Event]
) -> str:
    document = {
        "format": FORMAT,
        "kind": KIND,
        "method": method,
        "labels": labels,
        "nodes": [_entry(node, list(_Node.model_fields)) for node in nodes],
        "events": [
            {"type": type(event).__name__.lower(), **_entry(event, [f.name for f in fields(event)])}
            for event in events
        ],
    }
    return json.dumps(document, allow_nan=False)


def read_trace(content: str | bytes) -> tuple[str, tuple[str, ...], tuple[Event, ...]]:
    """Return the method, the labels and the events."""
    file = parse_versioned(content, KIND, FORMAT, _TraceFile)
    labels = checked_names(file.labels)
    nodes = _read_nodes(file.nodes)
    try:
        events = tuple(_read_event(entry, nodes) for entry in file.events)
    except IndexError as error:
        raise InputError("An event of the trace names a node that the file lacks.") from error
    _check_order(events, len(labels))
    _check_numbers(events)
    return str(recorded_method(file.method)), labels, events


def _entry(source: object, names: list[str]) -> dict[str, Any]:
    return {name: _plain(getattr(source, name)) for name in names}


def _plain(value: object) -> object:
    if isinstance(value, NodeRecord):
        return value.id
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return None if value == -math.inf else value


def _log(value: float | None) -> float:
    return -math.inf if value is None else value


def _read_nodes(entries: list[_Node]) -> list[NodeRecord]:
    nodes: list[NodeRecord] = []
    for number, entry in enumerate(entries):
        if number == 0 and entry.parent is None and entry.value is None:
            depth = 0
        elif entry.parent is not None and entry.parent < number and entry.value is not None:
            depth = nodes[entry.parent].depth + 1
        else:
            raise InputError(f"Node {number} of the trace does not hang from an earlier node.")
        logs = map(_log, (entry.log_edge, entry.log_g, entry.log_h))
        nodes.append(NodeRecord(number, entry.parent, entry.value, depth, *logs))
    return nodes


def _read_event(entry: _AnyEvent, nodes: list[NodeRecord]) -> Event:
    node, evaluations = nodes[entry.node], entry.evaluations
    match entry:
        case _Explored():
            return Explored(node, evaluations, tuple(nodes[child] for child in entry.children))
        case _Cut():
            rival = None if entry.rival is None else nodes[entry.rival]
            return Cut(node, evaluations, entry.reason, _log(entry.log_bar), rival)
        case _Parked():
            return Parked(node, evaluations, _log(entry.log_bar))
        case _Resumed():
            return Resumed(node, evaluations, entry.reason)
        case _Answered():
            return Answered(node, evaluations, _log(entry.log_open_bound))


def _check_order(events: Sequence[Event], n_labels: int) -> None:
    """Raise `InputError` unless a search could give these events; readers rely on that."""
    met, explored = 1, set[int]()
    for number, event in enumerate(events):
        node = event.node
        possible = node.id < met and isinstance(event, Answered) == (number == len(events) - 1)
        if isinstance(event, Explored):
            due = [(met + value, node.id, value) for value in (0, 1) if node.depth < n_labels]
            given = [(child.id, child.parent, child.value) for child in event.children]
            possible = possible and node.id not in explored and given == due
            met += len(given)
            explored.add(node.id)
        elif isinstance(event, Answered):
            possible = possible and node.id in explored and node.depth == n_labels
        elif isinstance(event, Cut) and event.rival is not None:
            possible = possible and event.rival.id < met
        if not possible:
            raise InputError(f"Event {number} of the trace does not fit the events around it.")
    if not events:
        raise InputError("The trace has no events.")


def _check_numbers(events: Sequence[Event]) -> None:
    """Raise `InputError` unless each node's children add up to it; a proof rests on that."""
    for event in (event for event in events if isinstance(event, Explored) and event.children):
        log_g = event.node.log_g if event.node.id else 0.0
        whole = sum(math.exp(child.log_edge) for child in event.children)
        fits = (
            math.isclose(child.log_g, log_g + child.log_edge, rel_tol=1e-9, abs_tol=1e-9)
            for child in event.children
        )
        if not (math.isclose(whole, 1, abs_tol=1e-6) and all(fits)):
            raise InputError(f"The probabilities below node {event.node.id} do not add up.")
