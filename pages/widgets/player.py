"""A browser player as a Streamlit component. `player/stage_types.js` describes what it is sent."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal
from uuid import uuid4

import streamlit as st

from labeltrace.display.assets import STYLE_SHEETS, script, styles
from labeltrace.teaching.prompt import Prompt

_SCRIPTS = {"tree": "hosts/streamlit_trees.js", "intervals": "hosts/streamlit_grades.js"}


@dataclass(frozen=True)
class Cue:
    """Sends the player to a place, once for each id."""

    id: str
    place: Mapping[str, Any]


@dataclass(frozen=True)
class Address:
    query: Mapping[str, str]
    placed: bool = False
    usual: bool = False


@dataclass(frozen=True)
class Stage:
    """What surrounds the scene."""

    on_act: Callable[[str, Any], None]
    """Gets the action and the value of a button of the prompt, or of the share button."""
    cue: Cue | None = None
    prompt: Prompt | None = None
    address: Address | None = None
    controls: Literal["shown", "hidden"] | None = None


def fingerprint(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def mount_player(
    kind: str,
    page: str,
    scene_json: str,
    stage: Stage,
    answer: Callable[[dict[str, Any], Any], object] = lambda *_: None,
) -> None:
    """`answer` gets each edit that the player sends, with its own last reply, and replies."""
    key, reply_key = f"{page}_{kind}_player", f"{page}_{kind}_reply"
    visit = st.session_state.setdefault("visit", {"id": uuid4().hex, "greetings": 0})

    def on_edit() -> None:
        edit = st.session_state[key].get("edit")
        if isinstance(edit, dict):
            st.session_state[reply_key] = answer(edit, st.session_state.get(reply_key))

    def on_act() -> None:
        act = st.session_state[key].get("act")
        if isinstance(act, dict) and act.get("action") == "greet":
            visit["greetings"] += 1
        elif isinstance(act, dict):
            stage.on_act(str(act.get("action")), act.get("value"))

    component = st.components.v2.component(
        f"labeltrace_{kind}", js=script(_SCRIPTS[kind]), css=styles(*STYLE_SHEETS[kind])
    )
    parts = {"cue": stage.cue, "prompt": stage.prompt, "address": stage.address}
    rest = {name: part and asdict(part) for name, part in parts.items()}
    rest_json = json.dumps(
        {
            **rest,
            "visit": visit,
            "controls": stage.controls,
            "reply": st.session_state.get(reply_key),
        }
    )
    # Bytes pass through Streamlit untouched; a dict would be walked and encoded on every rerun.
    data = f'{{"scene":{{"id":"{fingerprint(scene_json)}",{scene_json[1:]},{rest_json[1:]}'
    component(key=key, data=data.encode(), on_edit_change=on_edit, on_act_change=on_act)
