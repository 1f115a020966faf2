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
from labeltrace.teaching.rules import method_name

N_LABELS = 3
_FORKS = [spell(prefix) for prefix in inner_prefixes(N_LABELS)]
_NUMBER = r"""-?\d*(?:\.\d+|,\d++(?!["']?\s*[=:]|\.\d)|\d)(?:e-\d+)?(?:\s*%|\s*/\s*\d+)?"""
_ENTRY = re.compile(rf"""(?:(root|\b\d+)["')]?|""|'')\s*(?:[=:]|->|→)\s*["']?({_NUMBER})""")

Leaf = Annotated[str, Field(pattern=f"^[01]{{{N_LABELS}}}$")]


class Construction(Record):
    method: str
    answer: Leaf
    best: Leaf
    given: tuple[str, ...]
    """The forks that must be as in the example."""
    example: dict[str, float]

    @property
    def text(self) -> str:
        fixed = listing([self._written(fork) for fork in self.given])
        return (
            f"Build a counterexample: a new tree of {N_LABELS} labels with {fixed}, in which "
            f"{self.best} is more probable than every other leaf, and yet "
            f"{method_name(self.method)} answers {self.answer}. Give P(next label = 1) at each of "
            f"the {len(_FORKS)} forks."
        )

    @property
    def form(self) -> str:
        return ", ".join(
            self._written(fork) if fork in self.given else f"{fork}=…" for fork in _FORKS
        )

    def solution(self) -> str:
        return ", ".join(map(self._written, _FORKS))

    def mark(self, answer: str, student: str) -> Mark:
        """Half for the best leaf, and then half for the search's answer."""
        try:
            tree = self._read(answer)
        except InputError as error:
            return Mark(0, 2, str(error))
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

    def _read(self, answer: str) -> TableTree:
        text = answer.lower()[:2_000]
        entries = [(fork.removeprefix("root"), value) for fork, value in _ENTRY.findall(text)]
        if not entries and len(bare := re.findall(_NUMBER, text)) == len(_FORKS):
            entries = list(zip(_FORKS, bare, strict=True))
        table: dict[str, float] = {}
        for fork, value in entries:
            if fork not in _FORKS or fork in table:
                fault = "is given twice" if fork in table else "is not one of the forks"
                raise InputError(f"{quote(fork or 'root')} {fault}. Write {self.form}.")
            table[fork] = read_probability(value, f"The probability at {fork or 'the root'}")
        for fork in self.given:
            if abs(table.setdefault(fork, self.example[fork]) - self.example[fork]) > TOLERANCE:
                raise InputError(f"The sheet fixes {self._written(fork)}, not {table[fork]:g}.")
        if missing := [fork for fork in _FORKS if fork not in table]:
            raise InputError(f"There is no probability for {listing(missing)}. Write {self.form}.")
        return TableTree(table)

    @model_validator(mode="after")
    def _check(self) -> Self:
        parse_method(self.method)
        if TableTree(self.example).n_labels != N_LABELS or not set(self.given) <= set(_FORKS):
            raise InputError(f"A counterexample of the key does not have {N_LABELS} labels.")
        return self
