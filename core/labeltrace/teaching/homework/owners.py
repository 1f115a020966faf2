"""Whose file is this?"""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from labeltrace.base.errors import quote
from labeltrace.teaching.homework.key import Sheet
from labeltrace.teaching.homework.plain_words import plain_words

_SHORTEST_ID = 4
"""A shorter one could be a copy's number or a question's."""
_MOODLE = re.compile(r"(?:^|/)([^/]+?)_\d+_assignsubmission_")
"""The name, and then a participant's number that is nobody's id."""
_CANVAS = re.compile(r"(?:^|/)([^\W_]+)_(?:(?i:late)_)?(\d+)_(?:\d+_|text\.html)")
"""The name run together, Canvas's id of the student, and then that of the upload."""
_CODE = re.compile(
    r"(?i:\bsheet(?: code)?)[\s:=#*_\"',]{1,8}((?=\w{0,7}\d)\w{4,8}|[A-Z]{4,8}|\w{6}$)\b", re.M
)
_SIGNED = re.compile(r"^\W*(?:name|student|id)\b.*[:=].*\w.*", re.I | re.M)
_MENTION = re.compile(r"\b(?:partners?|(?:worked|together) with|thanks to|help from)\b.*", re.I)


class Claim(NamedTuple):
    sheet: Sheet | None
    note: str = ""
    doubt: str = ""
    """Why the answers may be to another sheet than this."""
    weakness: str = ""
    """What it rests on, if that could be so by chance."""
    has_code: bool = False
    """Whether the file has this sheet's code."""
    has_unknown_code: bool = False


class _Known(NamedTuple):
    code: str
    id: str
    name: Counter[str]
    run_together: set[str]


