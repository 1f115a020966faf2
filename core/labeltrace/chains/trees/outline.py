"""A small tree of words as people type it: a word and its probability on each line, indented
under the word before it. A first line without a number is the prompt."""

import math
from dataclasses import dataclass

from labeltrace.base.errors import InputError, quote
from labeltrace.base.numbers import read_number, read_probability
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.sequence_tree import SequenceTree

MAX_WORDS, MAX_DEPTH = 200, 12
_INDENT, _END = "  ", "<end>"
_ROUNDING = 0.02 + 1e-9
"""Room for 0.33, 0.33 and 0.33."""


@dataclass(frozen=True)
class Outline:
    prompt: str
    rows: dict[Prefix, dict[str, float]]
    """The words that can follow each prefix."""

    def tree(self) -> SequenceTree:
        tree = SequenceTree(self.rows, prompt=self.prompt)
        tree.end = _END  # set late, since a sentence also ends wherever nothing is typed below it
        return tree

    def with_edge(self, path: Prefix, typed: str) -> "Outline":
        """Return the outline with a path's last word and probability replaced by what was typed.
        Either may be left out. Its siblings share the rest in proportion."""
        parent, old = path[:-1], path[-1]
        new, number = _word_and_number(typed)
        if number and read_number(number) is None and not number[-1].isdigit():
            new, number = " ".join(typed.split()), str(self.rows[parent][old])
        new, probability = new or old, read_probability(number, "The probability")
        others = {word: edge for word, edge in self.rows[parent].items() if word != old}
        if new in others:
            raise InputError(f"{quote(new)} is another word of this fork already.")
        if not others and probability != 1:
            raise InputError("This is the only word of its fork, so its probability is 1.")
        total, row = sum(others.values()), {}
        for word, edge in self.rows[parent].items():
            if word == old:
                row[new] = probability
            else:
                row[word] = (1 - probability) * (edge / total if total else 1 / len(others))

        def renamed(prefix: Prefix) -> Prefix:
            return (*parent, new, *prefix[len(path) :]) if prefix[: len(path)] == path else prefix

        rows = {renamed(prefix): words for prefix, words in self.rows.items()}
        return Outline(self.prompt, rows | {parent: row})

    def text(self) -> str:
        def lines_below(prefix: Prefix) -> list[str]:
            indent, lines = _INDENT * (len(prefix) + bool(self.prompt)), []
            for word, edge in self.rows.get(prefix, {}).items():
                lines += [f"{indent}{word} {edge:.7g}", *lines_below((*prefix, word))]
            return lines

        return "\n".join(filter(None, [self.prompt, *lines_below(())]))


def read_outline(text: str) -> Outline:
    lines = [(at, line) for at, line in enumerate(text.splitlines(), start=1) if line.strip()]
    prompt = lines.pop(0)[1].strip() if lines and _is_prompt([line for _, line in lines]) else ""
    if not 1 <= len(lines) <= MAX_WORDS:
        raise InputError(f"A typed tree has 1 to {MAX_WORDS} lines such as “dog 0.4”.")
    rows: dict[Prefix, dict[str, float]] = {}
    path: list[tuple[int, str]] = []  # the indentation and the word of each line above this one
    for at, line in lines:
        word, number = _word_and_number(line)
        if not word or read_number(number) is None:
            raise InputError(f"Line {at}, {quote(line.strip())}, needs a word and then a number.")
        indent = _indentation(line)
        path = [step for step in path if step[0] < indent]
        if path and path[-1][1] == _END:
            raise InputError(f"Line {at} goes on after {_END}.")
        if len(path) == MAX_DEPTH:
            raise InputError(f"Line {at} makes a sentence of over {MAX_DEPTH} words.")
        row = rows.setdefault(tuple(word for _, word in path), {})
        if word in row:
            raise InputError(f"Line {at} gives {quote(word)} a second time in the same fork.")
        row[word] = read_probability(number, f"The probability on line {at}")
        path.append((indent, word))
    for prefix, row in rows.items():
        if abs((total := sum(row.values())) - 1) > _ROUNDING:
            before = " ".join([prompt, *prefix]).strip()
            words = f"words after {quote(before)}" if before else "first words"
            raise InputError(f"The probabilities of the {words} sum to {total:.6g}, not to 1.")
        if not math.isclose(total, 1):
            rows[prefix] = {word: edge / total for word, edge in row.items()}
    return Outline(prompt, rows)


def _is_prompt(lines: list[str]) -> bool:
    """Return whether the first line has no probability, as "The" and "In 1984" have none."""
    word, number = _word_and_number(lines[0])
    value = read_number(number)
    return not word or value is None or not 0 <= value <= 1


def _indentation(line: str) -> int:
    spaced = line.expandtabs(4)
    return len(spaced) - len(spaced.lstrip())


def _word_and_number(line: str) -> tuple[str, str]:
    *words, number = line.replace(" %", "%").split() or [""]
    return " ".join(words), number
