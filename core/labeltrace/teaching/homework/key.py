"""The answer key: every student's exercise, whole, so that marking needs nothing else."""

import json
from functools import cached_property
from typing import Annotated

from pydantic import Field

from labeltrace.base.errors import InputError
from labeltrace.base.files import (
    checked_shape,
    checked_version,
    kind_of,
    parse_json,
    versioned_json,
)
from labeltrace.chains.judging.referee import check_has_one_order
from labeltrace.scenarios.examples import n_labels_of
from labeltrace.scenarios.fields import Record, Title
from labeltrace.scenarios.grade_scenario import GradeScenario, Posteriors
from labeltrace.scenarios.scenario import check_fits_page, scenario_from
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.teaching.homework.construction import Construction
from labeltrace.teaching.homework.hand_ins import digest_of
from labeltrace.teaching.homework.interval_questions import BestIntervals, Widenings
from labeltrace.teaching.homework.order_question import NodeOrder
from labeltrace.teaching.homework.question import Question
from labeltrace.teaching.homework.roster import MAX_STUDENTS, Roster, Student
from labeltrace.teaching.homework.roster_joining import joined

FORMAT = 2
KIND = "answer-key"
LIMIT_MB = 20


class Sheet(Record):
    code: Title = ""
    name: Title = ""
    id: Title = ""
    orders: TreeScenario | None = None
    """One question for each of its methods."""
    intervals: Posteriors | None = None
    construction: Construction | None = None

    @property
    def student(self) -> Student:
        return Student(self.name, self.id)

    @property
    def who(self) -> str:
        return self.student.who

    @cached_property
    def questions(self) -> list[Question]:
        questions: list[Question] = []
        if self.orders:
            questions += [NodeOrder(self.orders, method) for method in self.orders.methods]
        if self.intervals:
            questions += [Widenings(self.intervals), BestIntervals(self.intervals)]
        return questions + ([self.construction] if self.construction else [])


class Key(Record):
    name: Title = ""
    id: Title = ""
    """Keys of format 1, and scenarios, have neither a name nor an id."""
    seed: Title = ""
    sheets: Annotated[tuple[Sheet, ...], Field(min_length=1, max_length=MAX_STUDENTS)]
    roster: Roster | None = None
    """Its rows go back to the course system, with the points."""

    @property
    def is_common(self) -> bool:
        """Whether everyone has the same exercise, and there is no roster."""
        return not self.sheets[0].code

    @property
    def title(self) -> str:
        """The homework's name on the screen and in the course system."""
        return self.name or default_name(self.homework)

    @cached_property
    def homework(self) -> str:
        """The id that overrides carry. It stays the same when a latecomer is added."""
        if self.id:
            return self.id
        first = self.sheets[0]
        if not (self.seed and first.orders):
            return digest_of(json.dumps(first.written(), sort_keys=True).encode())
        asked = first.orders.methods, n_labels_of(first.orders), len(first.questions)
        return digest_of(json.dumps([self.seed, *asked]).encode())

    def with_roster(self, roster: Roster) -> "Key":
        """Return the key with the roster's rows joined to its own. A course system's export sets
        the columns, and a bare list of names is not kept by itself."""
        if self.roster and not roster.course_system:
            return self.but(roster=joined(self.roster, roster))
        return self.but(roster=joined(roster, self.roster)) if len(roster.header) > 1 else self

    def to_json(self) -> str:
        return versioned_json(KIND, FORMAT, self.written())


def default_name(homework_id: str) -> str:
    return f"Worksheet {homework_id[:6].upper()}"


def read_key(content: str | bytes) -> Key:
    """Read a key, or a scenario file: then everyone has its tree or its posteriors."""
    document = parse_json(content)
    if kind_of(document) in (TreeScenario.KIND, GradeScenario.KIND):
        scenario = scenario_from(document)
        is_tree = isinstance(scenario, TreeScenario)
        key = Key(sheets=(Sheet.model_validate({"orders" if is_tree else "intervals": scenario}),))
    else:
        key = checked_shape(checked_version(document, KIND, FORMAT), Key)
    for sheet in key.sheets:
        if not sheet.questions:
            raise InputError("The key has a sheet without questions.")
        if sheet.orders:
            check_fits_page(sheet.orders)
            for method in sheet.orders.methods:
                check_has_one_order(method)
    return key
