"""A host's end of its connection to the shell in one tab.

It holds only a copy of the browser's storage, so that a request need send just the changes. If the
copy is lost or out of step, the browser is asked to send everything again.
"""

import json
import logging
from collections.abc import Callable

from pydantic import BaseModel, ValidationError

from labeltrace.base.errors import InputError
from labeltrace.screens.dispatch.messages import Reply, Request

_MOST_STORED_CHARACTERS = 20_000_000
"""Twice what a browser's two stores hold."""


class _Changes(BaseModel):
    since: str | None
    """The id of an earlier request. With None, the changes are the whole storage."""
    changes: dict[str, str | None]


class _Message(Request):
    storage: _Changes


class Connection:
    def __init__(self) -> None:
        self._storage: dict[str, str] = {}
        self._last_id: str | None = None

    def reply(self, text: str | bytes, answer: Callable[[Request, dict[str, str]], Reply]) -> str:
        """Return the JSON of the reply to a request's JSON, or else of an error reply."""
        try:
            # pydantic's own parser refuses half of an emoji, which a text field can hold.
            message = _Message.model_validate(json.loads(text))
        except (ValueError, ValidationError, RecursionError):
            return _error_reply("", "This page and the server do not match. Reload the page.")
        if message.storage.since not in (None, self._last_id):
            return _error_reply(message.id, resend=True)
        try:
            self._storage, self._last_id = self._updated(message.storage), message.id
            return answer(message, self._storage).to_json()
        except InputError as error:
            return _error_reply(message.id, str(error))
        except Exception as error:  # the page must go on working
            logging.getLogger(__name__).exception("A request failed")
            failure = f"labeltrace failed at that ({type(error).__name__}), and changed nothing."
            return _error_reply(message.id, failure)

    def _updated(self, sent: _Changes) -> dict[str, str]:
        merged = sent.changes if sent.since is None else self._storage | sent.changes
        kept = {key: text for key, text in merged.items() if text is not None}
        if sum(map(len, kept.values())) > _MOST_STORED_CHARACTERS:
            raise InputError("This tab holds more work than the app can take. Reload it.")
        return kept


def _error_reply(id_: str, failure: str = "", resend: bool = False) -> str:
    return json.dumps({"id": id_, "resend": resend, "failure": failure})
