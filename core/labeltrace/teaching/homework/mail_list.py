"""A roster pasted from a mail: `Ann Lee <ann@x>; "Chan, Bo" <bo@x>`."""

import re

_ADDRESS = r"[^\s<>()@,;:\"]{1,100}@[^\s<>()@,;\"]{1,100}"
_BRACKETED = re.compile(rf"[<(] ?(?:mailto:)?({_ADDRESS}) ?[>)]")
_RECIPIENT = re.compile(rf"{_BRACKETED.pattern}|(?<![^\s,;])({_ADDRESS})(?! ?<)(?![^\s,;])")
_FIELD = re.compile(r"^ *(?:to|cc|bcc):", re.I | re.M)
_WRAPPED = re.compile(r"([>)] ?[;,][^<>@;\n]{0,200})\n|\n(?= *<)")


def mail_rows(text: str) -> list[list[str]]:
    """A name and an address for each recipient. Empty if the text is no such list."""
    text = _FIELD.sub("", "\n".join(text.lstrip("\ufeff").strip().splitlines()))
    if not _is_mail_list(text):
        return []
    text = _WRAPPED.sub(lambda found: f"{found[1] or ''} ", text)
    rows, at = [], 0
    for found in _RECIPIENT.finditer(text):
        *others, name = _names(text[at : found.start()])
        if found[2]:  # a name belongs only to an address in brackets
            others, name = [*others, name], ""
        rows += [[other, ""] for other in others if other]
        rows.append([name, found[1] or found[2]])
        at = found.end()
    return rows + [[other, ""] for other in _names(text[at:]) if other]


def _is_mail_list(text: str) -> bool:
    """In a table that has such cells, a line has other cells too."""
    lines = text.splitlines()
    if not _BRACKETED.search(text):
        is_one_list = all(line.rstrip().endswith((",", ";")) for line in lines[:-1])
        return is_one_list and text.count("@") > 1 and not _RECIPIENT.sub("", text).strip(" ,;\n")
    if re.search(r"[,;]", lines[0]) and "@" not in lines[0]:
        return False
    return not re.search(r"\t|(?:^|[,;]) ?\w{0,9}\d+ ?(?:[,;]|$)", text, re.M)


def _names(text: str) -> list[str]:
    return [" ".join(name.split()).strip(" ,\"'") for name in re.split(r"[;\n]", text)]
