"""Replies computed during the build, which a site shows while its Python loads."""

import json
from collections.abc import Iterator, Mapping
from urllib.parse import urlencode

from labeltrace.screens.dispatch.messages import Reply, Request
from labeltrace.screens.intervals.presets import PRESETS as TABLES
from labeltrace.screens.trees.presets import PRESETS as TREES
from labeltrace.site.browser.host import SiteHost
from labeltrace.teaching.lessons.lesson import Lesson


def previews(host: SiteHost, lessons: Mapping[str, Lesson]) -> Iterator[tuple[list[str], str]]:
    """Yield the addresses that lead to each reply, and its JSON. The home page comes first."""
    for page in ("", "grade_intervals", "lessons"):  # Practice resumes a student's own attempt
        yield _preview(host, page, {})
    for page, sources in (("", TREES), ("grade_intervals", TABLES)):
        for source in sources:
            yield _preview(host, page, None, source)
    for id_, lesson in lessons.items():
        yield _preview(host, "lessons", {"lesson": id_})
        for number in range(2, len(lesson.steps) + 1):
            yield _preview(host, "lessons", {"lesson": id_, "step": str(number)})


def _preview(
    host: SiteHost, page: str, query: dict[str, str] | None, source: str = ""
) -> tuple[list[str], str]:
    actions = [{"name": "arrive", "value": {"page": page, "query": urlencode(query or {})}}]
    if source:
        actions.append({"name": "source", "value": source})
    reply = host.respond(Request.model_validate({"actions": actions}), {})
    queries = [reply.address.query] if query is None else [query, reply.address.query]
    return [_key(page, each) for each in queries], _to_json(reply)


def _key(page: str, query: Mapping[str, str]) -> str:
    """Return the same key as `previewKey` in `web/site/previews.js`."""
    return f"{page}?{urlencode(sorted(query.items()))}"


def _to_json(reply: Reply) -> str:
    fields = json.loads(reply.to_json())
    fields["address"]["is_new"] = False
    return json.dumps(fields | {"writes": {}}, separators=(",", ":"))
