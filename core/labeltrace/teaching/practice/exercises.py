"""Be the algorithm: what a student may do next, and what is said about it.

A move is text: a node such as "10" or "dog/has", a label's name, or "stop".
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from labeltrace.chains.judging import referee as tree_referee
from labeltrace.chains.judging.comparison import Comparison, compare
from labeltrace.chains.judging.ranking import Ranking
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.tree import Tree
from labeltrace.chains.trees.typed_nodes import read_node
from labeltrace.display.intervals import feedback as grade_feedback
from labeltrace.display.intervals.interval_words import amount, span
from labeltrace.display.intervals.scene import describe_board
from labeltrace.display.trees.feedback import Feedback
from labeltrace.display.trees.names import names_of
from labeltrace.display.trees.order_panel import StudentOrder
from labeltrace.display.trees.scene import SceneOptions, scene_json
from labeltrace.grades.judging import referee as grade_referee
from labeltrace.grades.judging.comparison import compare as compare_intervals
from labeltrace.grades.posteriors.grade_table import GradeTable
from labeltrace.grades.searching.allocation import Allocation
from labeltrace.teaching.interval_searches import TAUGHT_INTERVAL_SEARCHES
from labeltrace.teaching.tree_searches import method_name, rule_of

STOP = "stop"


@dataclass(frozen=True)
class TreeExercise:
    tree: Tree
    method: str

    @property
    def title(self) -> str:
        return method_name(self.method)

    @property
    def task(self) -> str:
        return f"{rule_of(self.method)} Click the next node."

    def options(self, done: Sequence[str]) -> list[str]:
        """Return the nodes that can be clicked; none once the search is over."""
        if (ruling := self._ruling(done)).perfect:
            return []
        nodes = tree_referee.open_nodes(ruling.reference, len(done) + 1)
        return [names_of(self.tree).code(node) for node in nodes]

    def label(self, move: str) -> str:
        """Return the text of a move's button."""
        return names_of(self.tree).phrase(read_node(self.tree, move))

    def objection(self, done: Sequence[str], move: str) -> str:
        """Return why the move is wrong; empty for a right one."""
        ruling = self._ruling([*done, move])
        return "" if ruling.n_right > len(done) else Feedback(ruling).mistake()

    def praise(self, done: Sequence[str], move: str) -> str:
        order, names = self._prefixes(done), names_of(self.tree)
        right = tree_referee.right_moves(self.tree, self.method, order)
        others = [names.node(node) for node in right if names.code(node) != move]
        tie = f" {' or '.join(others)} was right too." if others else ""
        before = tree_referee.Ruling(order, self._ruling([*done, move]).reference, len(done))
        return Feedback(before).reason() + tie

    def hint(self, done: Sequence[str]) -> str:
        return Feedback(self._ruling(done)).numbers()

    def scene(self, done: Sequence[str], *, hinted: bool) -> str:
        """Return the scene. While the exercise lasts, it holds nothing of the moves to come."""
        ruling, options = self._ruling(done), SceneOptions(unfolded=True, close_up=True)
        if ruling.perfect:
            judged = compare(self.tree, [])
            return scene_json(Comparison(self.tree, (ruling.reference,), judged.ranking), options)
        so_far = StudentOrder("", ruling, under_way=True)
        return scene_json(Comparison(self.tree, (), Ranking(())), replace(options, order=so_far))

    def _ruling(self, order: Sequence[str]) -> tree_referee.Ruling:
        return tree_referee.judge_order(self.tree, self.method, self._prefixes(order))

    def _prefixes(self, moves: Sequence[str]) -> tuple[Prefix, ...]:
        return tuple(read_node(self.tree, move) for move in moves)


@dataclass(frozen=True)
class IntervalExercise:
    table: GradeTable
    title = TAUGHT_INTERVAL_SEARCHES["greedy"].name
    task = (
        "Click the label that gets one more grade, or stop. The rule: the label whose best "
        "interval would gain most probability wins, if that gain is above the price (the dashed "
        "line)."
    )

    def options(self, done: Sequence[str]) -> list[str]:
        return [] if STOP in done else [*self.table.labels, STOP]

    def label(self, move: str) -> str:
        return "None: stop" if move == STOP else move

    def objection(self, done: Sequence[str], move: str) -> str:
        state, label = self._state(done), self._label(move)
        right = label in grade_referee.right_moves(state)
        return "" if right else grade_feedback.mistake(self.table, state, label)

    def praise(self, done: Sequence[str], move: str) -> str:
        state = self._state(done)
        reason = grade_feedback.reason(self.table, state, self._label(move))
        if len(grade_referee.right_moves(state)) > 1:
            return f"{reason} Another label bids as much, so either is right."
        return reason

    def hint(self, done: Sequence[str]) -> str:
        return (
            "Each label now shows its bid: what its best interval of one more grade holds, less "
            "what it holds now. Is the highest bid above the price?"
        )

    def scene(self, done: Sequence[str], *, hinted: bool) -> str:
        """Return the board with one lane, which holds the student's intervals so far."""
        board = describe_board(compare_intervals(self.table, ["greedy", "exact"], 1), None)
        board |= {"title": "", "lesson": "", "pinned": False}
        if STOP not in done:
            state = self._state(done)
            price = {"value": state.price(), "text": amount(state.price())}
            notes = grade_feedback.bid_notes(state) if hinted else []
            board |= {"lanes": [self._lane(board["lanes"][0], state)], "price": price}
            board |= {"notes": notes, "verdict": "", "valleys": {}}
        return json.dumps(board)

    def _lane(self, whole: dict[str, Any], state: Allocation) -> dict[str, Any]:
        captions = {
            f"{label} {width}": [
                span(state.interval(label), self.table.grades),
                amount(state.best.mass[width - 1, label]),
            ]
            for label, width in enumerate(state.widths)
        }
        hidden = {"steps": [], "expected": "", "size": 0, "optimal": False}
        return whole | hidden | {"intervals": state.intervals(), "captions": captions}

    def _label(self, move: str) -> int | None:
        return None if move == STOP else self.table.labels.index(move)

    def _state(self, done: Sequence[str]) -> Allocation:
        return grade_referee.allocation_after(self.table, 1, [*map(self.table.labels.index, done)])


Exercise = TreeExercise | IntervalExercise
