"""What the phones of a live class are sent. The lecturer's browser passes it on unread."""

import gzip
import json
from base64 import b64encode
from dataclasses import dataclass
from typing import Any

from labeltrace.base.caching import fingerprint
from labeltrace.display.unfinished import Json, board_until, trees_until
from labeltrace.scenarios.grade_scenario import GradePlace
from labeltrace.scenarios.tree_scenario import TreePlace
from labeltrace.screens.common.live_class import LiveClass
from labeltrace.screens.common.screen import Context
from labeltrace.screens.common.view import Stage
from labeltrace.teaching.lessons.lesson import TEXT

_LONGEST_VIEW = 500_000


@dataclass(frozen=True)
class Broadcast:
    secret: str
    code: str
    view: str
    """JSON, gzipped and in base 64. `web/live/live_types.js` describes it."""
    view_id: str
    ballot: Json | None
    only_at: Json | None
    """The player's place, if the view is cut short there. Another place needs another view."""


def broadcast(stage: Stage | None, context: Context) -> Broadcast:
    """Return the class's present state. Without a stage, phones are told to look up."""
    live = context.live
    view = _question(stage, live)
    if stage and stage.kind == TEXT:
        stage = None  # it has words, but no picture to follow
    packed = _packed(view | {"scene": stage and _scene(stage, context.ui.place)})
    if len(packed) > _LONGEST_VIEW:
        packed = _packed(view | {"scene": None})
    ballot = None
    if question := live.open_question:
        n_choices, n_answers = len(question.choices), len(question.things) or 1
        ballot = {"id": live.ballot_id, "n_choices": n_choices, "n_answers": n_answers}
    is_cut = stage and (stage.kind == "tree" or _is_veiled(stage))
    only_at = context.ui.place if is_cut else None
    return Broadcast(live.secret, live.code, packed, fingerprint(packed), ballot, only_at)


def _question(stage: Stage | None, live: LiveClass) -> Json:
    view: Json = {"kind": stage and stage.kind, "prompt": None, "poll": None}
    if not (stage and (prompt := stage.prompt)):
        return view
    view["prompt"] = {name: getattr(prompt, name) for name in ("title", "text", "answer", "veiled")}
    if prompt.poll:
        view["poll"] = vars(prompt.poll) | {"tallies": [], "ballot": live.ballot_id}
    return view


def _scene(stage: Stage, place: dict[str, Any]) -> Json:
    """Return the scene as a phone may have it: fixed, cut short, and without a data file's text."""
    scene: Json = json.loads(stage.scene) | {"editable": False, "drawable": False, "text": ""}
    is_veiled = _is_veiled(stage)
    if stage.prompt:
        scene["lesson"] = ""  # the prompt hides it on the lecturer's screen
    if stage.kind != "tree":
        return board_until(scene, GradePlace(**place).written()) if is_veiled else scene
    if scene["workings"]:
        scene["workings"]["features"] = []
    # At any step, the lecturer may ask which node comes next.
    return trees_until(scene, TreePlace(**place).written(), is_veiled)


def _is_veiled(stage: Stage) -> bool:
    return bool(stage.prompt and stage.prompt.veiled)


def _packed(view: Json) -> str:
    text = json.dumps(view, separators=(",", ":"))
    return b64encode(gzip.compress(text.encode(), 5, mtime=0)).decode()
