"""Build a counterexample, under conditions that are the student's own. No hint in the app and no
command takes such conditions."""

import re
from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import log, read_probability
from labeltrace.base.phrases import listing
from labeltrace.base.ties import TOLERANCE, log_above
from labeltrace.chains.searching.methods import parse_method
from labeltrace.chains.searching.run import search
from labeltrace.chains.trees.node import Prefix, spell
from labeltrace.chains.trees.table_tree import TableTree, inner_prefixes
from labeltrace.chains.trees.tree import read_prefix
from labeltrace.display.trees.numbers import show, show_pair
from labeltrace.scenarios.fields import Record
from labeltrace.teaching.homework.question import Mark
from labeltrace.teaching.round_numbers import leaf_probabilities
from labeltrace.teaching.tree_searches import method_name

N_LABELS = 3
FORKS = [spell(prefix) for prefix in inner_prefixes(N_LABELS)]
_NUMBER = r"""-?\d*(?:\.\d+|,\d++(?!["']?\s*[=:]|\.\d)|\d)(?:e-\d+)?(?:\s*%|\s*/\s*\d+)?"""
_FORK = r"""(?:(root|\b\d+)["')\]]?|""|''|\(\))"""
_ENTRY = re.compile(rf"""{_FORK}(?:\s*(?:[=:→|(–]|->|- )\s*|[ \t]+)["']?({_NUMBER})""")
_CONDITIONAL = re.compile(r"p ?\( ?(?:[a-c] ?= ?)?1 ?\| ?(root|[01]+) ?\)")
_BETWEEN = re.compile(r"""(?:[\s,;|(){}\[\]"']|\.(?!\.)|\b(?:and|p|at|node|fork)\b)*+""")
_LONGEST = 2_000

Leaf = Annotated[str, Field(pattern=f"^[01]{{{N_LABELS}}}$")]


class Construction(Record):
    method: str
    answer: Leaf
    best: Leaf
    given: tuple[str, ...]
    """The forks that must be as in the example."""
    example: dict[str, float]

    @property
    def words(self) -> tuple[str, ...]:
        return ("root", "p")

    @property
    def topic(self) -> str:
        return "A counterexample"

    @property
    def text(self) -> str:
        fixed = listing([self._written(fork) for fork in self.given])
        return (
            f"Build a counterexample: a new tree of {N_LABELS} labels with {fixed}, in which "
            f"{self.best} is more probable than every other leaf, and yet "
            f"{method_name(self.method)} answers {self.answer}. Give P(next label = 1) at each of "
            f"the {len(FORKS)} forks."
        )

    @property
    def form(self) -> str:
        return ", ".join(
            self._written(fork) if fork in self.given else f"{fork}=…" for fork in FORKS
        )

    def solution(self) -> str:
        return ", ".join(map(self._written, FORKS))

    def mark(self, answer: str) -> Mark:
        """Half for the best leaf, and then half for the search's answer."""
        try:
            table, doubt = self._read(answer)
        except InputError as error:
            return Mark(doubt=str(error))
        return self._mark_table(table).doubted(doubt)

    def _mark_table(self, table: dict[str, float]) -> Mark:
        for fork in self.given:
            if abs(table.setdefault(fork, self.example[fork]) - self.example[fork]) > TOLERANCE:
                return Mark(0, 2, f"The sheet fixes {self._written(fork)}, not {table[fork]:g}.")
        if missing := [fork for fork in FORKS if fork not in table]:
            return Mark(0, 2, f"There is no probability for {listing(missing)}. Write {self.form}.")
        tree = TableTree(table)
        logs = {spell(leaf): log(g) for leaf, g in leaf_probabilities(tree).items()}
        rival = max((leaf for leaf in logs if leaf != self.best), key=logs.__getitem__)
        if not log_above(logs[self.best], logs[rival]):
            mine, theirs = show_pair(logs[self.best], logs[rival])
            return Mark(0, 2, f"{self.best} has {mine}, which does not beat {rival} ({theirs}).")
        traces = [search(tree, self.method, choose_tie=how) for how in (None, self._helpfully)]
        if self.answer in (spell(trace.prediction) for trace in traces):
            return Mark(2, 2)
        found = f"{spell(traces[0].prediction)} ({show(traces[0].log_probability)})"
        return Mark(1, 2, f"The search answers {found}, not {self.answer}.")

    def _written(self, fork: str) -> str:
        return f"{fork or 'root'}={self.example[fork]:g}"

    def _helpfully(self, tied: Sequence[Prefix]) -> Prefix:
        """Breaks a tie in the student's favour."""
        wanted, avoided = read_prefix(self.answer), read_prefix(self.best)
        return min(tied, key=lambda p: (p != wanted[: len(p)], p == avoided[: len(p)]))

    def _read(self, answer: str) -> tuple[dict[str, float], str]:
        """Each fork's probability, and any doubt about the reading."""
        if len(answer) > _LONGEST:
            raise InputError(f"It is longer than {_LONGEST:,} characters.")
        text, doubt = _CONDITIONAL.sub(r"\1", answer.lower()), ""
        numbers, rest = re.findall(_NUMBER, text), re.sub(_NUMBER, " ", text)
        if len(numbers) == len(FORKS) and _BETWEEN.fullmatch(rest):
            entries = list(zip(FORKS, numbers, strict=True))
            doubt = "It does not say which fork each probability is for."
        else:
            entries = [(fork.removeprefix("root"), value) for fork, value in _ENTRY.findall(text)]
            rest = _ENTRY.sub(" ", text)
        if not entries or not _BETWEEN.fullmatch(rest):
            unread = quote(rest.strip(" ,;\n"))
            raise InputError(f"{unread} is not a fork with its probability. Write {self.form}.")
        table: dict[str, float] = {}
        for fork, value in entries:
            if fork not in FORKS or fork in table:
                fault = "is given twice" if fork in table else "is not one of the forks"
                raise InputError(f"{quote(fork or 'root')} {fault}. Write {self.form}.")
            table[fork] = read_probability(value, f"The probability at {fork or 'the root'}")
        return table, doubt

    @model_validator(mode="after")
    def _check(self) -> Self:
        parse_method(self.method)
        if TableTree(self.example).n_labels != N_LABELS or not set(self.given) <= set(FORKS):
            raise InputError(f"A counterexample of the key does not have {N_LABELS} labels.")
        return self