class Owners:
    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.sheets = sheets
        self._known = list(map(_known, sheets))

    def find(self, path: str, signature: str) -> Claim:
        """Return whose file this is. A course system writes the path, so that goes first: a
        copied file carries someone else's code."""
        (by_path, is_sure), by_text = self._named_by_path(path), self._signers(signature)
        agreed, note = [at for at in by_path if at in by_text], ""
        ordered: list[int] = []
        if len(agreed) == 1:
            (owner,) = agreed
        elif len(by_text) == 1 and not is_sure:
            (owner,) = by_text
            note = f"Its path could also mean {self.sheets[by_path[0]].name}." if by_path else ""
        elif len(by_path) == 1:
            (owner,) = by_path
        elif len(ordered := self._in_order(agreed or by_path or by_text, path, signature)) == 1:
            (owner,) = ordered
        elif candidates := [self.sheets[at].who for at in by_path or by_text]:
            return Claim(None, f"It could belong to {' or '.join(candidates[:3])}.")
        else:
            nobody = "Neither its name nor its text has a sheet's code or a name from the roster."
            return Claim(None, self._unknown_code(signature) or nobody)
        doubt = unknown = self._unknown_code(signature)
        others = [self.sheets[at].name for at in by_text if at != owner]
        has_own_code = self._known[owner].code in plain_words(signature).split()
        if others and not has_own_code and (owner not in by_text or self._has_code(signature)):
            doubt = f"The file itself names {others[0]}."
        weakness = "" if is_sure or owner in by_text else "a word in its path"
        if ordered:
            weakness = "the order of a name's words"
        has_code = has_own_code or self._known[owner].code in plain_words(path).split()
        sheet = self.sheets[owner]
        return Claim(sheet, doubt or note, doubt, weakness, has_code and not unknown, bool(unknown))

    def chosen(self, student: str) -> Claim | None:
        """Return the claim of the student whom the lecturer names by sheet code, id or name."""
        for field in ("code", "id", "name") if student else ():
            if len(found := [s for s in self.sheets if getattr(s, field) == student]) == 1:
                return Claim(found[0], "The lecturer gave the file to this student.", has_code=True)
        return None

    def _in_order(self, candidates: list[int], *texts: str) -> list[int]:
        """Return the students whose name appears in a text in the same word order, which tells
        Li Wei from Wei Li. A name with a comma may be either way round."""
        names = {at: self.sheets[at].name for at in candidates}
        spellings = {frozenset(self._known[at].name.items()) for at in candidates}
        if len(spellings) > 1 or "," in "".join(names.values()):
            return []
        spaced = [f" {plain_words(text)} " for text in texts]
        return [at for at in names if any(f" {plain_words(names[at])} " in s for s in spaced)]

    def _signers(self, signature: str) -> list[int]:
        """Return the students who signed, and not a classmate who is only mentioned."""
        signature = _MENTION.sub("", signature)
        signed = "\n".join(_SIGNED.findall(signature))
        if signed and not self._named_in(signed) and not self._has_code(signature):
            return []
        return self._named_in(signature)

    def _has_code(self, text: str) -> bool:
        words = set(plain_words(text).split())
        return any(known.code in words for known in self._known)

    def _unknown_code(self, signature: str) -> str:
        found = _CODE.search(signature)
        if not found or self._has_code(signature):
            return ""
        return f"Its sheet code {quote(found[1])} is not in this key."

    def _named_by_path(self, path: str) -> tuple[list[int], bool]:
        """Return the sheets, and whether that is beyond chance: "2026" may mean nobody."""
        if moodle := _MOODLE.search(path):
            if senders := self._named_in(moodle[1]):
                return self._in_order(senders, moodle[1]) or senders, True
            path = path[moodle.end() :]
        elif canvas := _CANVAS.search(path):
            if senders := self._named_in(canvas[1]):
                return [at for at in senders if self._known[at].id == canvas[2]] or senders, True
            path = f"{canvas[1]} {canvas[2]}/{path[canvas.end() :]}"
        named = self._named_in(path)
        return named, any(_is_unmistakable(self._known[at], path) for at in named)

    def _named_in(self, text: str) -> list[int]:
        """Return the students whom the text could mean."""
        spaced = f" {plain_words(text)} "
        words, everyone = Counter(spaced.split()), list(enumerate(self._known))
        coded = [at for at, known in everyone if known.code in words]
        ids = {at: known.id for at, known in everyone if f" {known.id} " in spaced}
        numbered = [at for at, number in ids.items() if len(number) >= _SHORTEST_ID]
        names = {at: known.name for at, known in everyone if _spells(known, words)}
        # A file of "Mary Ann Lee" holds all of "Ann Lee" too.
        named = [at for at, name in names.items() if not any(name < n for n in names.values())]
        if not (exact := coded or numbered):
            return named
        if confirmed := [at for at in exact if at in names or (coded and at in numbered)]:
            return confirmed
        rivals = [at for at in named if names[at].total() > 1]
        rivals += [at for at in numbered if len(ids[at]) > _SHORTEST_ID]
        return list(dict.fromkeys(exact + rivals))


def _known(sheet: Sheet) -> _Known:
    name = plain_words(sheet.name).split()
    run_together = {"".join(name[turn:] + name[:turn]) for turn in range(len(name))}
    return _Known(sheet.code.lower(), plain_words(sheet.id), Counter(name), run_together)


def _is_unmistakable(known: _Known, path: str) -> bool:
    spaced = f" {plain_words(path)} "
    return (
        f" {known.code} " in spaced
        or (len(known.id) > _SHORTEST_ID and f" {known.id} " in spaced)
        or (known.name.total() > 1 and _spells(known, Counter(spaced.split())))
        or plain_words(PurePosixPath(path).stem) in {known.id, *known.run_together}
    )


def _spells(known: _Known, words: Counter[str]) -> bool:
    """Return whether the words hold the whole name, in any order or run together."""
    has_words = bool(known.name) and all(words[word] >= n for word, n in known.name.items())
    return has_words or any(joined in words for joined in known.run_together)
