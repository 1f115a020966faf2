"""A browser player as a Streamlit component."""

import hashlib
import json
from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from labeltrace.display.assets import script, styles


def mount_player(
    name: str,
    style_sheets: Sequence[str],
    scene_json: str,
    answer: Callable[[dict[str, Any], Any], object],
) -> None:
    """`answer` gets each edit that the player sends, with its own last reply, and replies."""
    key, reply_key = f"{name}_player", f"{name}_reply"

    def on_edit() -> None:
        edit = st.session_state[key].get("edit")
        if isinstance(edit, dict):
            st.session_state[reply_key] = answer(edit, st.session_state.get(reply_key))

    component = st.components.v2.component(
        f"labeltrace_{name}", js=script(f"streamlit_{name}.js"), css=styles("player", *style_sheets)
    )
    fingerprint = hashlib.sha256(scene_json.encode()).hexdigest()[:16]
    scene = f'{{"id":"{fingerprint}",{scene_json[1:]}'
    # Bytes pass through Streamlit untouched; a dict would be walked and encoded on every rerun.
    data = f'{{"scene":{scene},"reply":{json.dumps(st.session_state.get(reply_key))}}}'
    component(key=key, data=data.encode(), on_edit_change=on_edit)
