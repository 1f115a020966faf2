"""Who is asking, and whether they are still there."""

from collections.abc import Callable
from functools import partial
from typing import Any

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


def session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def presence() -> Callable[[], bool]:
    """Any thread can ask it whether this user is still connected."""
    return partial(runtime.get_instance().is_active_session, session_id())


def waiting_upload_bytes() -> int:
    """Of all users' files that have arrived, and that no page has taken yet."""
    stored = _uploads().file_storage.values() if runtime.exists() else ()
    return sum(len(file.data) for files in list(stored) for file in list(files.values()))


def drop_upload(file_id: str) -> None:
    """Streamlit would keep it until the tab is closed."""
    _uploads().remove_file(session_id(), file_id)


def _uploads() -> Any:
    return runtime.get_instance().uploaded_file_mgr
