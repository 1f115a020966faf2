"""A trace as versioned JSON. JSON has no infinity, so log 0 is written as null.

A trace of yes/no labels is written as format 1. One of tokens needs format 2.
"""

from __future__ import annotations

import json
import math
from dataclasses import asdict, fields
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, Field, StrictInt, StrictStr

from labeltrace.base.errors import InputError
from labeltrace.base.files import parse_versioned
from labeltrace.base.names import checked_names
from labeltrace.chains.searching.events import (
    Answered,
    Cut,
    CutReason,
    Drawn,
    Event,
    Explored,
    NodeRecord,
    Parked,
    Resumed,
    ResumeReason,
    Revealed,
)
from labeltrace.chains.searching.methods import recorded_method
from labeltrace.chains.searching.wording import Wording

if TYPE_CHECKING:
    from labeltrace.chains.searching.trace import Trace

FORMAT = 2
KIND = "tree-trace"
_SUM_TOLERANCE = 1e-6

_Count = Annotated[int, Field(ge=0, strict=True)]
_Log = Annotated[float, Field(le=0, allow_inf_nan=False, strict=True)] | None
_Token = StrictInt | StrictStr
_LABEL_FIELDS = ["parent", "value", "log_edge", "log_g", "log_h"]


class _Node(BaseModel):
    parent: _Count | None
    value: _Token | None
    log_edge: _Log
    log_g: _Log
    log_h: _Log
    text: str = ""
    ends: bool = False
    n_unmet: _Count = 0


class _Wording(BaseModel):
    prompt: str
    separator: str
    end_tokens: list[_Token]
    answer: str


class _Event(BaseModel):
    node: _Count
    evaluations: _Count


class _Explored(_Event):
    type: Literal["explored"]
    children: list[_Count]


class _Revealed(_Event):
    type: Literal["revealed"]
    children: list[_Count]


class _Drawn(_Event):
    type: Literal["drawn"]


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


_AnyEvent = _Explored | _Revealed | _Drawn | _Cut | _Parked | _Resumed | _Answered


class _TraceFile(BaseModel):
    method: str
    labels: list[str]
    wording: _Wording | None = None
    nodes: list[_Node]
    events: list[Annotated[_AnyEvent, Field(discriminator="type")]]


def write_trace(trace: Trace) -> str:
    document: dict[str, Any] = {
        "format": 1 if trace.is_yes_no else FORMAT,
        "kind": KIND,
        "method": trace.method,
        "labels": trace.labels,
    }
    if wording := trace.wording:
        document["wording"] = asdict(wording) | {"end_tokens": sorted(wording.end_tokens, key=repr)}
    node_fields = _LABEL_FIELDS if trace.is_yes_no else list(_Node.model_fields)
    document["nodes"] = [_entry(node, node_fields) for node in trace.nodes]
    document["events"] = [
        {"type": type(event).__name__.lower(), **_entry(event, [f.name for f in fields(event)])}
        for event in trace.events
    ]
    return json.dumps(document, allow_nan=False)


def read_trace(
    content: str | bytes,
) -> tuple[str, tuple[str, ...], tuple[Event, ...], Wording | None]:
    """Return the method, the labels, the events and the wording."""
    file = parse_versioned(content, KIND, FORMAT, _TraceFile)
    labels = checked_names(file.labels)
    nodes = _read_nodes(file.nodes)
    try:
        events = tuple(_read_event(entry, nodes) for entry in file.events)
    except IndexError as error:
        raise InputError("An event of the trace names a node that the file lacks.") from error
    wording = None
    if given := file.wording:
        wording = Wording(given.prompt, given.separator, frozenset(given.end_tokens), given.answer)
    return str(recorded_method(file.method)), labels, events, wording


