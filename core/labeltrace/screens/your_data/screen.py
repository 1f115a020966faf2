"""The screen, and the data that it lends to the others.

The other modules load pandas, so they are imported on use: the first page must not wait.
"""

from collections.abc import Callable

from labeltrace.base.errors import InputError
from labeltrace.screens.common.action import Action
from labeltrace.screens.common.own_data import LostData, OwnData
from labeltrace.screens.common.screen import Context, Screen
from labeltrace.screens.common.view import View
from labeltrace.screens.dispatch.timeline import present_state
from labeltrace.screens.your_data.state import DataState


class DataScreen(Screen[DataState]):
    name, page, title = "your_data", "your_data", "Your data"
    state_type = DataState
    skipped_by_undo, clearing_undo = frozenset({"column"}), frozenset({"forget_data"})

    def __init__(self, cancel_experiment: Callable[[], None] = lambda: None) -> None:
        self._cancel_experiment = cancel_experiment

    def start(self, context: Context) -> DataState:
        return DataState()

    def act(self, state: DataState, action: Action, context: Context) -> DataState:
        from labeltrace.screens.your_data import page

        if action.name == "forget_data":
            self._cancel_experiment()  # it may hold the data; one on a sample starts again
            context.memory.forget(state.uploads)
            return DataState()
        return page.act(state, action, context)

    def view(self, state: DataState, context: Context) -> View:
        from labeltrace.screens.your_data import page

        return page.view(state, context)

    def revisited(self, state: DataState, left: DataState) -> DataState:
        return state.but(uploads=sorted({*state.uploads, *left.uploads}))


def load_data(context: Context) -> OwnData | LostData | None:
    """Return the data set of this tab. None if there is no file, or its reading is not settled."""
    state = present_state(DataScreen(), context.storage)
    if state is None or not state.name:
        return None
    from labeltrace.screens.your_data.loading import data_of, is_gone

    if is_gone(state, context.memory):
        return LostData(state.name)
    try:
        return data_of(state, context.memory)
    except InputError:
        return None
