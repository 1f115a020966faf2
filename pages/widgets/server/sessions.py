"""Who is asking, and whether they are still there."""

from collections.abc import Callable
from functools import partial

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


def session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def presence() -> Callable[[], bool]:
    """Any thread can ask it whether this user is still connected."""
    return partial(runtime.get_instance().is_active_session, session_id())
