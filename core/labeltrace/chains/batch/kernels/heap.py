"""A binary heap of node numbers under the tie rule. Each function returns its new size."""

from typing import Any

from labeltrace.chains.batch.kernels.compiling import inlined
from labeltrace.chains.batch.kernels.nodes import goes_first


@inlined
def push(nodes: Any, heap: Any, size: int, at: int) -> int:
    place = size
    while place and goes_first(nodes, at, heap[(place - 1) >> 1]):
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place] = at
    return size + 1


@inlined
def replace_top(nodes: Any, heap: Any, size: int, at: int) -> int:
    """Replace the top node. A child usually stays near the top, so this beats pop and push."""
    place = 0
    while 2 * place + 1 < size:
        child = 2 * place + 1
        if child + 1 < size and goes_first(nodes, heap[child + 1], heap[child]):
            child += 1
        if not goes_first(nodes, heap[child], at):
            break
        heap[place] = heap[child]
        place = child
    heap[place] = at
    return size


@inlined
def drop_top(nodes: Any, heap: Any, size: int) -> int:
    return replace_top(nodes, heap, size - 1, heap[size - 1])
