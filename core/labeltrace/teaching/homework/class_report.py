"""How a class did, and what it misunderstood. Nothing here names a student."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from labeltrace.base.phrases import counted
from labeltrace.display.table import Table, to_text
from labeltrace.scenarios.grade_scenario import GradeScenario
from labeltrace.scenarios.scenario import Scenario
from labeltrace.teaching.homework.key import Key
from labeltrace.teaching.homework.question import Mark
from labeltrace.teaching.homework.result import Result
from labeltrace.teaching.homework.sheet_marks import NO_ANSWER
from labeltrace.teaching.mistakes.catalogue import MISTAKES, Mistake, mistake_in

_BANDS = ("under 20%", "20–39%", "40–59%", "60–79%", "80–99%", "100%")
_LONGEST_BAR = 12


class Finding(NamedTuple):
    """A known mistake that some of the class made."""

    id: str
    n_hand_ins: int
    headline: str
    detail: str
    replay: Scenario

    @property
    def mistake(self) -> Mistake:
        return mistake_in(self.id, self.replay)


class ClassReport:
    def __init__(self, results: Sequence[Result], key: Key | None) -> None:
        self.hand_ins = [result for result in results if result.is_read]
        self.title = f"Class report: {key.title}" if key and not key.is_common else "Class report"
        self._questions = key.sheets[0].questions if key else []
        self._percents = [each.percent for each in self.hand_ins if each.percent is not None]

    def summary(self) -> str:
        sentence = f"{counted(len(self.hand_ins), 'hand-in')}"
        if self._percents:
            sentence += f", with a mean mark of {fmean(self._percents):.0f}%"
        if waiting := len(self.hand_ins) - len(self._percents):
            sentence += f". Not yet in that mean or the spread: {waiting:,} with unread answers"
        return f"{sentence}."

    def tables(self) -> list[Table]:
        """Return each question's mean, and the spread of marks, where there are any."""
        return [table for table in (self._means(), self._spread()) if table.rows]

    def findings(self) -> list[Finding]:
        """Return the known mistakes, the most frequent first. A hand-in counts once for each."""
        cases: dict[str, list[tuple[int, str, Mark]]] = defaultdict(list)
        for at, result in enumerate(self.hand_ins):
            for question, mark in result.mistakes.items():
                if mark.diagnosis:
                    cases[mark.diagnosis].append((at, question, mark))
        found = [self._finding(id_, cases[id_]) for id_ in MISTAKES if id_ in cases]
        return sorted(found, key=lambda finding: -finding.n_hand_ins)

    def about_other_mistakes(self) -> str:
        marks = [mark for result in self.hand_ins for mark in result.mistakes.values()]
        count = sum(not mark.diagnosis and mark.mistake != NO_ANSWER for mark in marks)
        if not count:
            return "" if any(mark.diagnosis for mark in marks) else "No mistakes were found."
        return f"Wrong answers that fit no known mistake, or several: {count:,}."

    def lines(self) -> list[str]:
        """Return the report for a terminal."""
        if not self.hand_ins:
            return []
        tables = [f"{to_text(table)}\n" for table in self.tables()]
        mistakes = [f"{each.headline} ({each.detail})" for each in self.findings()]
        return [
            f"{self.summary()}\n",
            *tables,
            *mistakes,
            *filter(None, [self.about_other_mistakes()]),
        ]

    def _means(self) -> Table:
        rows = []
        for at, question in enumerate(self._questions):
            marks = [result.marks[at] for result in self.hand_ins if result.marks]
            if credits := [mark.credit for mark in marks if mark.credit is not None]:
                shares = fmean(credits), credits.count(1) / len(credits)
                rows.append([f"Q{at + 1}. {question.topic}", *map(_percent, shares)])
        return Table(["Question", "Mean", "Fully right"], rows)

    def _spread(self) -> Table:
        counts = Counter(int(round(percent, 6) // 20) for percent in self._percents)
        tallest = max(counts.values(), default=0)
        rows = [
            [band, f"{'█' * math.ceil(_LONGEST_BAR * counts[at] / tallest)} {counts[at]:,}".strip()]
            for at, band in enumerate(_BANDS if counts else ())
        ]
        return Table(["Mark", "Hand-ins"], rows[::-1])

    def _finding(self, id_: str, cases: list[tuple[int, str, Mark]]) -> Finding:
        count = len({at for at, _, _ in cases})
        questions = Counter(question for _, question, _ in cases)
        headline = f"{_percent(count / len(self.hand_ins))} {MISTAKES[id_].did}"
        detail = f"{count:,} of {len(self.hand_ins):,}, in {', '.join(sorted(questions))}"
        *_, example = max(cases, key=lambda case: questions[case[1]])
        assert example.view is not None, "every diagnosed mark has one"
        replay = example.view.but(title=headline)
        if isinstance(replay, GradeScenario):
            search = "br" if id_ == "labels-alone" else "greedy"
            replay = replay.but(step="end", replay=search, lesson=example.mistake)
        return Finding(id_, count, headline, detail, replay)


def _percent(share: float) -> str:
    """Return a share in whole percent. It is 0% or 100% only if it is exactly that."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"
