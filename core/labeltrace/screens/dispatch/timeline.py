"""One screen's states through time, kept in step with "My work"."""

import json
from typing import Generic

from labeltrace.base.errors import InputError
from labeltrace.base.files import parse_versioned
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.history import Effect, History, Storage
from labeltrace.screens.common.screen import NEW, Context, S, Screen

FORMAT = 1


def present_state(screen: Screen[S], storage: Storage) -> S | None:
    """Return a screen's stored state, or None if there is none yet or it cannot be read."""
    history = _history_of(screen, storage)
    try:
        return None if history.is_empty else _read(screen, history.present)
    except InputError:
        return None


def _history_of(screen: Screen[S], storage: Storage) -> History:
    return History(storage, f"{'tab' if screen.is_stored else 'page'}/{screen.name}")


def _read(screen: Screen[S], text: str) -> S:
    return parse_versioned(text, f"{screen.name}-state", FORMAT, screen.state_type)


class Timeline(Generic[S]):
    def __init__(self, screen: Screen[S], context: Context) -> None:
        self.screen = screen
        self._context = context
        self._work = context.work
        self.history = _history_of(screen, context.storage)
        present = present_state(screen, context.storage)
        self.state = present or screen.start(context)
        if not present:
            self.history.restart(self._to_json(self.state))

    def read(self, text: str) -> S:
        return _read(self.screen, text)

    def act(self, action: Action) -> None:
        screen, before = self.screen, self.state
        continues_gesture = bool(action.gesture) and action.gesture == self.history.step.gesture
        is_created = continues_gesture and self.history.step.effect == "created"
        if continues_gesture and self.history.can_undo:
            self._step_back()
        try:
            after = screen.act(self.state, action, self._context)
        except InputError:
            if self.state is not before:
                self._step_forward()
            raise
        if is_created and self._is_saved(before):  # the gesture's last version takes its place
            self._work.delete(before.work)
        if after == self.state:
            return
        self.state, effect = self._save_work(after)
        if action.name in screen.clearing_undo:
            self.history.restart(self._to_json(self.state))
        elif action.name in screen.skipped_by_undo:
            self.history.amend(self._to_json(self.state))
        else:
            self.history.push(self._to_json(self.state), effect, action.gesture)

    def show(self, state: S) -> None:
        """Switch to another state, without changing any item of My work."""
        if state.work == NEW:
            self.state, effect = self._save_work(state)
            self.history.push(self._to_json(self.state), effect)
        elif state != self.state:
            self.state = state
            self.history.push(self._to_json(state))

    def undo(self) -> None:
        if self.history.can_undo:
            left = self.state
            self._step_back()
            self._revisit(left)

    def redo(self) -> None:
        if self.history.can_redo:
            left = self.state
            self._step_forward()
            self._revisit(left)

    def _save_work(self, after: S) -> tuple[S, Effect]:
        """Save an edit to My work. If the item is no longer the version that the user saw, as after
        another tab's edit or the browser's Back, save it as a new item."""
        if not after.work:
            return after, ""
        draft, before = self.screen.to_item(after), self.state
        if after.work == before.work and not self._work.holds(after.work, draft.content):
            if draft.content == self.screen.to_item(before).content:
                return after, ""
            if self._is_saved(before):
                self._work.change(after.work, draft.content)
                return after, "changed"
        elif after.work != NEW:
            return after, ""
        return after.but(work=self._work.add(self.screen.name, draft)), "created"

    def _step_back(self) -> None:
        left, effect = self.state, self.history.step.effect
        self.history.undo()
        self.state = self.read(self.history.present)
        if effect == "changed":
            self._update_item(left)

    def _step_forward(self) -> None:
        left = self.state
        self.history.redo()
        self.state = self.read(self.history.present)
        if self.history.step.effect == "changed":
            self._update_item(left)

    def _update_item(self, left: S) -> None:
        if left.work == self.state.work and self._is_saved(left):
            self._work.change(left.work, self.screen.to_item(self.state).content)

    def _revisit(self, left: S) -> None:
        self.state = self.screen.revisited(self.state, left)
        self.history.amend(self._to_json(self.state))

    def _is_saved(self, state: S) -> bool:
        return bool(self.screen.saved_name(state, self._context))

    def _to_json(self, state: S) -> str:
        document = {"format": FORMAT, "kind": f"{self.screen.name}-state", **state.written()}
        return json.dumps(document, separators=(",", ":"))
