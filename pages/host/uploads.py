"""Large files, which go through Streamlit's uploader and count against the server's memory."""

from collections.abc import Callable

import streamlit as st

from labeltrace.base.checkpoints import checkpoint
from labeltrace.base.errors import InputError
from labeltrace.data import limits
from labeltrace.data.formats.unpacking import File
from pages.host.text import notice
from pages.server.memory import LEDGER, Held
from pages.server.page_work import taking_turns
from pages.server.sessions import drop_upload

_BIG_BYTES = 200_000


def take_files(
    label: str,
    key: str,
    limit_mb: int,
    use: Callable[[list[File]], object],
    *,
    several: bool = True,
) -> None:
    """Gives the files to `use` once, and reruns the app. A refused file stays, with the reason.
    Files count against the server's memory until the next ones for this key, or `forget_files`."""
    state, limit = st.session_state, min(limit_mb, limits.FILE_MB)
    turn = state.get(f"{key}_turn", 0)
    chosen = st.file_uploader(
        f"{label.removesuffix('.')}. Up to {limit} MB.",
        key=f"{key}_{turn}",
        max_upload_size=limit,
        accept_multiple_files=several,
    )
    uploads = chosen if isinstance(chosen, list) else [chosen] if chosen else []
    if not uploads:
        if not LEDGER.has_room(limit * 1_000_000):
            notice("The server's memory for data is nearly full, so it may refuse a file for now.")
        return
    files = [File(upload.name, upload.getvalue()) for upload in uploads]
    try:
        with taking_turns(), st.spinner("Reading…"):
            is_big = sum(upload.size for upload in uploads) > _BIG_BYTES
            checkpoint("starting big work" if is_big else "working")
            held = Held(files)
            use(files)
    except InputError as error:
        notice(str(error))
        return
    state[f"{key}_turn"], state[f"{key}_held"] = turn + 1, held  # a new key empties the uploader
    for upload in uploads:
        drop_upload(upload.file_id)
    st.rerun()


def take_upload(label: str, key: str, limit_mb: int, use: Callable[[bytes], object]) -> None:
    take_files(label, key, limit_mb, lambda files: use(files[0].content), several=False)


def forget_files(key: str) -> None:
    st.session_state.pop(f"{key}_held", None)
