"""Why a student's move in greedy interval search was right or wrong, with the numbers."""

from labeltrace.display.intervals.interval_words import amount, amounts, span
from labeltrace.grades.judging.referee import Move, right_moves
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching.allocation import Allocation


def reason(table: GradeTable, state: Allocation, move: Move) -> str:
    """Return the sentence that says why a right move is right."""
    bids = state.bids()
    label = int(bids.argmax()) if move is None else move
    if bids[label] < 0:
        return "Every label has every grade, so the search stops."
    _, price = amounts(float(bids[label]), state.price())
    bid = _bid(table, state, label)
    if move is None:
        return f"Even the best bid is not above the price {price}, so the search stops: {bid}."
    return f"The best bid is above the price {price}: {bid}."


def mistake(table: GradeTable, state: Allocation, move: Move) -> str:
    due = right_moves(state)[0]
    if move is None:
        return f"It does not stop yet. {reason(table, state, due)}"
    if due is None and move == state.bids().argmax():
        return reason(table, state, due)
    return f"{_bid(table, state, move)}. {reason(table, state, due)}"


def bid_notes(state: Allocation) -> list[str]:
    return [f"bids {amount(bid)}" if bid >= 0 else "has every grade" for bid in state.bids()]


def _bid(table: GradeTable, state: Allocation, label: int) -> str:
    name, width = table.labels[label], int(state.widths[label])
    if width == len(table.grades):
        return f"{name} has every grade already"
    held, wider = state.best.mass[width - 1 : width + 1, label]
    interval = span(state.best.interval(label, width + 1), table.grades)
    gain, _ = amounts(wider - held, state.price())
    return f"{name} would gain {amount(wider)} − {amount(held)} = {gain} with grades {interval}"