def check_trace(trace: Trace) -> None:
    _check_order(trace)
    _check_numbers(trace)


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
        elif entry.parent is not None and entry.parent < number:
            depth = nodes[entry.parent].depth + 1
        else:
            raise InputError(f"Node {number} of the trace does not hang from an earlier node.")
        logs = (_log(entry.log_edge), _log(entry.log_g), _log(entry.log_h))
        token = (entry.text, entry.ends, entry.n_unmet)
        nodes.append(NodeRecord(number, entry.parent, entry.value, depth, *logs, *token))
    return nodes


def _read_event(entry: _AnyEvent, nodes: list[NodeRecord]) -> Event:
    node, evaluations = nodes[entry.node], entry.evaluations
    match entry:
        case _Explored():
            return Explored(node, evaluations, tuple(nodes[child] for child in entry.children))
        case _Revealed():
            return Revealed(node, evaluations, tuple(nodes[child] for child in entry.children))
        case _Drawn():
            return Drawn(node, evaluations)
        case _Cut():
            rival = None if entry.rival is None else nodes[entry.rival]
            return Cut(node, evaluations, entry.reason, _log(entry.log_bar), rival)
        case _Parked():
            return Parked(node, evaluations, _log(entry.log_bar))
        case _Resumed():
            return Resumed(node, evaluations, entry.reason)
        case _Answered():
            return Answered(node, evaluations, _log(entry.log_open_bound))


def _check_order(trace: Trace) -> None:
    """Raise `InputError` unless a search could give these events; readers rely on that."""
    met, taken, events = 1, set[int](), trace.events
    for number, event in enumerate(events):
        node = event.node
        possible = node.id < met and isinstance(event, Answered) == (number == len(events) - 1)
        if isinstance(event, Explored | Revealed):
            ids = [child.id for child in event.children]
            possible = possible and ids == list(range(met, met + len(ids)))
            possible = possible and node.id not in taken and _children_fit(event, trace)
            met += len(ids)
            taken.add(node.id)
        elif isinstance(event, Answered | Drawn):
            possible = possible and node.id in taken and trace.is_leaf(node)
        elif isinstance(event, Cut) and event.rival is not None:
            possible = possible and event.rival.id < met
        if not possible:
            raise InputError(f"Event {number} of the trace does not fit the events around it.")
    if not events:
        raise InputError("The trace has no events.")


def _children_fit(event: Explored | Revealed, trace: Trace) -> bool:
    node, children = event.node, event.children
    if isinstance(event, Revealed) != bool(node.n_unmet) or trace.is_leaf(node) == bool(children):
        return False
    parent = node.parent if node.n_unmet else node.id
    if any(child.parent != parent for child in children):
        return False
    if trace.is_yes_no:
        plain = [(child.value, child.ends, child.n_unmet) for child in children]
        return plain in ([], [(0, False, 0), (1, False, 0)])
    if any((child.value is None) != bool(child.n_unmet) for child in children):
        return False
    if children and (children[0].n_unmet or any(child.n_unmet for child in children[:-1])):
        return False
    return not node.n_unmet or node.n_unmet == sum(child.n_unmet or 1 for child in children)


def _check_numbers(trace: Trace) -> None:
    """Raise `InputError` unless each node's children add up to it; a proof rests on that.

    A stub's edge is its largest, so its children hold from one to `n_unmet` times as much.
    """
    families: dict[int, list[NodeRecord]] = {}
    replaced = {event.node.id for event in trace.events if isinstance(event, Revealed)}
    for node in trace.nodes:
        if node.parent is not None and node.id not in replaced:
            families.setdefault(node.parent, []).append(node)
    for parent, children in families.items():
        log_g = trace.nodes[parent].log_g if parent else 0.0
        least = sum(math.exp(child.log_edge) for child in children)
        most = sum(math.exp(child.log_edge) * (child.n_unmet or 1) for child in children)
        fits = (
            math.isclose(child.log_g, log_g + child.log_edge, rel_tol=1e-9, abs_tol=1e-9)
            for child in children
        )
        if not (least - _SUM_TOLERANCE <= 1 <= most + _SUM_TOLERANCE and all(fits)):
            raise InputError(f"The probabilities below node {parent} do not add up.")
