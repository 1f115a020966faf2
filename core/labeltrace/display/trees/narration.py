"""One plain sentence for each step of a search."""

from labeltrace.chains.searching.trace import Trace
from labeltrace.display.trees.searches.catalogue import words_of
from labeltrace.display.trees.steps import Step


class Narrator:
    def __init__(self, trace: Trace) -> None:
        self._phrases = words_of(trace.method).narrator(trace)

    def say(self, step: Step) -> str:
        tell = self._phrases.completion if step.completing else self._phrases.sentence
        return tell(step) + "."
