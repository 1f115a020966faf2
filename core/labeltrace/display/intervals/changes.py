"""What moved between two comparisons, and why."""

import numpy as np

from labeltrace.base.phrases import counted, listing
from labeltrace.base.ties import TOLERANCE
from labeltrace.display.intervals.catalogue import SEARCH_WORDS, look_of
from labeltrace.display.intervals.interval_words import amount, amounts, span, width_of
from labeltrace.grades.judging.comparison import Comparison
from labeltrace.grades.searching.matrix import Interval

_MOST_EXPLAINED = 2


class Change:
    """Both tables must have the same number of grades."""

    def __init__(self, before: Comparison, after: Comparison) -> None:
        self._before, self._after = before, after
        self._has_new_beta = before.beta != after.beta
        old, self._names = before.table.labels, after.table.labels
        renamed = len(old) == len(self._names) and set(old) != set(self._names)
        self._was = {
            label: label if renamed else old.index(name)
            for label, name in enumerate(self._names)
            if renamed or name in old
        }
        self._edited = [
            label
            for label, was in self._was.items()
            if not np.allclose(after.table.rows[label], before.table.rows[was], rtol=0, atol=1e-6)
        ]

    def moves(self, name: str) -> dict[int, tuple[Interval, Interval]]:
        """Return the old and the new interval of each label whose interval the method moved."""
        old, new = self._before.trace(name), self._after.trace(name)
        if old is None or new is None:
            return {}
        pairs = {
            label: (old.intervals[was], new.intervals[label]) for label, was in self._was.items()
        }
        return {label: pair for label, pair in pairs.items() if pair[0] != pair[1]}

    def notes(self) -> list[str]:
        """Return, for each label, the grades that it won or lost because another one changed."""
        effects: list[list[str]] = [[] for _ in self._names]
        if not self._has_new_beta:
            for name in ("greedy", "exact"):
                for label, (old, new) in self._unedited_moves(name).items():
                    won = width_of(new) - width_of(old)
                    effects[label].append(f"{look_of(name).title} {won:+}")
        return [", ".join(effect).replace("-", "−") for effect in effects]

    def sentences(self) -> list[str]:
        cause = self._cause()
        if not cause:
            return self._list_moves("budget", self.moves("budget"))
        sentences = [f"{cause} {self._price_effect()}."]
        if not any(self.moves(name) for name, words in SEARCH_WORDS.items() if words.has_steps):
            return [*sentences, "That was not enough to move an interval."]
        explained = dict([*self._unedited_moves("exact").items()][:_MOST_EXPLAINED])
        sentences += [self._why(label, *pair) for label, pair in explained.items()]
        rest = {
            label: pair for label, pair in self.moves("exact").items() if label not in explained
        }
        sentences += self._list_moves("exact", rest, verb="also moves" if explained else "moves")
        sentences += self._list_moves("greedy", self.moves("greedy"), self._greedy_reason())
        traded = ", since its total is fixed" if self._unedited_moves("budget") else ""
        sentences += self._list_moves("budget", self.moves("budget"), traded)
        if self._has_new_beta or not any(map(self._unedited_moves, ("exact", "greedy"))):
            return sentences + self._list_moves("br", self.moves("br"))
        alone = "it pays no shared price"
        moved = self._list_moves("br", self.moves("br"), f": {alone}", verb="moves only")
        return sentences + (moved or [f"{look_of('br').title} stays still: {alone}."])

    def _greedy_reason(self) -> str:
        old, new = self._before.trace("greedy"), self._after.trace("greedy")
        if old is None or new is None or not self._unedited_moves("greedy"):
            return ""
        rise = new.expected_f / (1 + new.beta**2) - old.expected_f / (1 + old.beta**2)
        if abs(rise) <= TOLERANCE:
            return ""
        return f": grades got {'dearer' if rise > 0 else 'cheaper'} for it"

    def _unedited_moves(self, name: str) -> dict[int, tuple[Interval, Interval]]:
        return {
            label: pair for label, pair in self.moves(name).items() if label not in self._edited
        }

    def _cause(self) -> str:
        old, kept = self._before.table.labels, set(self._was.values())
        causes = {
            "changing": [self._names[label] for label in self._edited],
            "adding": [name for label, name in enumerate(self._names) if label not in self._was],
            "dropping": [name for label, name in enumerate(old) if label not in kept],
            "setting": [f"β to {self._after.beta:g}"] if self._has_new_beta else [],
        }
        parts = [f"{verb} {_few(names)}" for verb, names in causes.items() if names]
        text = listing(parts) if parts else ""
        return text[:1].upper() + text[1:]

    def _price_effect(self) -> str:
        rise = self._after.price - self._before.price
        old, new = amounts(self._before.price, self._after.price)
        if abs(rise) <= TOLERANCE:
            return f"left the price of a grade at {new}"
        verb = "raised" if rise > 0 else "lowered"
        price = f"the price of a grade, from {old} to {new}"
        if self._has_new_beta:
            return f"{verb} {price}"
        return f"{verb} the best expected F, and with it {price}"

    def _why(self, label: int, old: Interval, new: Interval) -> str:
        mass = self._after.matrix.mass[:, label]
        grades = width_of(new) - width_of(old)
        worth = float(mass[width_of(new) - 1] - mass[width_of(old) - 1]) / (grades or 1)
        several = f"they add {amount(worth)} each on average"
        adds = f"it adds {amount(worth)}" if abs(grades) == 1 else several
        count, name = counted(abs(grades), "grade"), self._names[label]
        move = f"gives {count} to {name}" if grades > 0 else f"takes {count} from {name}"
        verdict = "now worth the price" if grades > 0 else "no longer worth the price"
        return f"Optimal {move} ({self._arrow(old, new)}): {adds}, {verdict}."

    def _list_moves(
        self,
        name: str,
        moves: dict[int, tuple[Interval, Interval]],
        reason: str = "",
        verb: str = "moves",
    ) -> list[str]:
        trace = self._after.trace(name)
        if trace is None or not moves:
            return []
        items = [f"{self._names[label]} ({self._arrow(*pair)})" for label, pair in moves.items()]
        return [f"{look_of(trace.method).title} {verb} {_few(items)}{reason}."]

    def _arrow(self, old: Interval, new: Interval) -> str:
        grades = self._after.table.grades
        return f"{span(old, grades)} → {span(new, grades)}"


def _few(items: list[str]) -> str:
    more = len(items) - _MOST_EXPLAINED
    return listing(items if more <= 0 else [*items[:_MOST_EXPLAINED], counted(more, "other")])
