"""A host's end of the line to the shell in the browser.

It holds only a copy of the browser's storage, so that a request need not repeat it. If that is
lost, the browser sends everything again.
"""

import json
import logging
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel

from labeltrace.base.errors import InputError
from labeltrace.screens.dispatch.messages import Reply, Request

_MOST_STORED_CHARACTERS = 20_000_000
"""Twice what a browser's two stores hold."""


class _Changes(BaseModel):
    is_whole: bool
    changes: dict[str, str | None]


class Message(Request):
    page: str
    storage: _Changes


class Answer(NamedTuple):
    text: str
    """For the shell: a reply or a mishap, as JSON."""
    reply: Reply | None = None


class Line:
    def __init__(self) -> None:
        self.storage: dict[str, str] | None = None

    def answer(
        self, sent: Mapping[str, Any], respond: Callable[[Message, dict[str, str]], Reply]
    ) -> Answer:
        mishap = {"id": sent.get("id"), "resend": False, "failure": ""}
        try:
            message = Message.model_validate(sent)
            if self.storage is None and not message.storage.is_whole:
                return Answer(json.dumps(mishap | {"resend": True}))
            self.storage = _updated(self.storage, message.storage)
            reply = respond(message, self.storage)
            return Answer(reply.to_json(), reply)
        except InputError as error:
            return Answer(json.dumps(mishap | {"failure": str(error)}))
        except Exception as error:  # the page must go on working; a host's own signals pass by
            logging.getLogger(__name__).exception("A request failed")
            failure = f"labeltrace failed at that ({type(error).__name__}), and changed nothing."
            return Answer(json.dumps(mishap | {"failure": failure}))


def _updated(storage: dict[str, str] | None, sent: _Changes) -> dict[str, str]:
    merged = sent.changes if sent.is_whole else {**(storage or {}), **sent.changes}
    kept = {key: text for key, text in merged.items() if text is not None}
    if sum(map(len, kept.values())) > _MOST_STORED_CHARACTERS:
        raise InputError("This tab holds more work than the app can take. Reload it.")
    return kept
