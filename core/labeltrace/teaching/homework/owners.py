"""Whose file is this?"""

from collections.abc import Sequence

from labeltrace.teaching.homework.key import Sheet
from labeltrace.teaching.homework.roster import plain_words

_SHORTEST_ID = 4
"""A shorter one could be a copy's number or a question's."""


class Owners:
    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.sheets = sheets
        self._known = [
            (sheet, sheet.code.lower(), plain_words(sheet.id), plain_words(sheet.name).split())
            for sheet in sheets
        ]

    def find(self, path: str, signature: str) -> tuple[Sheet | None, str]:
        """The sheet, and any doubt. A course system writes the path, so the path goes first:
        a copied file carries someone else's code."""
        by_path, by_text = self._named_in(path), self._named_in(signature)
        agreed = [sheet for sheet in by_path if sheet in by_text]
        if len(agreed) == 1:
            return agreed[0], ""
        # "2026" or "mark" may be in a path by chance.
        if len(by_text) == 1 and not any(_is_unmistakable(sheet, path) for sheet in by_path):
            return by_text[0], f"Its path could also mean {by_path[0].name}." if by_path else ""
        if len(by_path) == 1:
            return by_path[0], f"The file itself names {by_text[0].name}." if by_text else ""
        if candidates := by_path or by_text:
            return None, f"It could belong to {' or '.join(s.name for s in candidates[:3])}."
        return None, "Neither its name nor its text has a sheet's code or a name from the roster."

    def _named_in(self, text: str) -> list[Sheet]:
        spaced = f" {plain_words(text)} "
        words = set(spaced.split())
        if coded := [sheet for sheet, code, _, _ in self._known if code in words]:
            return coded
        if numbered := [
            s for s, _, id, _ in self._known if len(id) >= _SHORTEST_ID and f" {id} " in spaced
        ]:
            return numbered
        named = [(sheet, set(name)) for sheet, _, _, name in self._known if _spells(name, words)]
        # A file of "Mary Ann Lee" holds all of "Ann Lee" too.
        return [sheet for sheet, name in named if not any(name < other for _, other in named)]


def _is_unmistakable(sheet: Sheet, path: str) -> bool:
    spaced, name = f" {plain_words(path)} ", plain_words(sheet.name).split()
    long_id = len(sheet.id) > _SHORTEST_ID and f" {plain_words(sheet.id)} " in spaced
    return (
        long_id
        or f" {sheet.code.lower()} " in spaced
        or (len(name) > 1 and _spells(name, set(spaced.split())))
    )


def _spells(name: list[str], words: set[str]) -> bool:
    """In any order, or run together as some course systems write it."""
    joined = {"".join(name[turn:] + name[:turn]) for turn in range(len(name))}
    return bool(name) and (set(name) <= words or not joined.isdisjoint(words))
