"""A replay as one HTML file that needs no server and no network."""

import json
from html import escape
from typing import Any

from labeltrace.display.assets import STYLE_SHEETS, inline_json, script_tags, styles
from labeltrace.scenarios.scenario import Scenario, place_of
from labeltrace.sharing.fixed_scenes import fixed_scene

SIGNATURE = " · labeltrace</title>"
"""What every replay holds."""
_POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:"
)


def replay_page(scenario: Scenario) -> str:
    return page_of(scenario.KIND, json.loads(fixed_scene(scenario)), place_of(scenario))


def page_of(kind: str, scene: dict[str, Any], place: dict[str, Any]) -> str:
    replay = {"kind": kind, "scene": scene | {"id": "saved"}, "place": place}
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<link rel="icon" href="data:,">
<title>{escape(scene["title"])}{SIGNATURE}
<style>{styles(*STYLE_SHEETS[kind], "hosts/saved")}</style>
<body>
<noscript>This replay needs JavaScript. Open the file in a browser.</noscript>
<script type="application/json" id="replay">{inline_json(replay)}</script>
{script_tags("hosts/saved_replay.js")}
</html>
"""
