"""Texts that no disk may hold: the roster, the seed and the key.

The server's memory keeps them through a reload. The latest of each kind is also in the page's
memory, which keeps it through a restart of the server."""

from typing import Literal

from labeltrace.screens.common.screen import Context

Kind = Literal["roster", "seed", "key", "export"]


def write_private(kind: Kind, text: str, context: Context) -> str:
    """Keep a text and return its id, which is empty for an empty text."""
    if not text:
        return ""
    id_ = context.memory.write_file(text.encode(errors="replace"))
    context.storage[f"page/homework/{kind}"] = f"{id_} {text}"
    return id_


def read_private(kind: Kind, id_: str, context: Context) -> str:
    """Return the text with this id, or "" if it is gone."""
    if not id_:
        return ""
    if (content := context.memory.read_file(id_)) is not None:
        return content.decode()
    latest, _, text = context.storage.get(f"page/homework/{kind}", "").partition(" ")
    return text if latest == id_ else ""


def drop_copy_in_page(kind: Kind, context: Context) -> None:
    context.storage.pop(f"page/homework/{kind}", None)
